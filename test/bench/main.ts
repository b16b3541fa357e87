// npm run bench [-- --check] [-- GROUP ...]      The method is in docs/benchmarks.md.
import "../support/clean-environment.ts";
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { cost } from "./groups/cost.ts";
import { growth } from "./groups/growth.ts";
import { listing } from "./groups/listing.ts";
import { loop } from "./groups/loop.ts";
import { refusals } from "./groups/refusals.ts";
import { runs } from "./groups/runs.ts";
import { students } from "./groups/students.ts";
import { today } from "./groups/today.ts";
import { worker } from "./groups/worker.ts";
import { isMissed, type Row, tableOf } from "./support/table.ts";

/** Each is given a scratch folder, and throws if an answer or a count of requests is wrong. */
const GROUPS: Record<string, (folder: string) => Promise<Row[]>> = {
  loop,
  worker,
  cost,
  growth,
  listing,
  runs,
  today,
  students,
  refusals,
};

const args = process.argv.slice(2);
const named = args.filter((arg) => arg !== "--check");
if (named.some((name) => !Object.hasOwn(GROUPS, name))) {
  process.stderr.write(`Usage: npm run bench -- [--check] [${Object.keys(GROUPS).join("] [")}]\n`);
  process.exit(2);
}

const load = (): string => (loadavg()[0] ?? 0).toFixed(1);
const loadBefore = load();
const rows: Row[] = [];
const folder = mkdtempSync(join(tmpdir(), "mentor-bench-"));
try {
  for (const name of named.length > 0 ? named : Object.keys(GROUPS)) {
    process.stderr.write(`Measuring ${name}\n`);
    rows.push(...(await GROUPS[name](folder)));
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}

const missed = rows.filter(isMissed).length;
process.stdout.write(`${tableOf(rows)}

Measured on Node ${process.versions.node}, ${process.platform} ${process.arch}, with ${availableParallelism()} cores of ${cpus()[0]?.model}. \
The load average was ${loadBefore} before and ${load()} after. Targets missed: ${missed}.
`);
if (missed > 0 && args.includes("--check")) process.exitCode = 1;
