import * as z from "zod";
import { toAppError } from "../base/errors.ts";
import { STUDENT_ID } from "../base/id-patterns.ts";
import { cursorOf, pageOf, requireCursor } from "../storage/keys.ts";
import { hasMarker, putMarker } from "../storage/markers.ts";
import { allRecords, type ListPage, type ListQuery, type RecordStore, type StoredRecord } from "../storage/records.ts";
import { parseIfReadable, readCollection } from "../storage/stored-value.ts";
import { skipUnreadable } from "../storage/unreadable.ts";
import { type RunRecord, runRecord } from "./record.ts";
import type { Stores } from "./services.ts";
import { RUNS_KEPT_MS } from "./state.ts";

// The collection `runs.<studentId>` holds a pointer to each of that student's runs. A pointer has no student content.
// It is written before its run names the student, so a crash can leave a spare pointer but never an unlisted run.

export const runPointer = z.object({ v: z.literal(2), runId: z.string() });
const BACKFILL_KEY = "run-index";

/** Safe to repeat. Does nothing for a run whose student has not been found yet. */
export async function indexRun(records: RecordStore, { id, student, createdAt }: RunRecord): Promise<void> {
  if (!student.id || !STUDENT_ID.test(student.id)) return;
  const value: z.output<typeof runPointer> = { v: 2, runId: id };
  // Two writers can race to create one id at different times. Each gets its own key, so the winner's time is indexed.
  const key = `${id}.${createdAt}`;
  await records.put(`runs.${student.id}`, key, { value, createdAt, expiresAt: createdAt + RUNS_KEPT_MS }, undefined);
}

/**
 * A page of the `runs` collection that holds only runs that were indexed under this student, in the same order and
 * with the same cursors. A run may have been deleted or given to another student since, so `where` must still check.
 */
export async function listIndexedRuns(
  records: RecordStore,
  studentId: string,
  { limit, after, where }: Required<Pick<ListQuery, "where">> & ListQuery,
): Promise<ListPage<StoredRecord>> {
  requireCursor(after);
  const found: StoredRecord[] = [];
  for (const { runId, createdAt } of await pointersOf(records, studentId)) {
    if (after !== undefined && cursorOf(runId, createdAt) >= after) continue;
    const run = await records.get("runs", runId).catch(skipUnreadable);
    if (run?.createdAt === createdAt && where(run)) found.push(run);
    if (found.length > limit) break;
  }
  return pageOf(found, limit);
}

/** Newest first. A pointer's key says all that it holds, so one that cannot be read hides no run. */
export async function pointersOf(
  records: RecordStore,
  studentId: string,
): Promise<{ runId: string; createdAt: number }[]> {
  const { records: sound, unreadable } = await readCollection(records, `runs.${studentId}`, runPointer);
  return [...sound, ...unreadable]
    .map(({ key }) => ({ runId: key.replace(/\..*/, ""), createdAt: Number(key.replace(/^.*?\./, "")) }))
    .sort((a, b) => b.createdAt - a.createdAt || (a.runId < b.runId ? 1 : -1));
}

/** Whether the index has all of this student's runs. The first call indexes the runs that were stored without pointers. */
export async function isIndexed({ records, clock }: Stores, studentId: string): Promise<boolean> {
  if (!STUDENT_ID.test(studentId)) return false;
  if (await hasMarker(records, "migrations", BACKFILL_KEY)) return true;
  try {
    for await (const stored of allRecords(records, "runs")) {
      const run = parseIfReadable(runRecord, stored);
      if (run) await indexRun(records, run);
    }
    await putMarker(records, "migrations", BACKFILL_KEY, clock.now());
    return true;
  } catch (error) {
    // Listing must work on a full disk, and for someone who may only read.
    if (["storage_full", "storage_denied"].includes(toAppError(error).code)) return false;
    throw error;
  }
}
