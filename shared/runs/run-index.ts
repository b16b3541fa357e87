import * as z from "zod";
import { toAppError } from "../base/errors.ts";
import { STUDENT_ID } from "../base/id-patterns.ts";
import { cursorOf } from "../storage/keys.ts";
import { allRecords, type ListPage, type RecordStore, type StoredRecord } from "../storage/records.ts";
import { parseUnlessDamaged } from "../storage/stored-value.ts";
import { type RunRecord, runRecord } from "./record.ts";
import type { Services } from "./services.ts";
import { RUNS_KEPT_MS } from "./state.ts";

// The collection `runs.<studentId>` holds a pointer to each of that student's runs. A pointer has no student content.
// It is written before its run names the student, so a crash can leave a spare pointer but never an unlisted run.

type Stores = Pick<Services, "records" | "clock">;

const pointer = z.object({ v: z.literal(2), runId: z.string() });
const backfilled = z.object({ v: z.literal(2) });
const BACKFILL_KEY = "run-index";

/** Safe to repeat. Does nothing for a run whose student has not been found yet. */
export async function indexRun(records: RecordStore, { id, student, createdAt }: RunRecord): Promise<void> {
  if (!student.id || !STUDENT_ID.test(student.id)) return;
  const value: z.output<typeof pointer> = { v: 2, runId: id };
  // Two writers can race to create one id at different times. Each gets its own key, so the winner's time is indexed.
  const key = `${id}.${createdAt}`;
  await records.put(`runs.${student.id}`, key, { value, createdAt, expiresAt: createdAt + RUNS_KEPT_MS }, undefined);
}

/**
 * A page of the `runs` collection that holds only runs that were indexed under this student, in the same order and
 * with the same cursors. A run may have been deleted or given to another student since, so the caller still filters.
 */
export async function listIndexedRuns(
  records: RecordStore,
  studentId: string,
  page: { limit: number; after?: string },
): Promise<ListPage<StoredRecord>> {
  const { items: pointers, next } = await records.list(`runs.${studentId}`, page);
  const items: StoredRecord[] = [];
  let cursor = next;
  for (const stored of pointers) {
    const runId = parseUnlessDamaged(pointer, stored)?.runId;
    cursor = runId ? cursorOf(runId, stored.createdAt) : next;
    const run = runId === undefined ? undefined : await getUnlessDamaged(records, runId);
    if (run?.createdAt === stored.createdAt) items.push(run);
  }
  return { items, ...(next && { next: cursor }) };
}

/** Whether the index has all of this student's runs. The first call indexes the runs that were stored without pointers. */
export async function isIndexed({ records, clock }: Stores, studentId: string): Promise<boolean> {
  if (!STUDENT_ID.test(studentId)) return false;
  const marker = await records.get("migrations", BACKFILL_KEY);
  if (marker && parseUnlessDamaged(backfilled, marker)) return true;
  try {
    for await (const stored of allRecords(records, "runs")) {
      const run = parseUnlessDamaged(runRecord, stored);
      if (run) await indexRun(records, run);
    }
    const value: z.output<typeof backfilled> = { v: 2 };
    await records.put("migrations", BACKFILL_KEY, { value, createdAt: clock.now() }, marker?.revision);
    return true;
  } catch (error) {
    // Listing must work on a full disk, and for someone who may only read.
    if (["storage_full", "storage_denied"].includes(toAppError(error).code)) return false;
    throw error;
  }
}

/** A store's `list` leaves out a damaged record, where its `get` throws. */
async function getUnlessDamaged(records: RecordStore, runId: string): Promise<StoredRecord | undefined> {
  try {
    return await records.get("runs", runId);
  } catch (error) {
    if (toAppError(error).code === "unreadable_record") return undefined;
    throw error;
  }
}
