import { mkdir, open, readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Clock } from "../base/clock.ts";
import { systemCodeOf } from "../base/errors.ts";
import { fileError } from "../storage/errors.ts";
import { type TraceEvent, traceEvent } from "./events.ts";
import {
  cursorTime,
  oldestKept,
  RUNS_PER_PAGE,
  type SelectedRun,
  selectRun,
  toListPage,
  utcDayOf,
} from "./selection.ts";
import type { TraceQuery, TraceStore } from "./store.ts";

const DAY_FILE = /^\d{4}-\d\d-\d\d\.jsonl$/;
const NEWLINE = 0x0a;

/** JSON Lines under `home/traces/`, one file per UTC day. An event that is written twice is read once. */
export function fileTraces(home: string, clock: Clock): TraceStore {
  const folder = join(home, "traces");
  let prunedBefore = "";

  /** Oldest first. Also deletes the files that have expired. */
  async function dayFiles(): Promise<string[]> {
    prunedBefore = utcDayOf(oldestKept(clock));
    const names = (await readdir(folder).catch(orWhenMissing<string[]>([]))).filter((name) => DAY_FILE.test(name));
    for (const name of names.filter((name) => name < prunedBefore)) await rm(join(folder, name), { force: true });
    return names.filter((name) => name >= prunedBefore).sort();
  }

  async function write(events: readonly TraceEvent[]): Promise<void> {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    for (const day of new Set(events.map(({ at }) => utcDayOf(at)))) {
      const lines = events.filter(({ at }) => utcDayOf(at) === day).map((event) => `${JSON.stringify(event)}\n`);
      await append(join(folder, `${day}.jsonl`), lines.join(""));
    }
    if (prunedBefore !== utcDayOf(oldestKept(clock))) await dayFiles();
  }

  async function linesByRun(): Promise<Map<string, string[]>> {
    const runs = new Map<string, string[]>();
    for (const name of await dayFiles()) {
      const text = await readFile(join(folder, name), "utf8").catch(orWhenMissing(""));
      // An event has no nested braces, so this finds each complete one, even right after a partly written one.
      for (const line of text.match(/\{[^{}\n]*\}/g) ?? []) {
        const runId = /run_[0-9a-f]{20}/.exec(line)?.[0];
        if (!runId) continue;
        if (!runs.has(runId)) runs.set(runId, []);
        runs.get(runId)?.push(line);
      }
    }
    return runs;
  }

  /** Parsing is slow, so this starts with the newest runs and stops once the rest are too old to be returned. */
  async function select(query: TraceQuery): Promise<SelectedRun[]> {
    // "~" sorts after any time or run ID.
    const before = cursorTime(query) ?? "~";
    const sought = [query.runId, query.studentId, query.fingerprint].filter((id) => id !== undefined);
    const candidates = [...(await linesByRun()).values()]
      .filter((lines) => sought.every((id) => lines.some((line) => line.includes(id))))
      .map((lines) => ({ lines, ...timeSpanOf(lines) }))
      .filter(({ from }) => from <= before)
      .sort((a, b) => (a.to < b.to ? 1 : -1));

    const keptFrom = oldestKept(clock);
    const selected: SelectedRun[] = [];
    for (const { lines, to } of candidates) {
      if (selected.filter(({ sortKey }) => sortKey > `${to}~`).length > RUNS_PER_PAGE) break;
      const run = selectRun(lines.flatMap(parseLine), query, keptFrom);
      if (run) selected.push(run);
    }
    return selected;
  }

  const fail = (error: unknown): never => {
    throw fileError(error, home);
  };
  return {
    write: (events) => write(events).catch(fail),
    query: (query) => select(query).then(toListPage, fail),
  };
}

/** Uses a single `write` in append mode, so that lines from different processes are not interleaved. */
async function append(path: string, lines: string): Promise<void> {
  const file = await open(path, "a+", 0o600);
  try {
    const { size } = await file.stat();
    const { buffer: last } = await file.read(Buffer.of(NEWLINE), 0, 1, Math.max(size - 1, 0));
    const bytes = Buffer.from(size > 0 && last[0] !== NEWLINE ? `\n${lines}` : lines);
    const { bytesWritten } = await file.write(bytes);
    // A partial write means that the disk is nearly full. Writing the rest either succeeds or throws the real error.
    if (bytesWritten < bytes.length) await file.appendFile(bytes.subarray(bytesWritten));
  } finally {
    await file.close();
  }
}

function timeSpanOf(lines: string[]): { from: string; to: string } {
  const times = lines.map((line) => /"at":\s*"([^"]*)"/.exec(line)?.[1] ?? "").sort();
  return { from: times[0] ?? "", to: times.at(-1) ?? "" };
}

function parseLine(line: string): TraceEvent[] {
  try {
    return [traceEvent.parse(JSON.parse(line))];
  } catch {
    return [];
  }
}

function orWhenMissing<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (systemCodeOf(error) === "ENOENT") return fallback;
    throw error;
  };
}
