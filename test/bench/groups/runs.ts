import assert from "node:assert/strict";
import { join } from "node:path";
import { derivedRunId, studentIdOf } from "../../../shared/base/ids.ts";
import { consoleApp } from "../../../shared/http/console-app.ts";
import { createRun, getRun } from "../../../shared/runs/run-store.ts";
import { fileRecords } from "../../../shared/storage/file-records.ts";
import { manualClock, runOnce, testServices } from "../../support/services.ts";
import { compare, type Work } from "../support/scaling.ts";
import type { Row } from "../support/table.ts";

const RUNS = 30;

/** Asks for a page of that many briefs for one student, in files. */
async function listerOf(folder: string, count: number) {
  const clock = manualClock("2026-12-22T17:00Z");
  const inMemory = testServices({ clock });
  const brief = await getRun(inMemory, (await runOnce(inMemory, "pre-session", { student: "Maya Okafor" })).id);
  const services = testServices({ clock, records: fileRecords(join(folder, `runs-${count}`), clock) });
  for (let at = 0; at < count; at++) {
    await createRun(services, { ...brief, id: derivedRunId(`${at}`), createdAt: brief.createdAt - at });
  }
  const app = consoleApp({ services, traces: services.traces, token: async () => "token" }, {});
  const asking =
    (query: string, expected: number): Work =>
    async () => {
      const url = `http://127.0.0.1/v1/runs?limit=1&${query.replace("THEIRS", brief.student.id)}`;
      const response = await app.fetch(new Request(url, { headers: { authorization: "Bearer token" } }));
      assert.equal((await response.json()).items.length, expected);
    };
  return asking;
}

/** A filter that no run passes is the worst case: every run must be read to know that. */
const FILTERS: Record<string, [query: string, expected: number]> = {
  "no filter": ["", 1],
  "a student's": ["student=THEIRS", 1],
  "a student who has none": [`student=${studentIdOf("nobody")}`, 0],
  "a workflow that has none": ["workflow=new-student", 0],
  "a student, and a day that has none": ["student=THEIRS&date=2026-01-05", 0],
};

export async function runs(folder: string): Promise<Row[]> {
  const [usual, grown] = [await listerOf(folder, RUNS), await listerOf(folder, 10 * RUNS)];
  const rows: Row[] = [];
  for (const [label, filter] of Object.entries(FILTERS)) {
    rows.push(
      await compare(`10× the runs: a page, ${label}`, { usual: usual(...filter), grown: grown(...filter) }, 12),
    );
  }
  return rows;
}
