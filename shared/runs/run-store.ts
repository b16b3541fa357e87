import { AppError, isTransient, toAppError } from "../base/errors.ts";
import { RUN_ID } from "../base/id-patterns.ts";
import type { WorkflowName } from "../base/names.ts";
import { type ListPage, type RecordBody, type StoredRecord, updateRecord } from "../storage/records.ts";
import { parseStored, parseUnlessDamaged, type StoredSchema } from "../storage/stored-value.ts";
import type { Transcript } from "../transcript/types.ts";
import { leaseUntilWriteIsVisible } from "./lease.ts";
import {
  type ApprovalState,
  approvalState,
  type RunInput,
  type RunRecord,
  runInput,
  runRecord,
  type Tombstone,
  tombstone,
} from "./record.ts";
import { indexRun, isIndexed, listIndexedRuns } from "./run-index.ts";
import { type TraceServices, traceDeletion } from "./run-trace.ts";
import type { Services } from "./services.ts";
import { expireIfOverdue, RUNS_KEPT_MS } from "./state.ts";

type Stores = Pick<Services, "records" | "clock">;

const TOMBSTONE: Tombstone = { v: 1, deleted: true };
const STORE_TRIES = 4;

const recordBody = (createdAt: number, value: unknown): RecordBody => ({
  value,
  createdAt,
  expiresAt: createdAt + RUNS_KEPT_MS,
});

const isDeleted = (stored: StoredRecord): boolean => parseUnlessDamaged(tombstone, stored) !== undefined;

const unlessDeleted = <Value>(schema: StoredSchema<Value>, stored: StoredRecord | undefined): Value | undefined =>
  stored && !isDeleted(stored) ? parseStored(schema, stored) : undefined;

const runNotFound = (): AppError =>
  new AppError(
    "run_not_found",
    "There is no such run. It may be deleted or over 30 days old; list the runs to find its id.",
  );

export async function findRun({ records, clock }: Stores, id: string): Promise<RunRecord | undefined> {
  const run = RUN_ID.test(id) ? unlessDeleted(runRecord, await records.get("runs", id)) : undefined;
  return run && expireIfOverdue(run, clock.now());
}

export async function getRun(stores: Stores, id: string): Promise<RunRecord> {
  const run = await findRun(stores, id);
  if (!run) throw runNotFound();
  return run;
}

/** Stores the run unless its id is taken. Returns the run that now has that id, or undefined if it was deleted. */
export async function createRun(
  stores: Stores,
  run: RunRecord,
  transcript?: Transcript,
): Promise<RunRecord | undefined> {
  const { records } = stores;
  // The input is written first, so that every stored run has its transcript.
  const input: RunInput | undefined = transcript && { v: 1, transcript };
  if (input) await records.put("inputs", run.id, recordBody(run.createdAt, input), undefined);
  if (run.student.id) {
    // The schedule asks for the same run again and again, and each time would leave a spare pointer.
    if (await records.get("runs", run.id)) return findRun(stores, run.id);
    await indexRun(records, run);
  }
  return (await records.put("runs", run.id, recordBody(run.createdAt, run), undefined)) ? run : findRun(stores, run.id);
}

/**
 * Applies `change` with a conditional write, and returns the changed run.
 * Writes nothing and returns undefined if the run is deleted or `change` returns undefined.
 */
export async function changeRun(
  { records }: Stores,
  id: string,
  change: (run: RunRecord) => RunRecord | undefined,
): Promise<RunRecord | undefined> {
  let changed: RunRecord | undefined;
  await updateRecord(records, "runs", id, async (stored) => {
    const run = unlessDeleted(runRecord, stored);
    changed = run && change(run);
    if (changed && changed.student.id !== run?.student.id) await indexRun(records, changed);
    return changed && recordBody(changed.createdAt, changed);
  });
  return changed;
}

/**
 * Retries a write that records finished work, so that the work is not paid for twice. `write` must be safe to repeat.
 */
export async function retryWrite<Result>({ clock }: Stores, write: () => Promise<Result>): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await write();
    } catch (error) {
      if (tries === STORE_TRIES || !isTransient(toAppError(error).code)) throw error;
      await clock.sleep(200 * 2 ** tries);
    }
  }
}

/** How far a run's approval has come, even if the run was deleted in the middle of it. */
export async function approvalOf({ records }: Stores, id: string): Promise<ApprovalState> {
  const stored = await records.get("runs", id);
  return stored ? parseStored(approvalState, stored) : { v: 1 };
}

export async function readInput({ records }: Stores, run: RunRecord): Promise<Transcript | undefined> {
  if (!run.fingerprint) return undefined;
  const input = unlessDeleted(runInput, await records.get("inputs", run.id));
  if (input) return input.transcript;
  throw new AppError(
    "input_gone",
    "This run's transcript is no longer stored: approval removes it. Send the transcript again.",
  );
}

/** For a transcript that is fetched after its run was made. An earlier attempt's is kept, and returned in its place. */
export async function addInput(stores: Stores, run: RunRecord, transcript: Transcript): Promise<Transcript> {
  const input: RunInput = { v: 1, transcript };
  await stores.records.put("inputs", run.id, recordBody(run.createdAt, input), undefined);
  // A run that was deleted in the meantime had no input to delete.
  if (!(await findRun(stores, run.id))) await deleteInput(stores, run.id);
  return (await readInput(stores, { ...run, fingerprint: transcript.fingerprint })) ?? transcript;
}

export async function deleteInput({ records }: Stores, id: string): Promise<void> {
  try {
    await updateRecord(records, "inputs", id, (stored) =>
      stored && !isDeleted(stored) ? recordBody(stored.createdAt, TOMBSTONE) : undefined,
    );
  } catch (error) {
    if (toAppError(error).code !== "storage_full") throw error;
    // A full disk has no room for a tombstone, and removing the file makes some.
    await records.delete("inputs", id);
  }
}

/** Deletes a run's transcript and draft. Its trace and its approved notes stay. Deleting twice is not an error. */
export async function deleteRun(stores: Stores & TraceServices, id: string): Promise<void> {
  if (!RUN_ID.test(id)) throw runNotFound();
  // The input is deleted first. If this is interrupted, the run is still listed and can be deleted again.
  await deleteInput(stores, id);
  let deleted: RunRecord | undefined;
  const current = await updateRecord(stores.records, "runs", id, (stored) => {
    deleted = stored && parseUnlessDamaged(runRecord, stored);
    if (!stored || isDeleted(stored)) return undefined;
    // A damaged run can be deleted too.
    return recordBody(stored.createdAt, tombstoneOf(parseUnlessDamaged(approvalState, stored) ?? TOMBSTONE));
  });
  if (!current) throw runNotFound();
  if (deleted) await traceDeletion(stores, deleted);
}

function tombstoneOf({ approval, approvedAt }: ApprovalState): Tombstone {
  if (approval?.notes === undefined) return TOMBSTONE;
  const lease = approvedAt ? leaseUntilWriteIsVisible(approvedAt) : approval.lease;
  return { ...TOMBSTONE, approval: { tries: approval.tries, lease } };
}

export type RunFilter = { studentId?: string; workflow?: WorkflowName; date?: string };

/** Newest first. A page is short only when it is the last. */
export async function listRuns(
  { records, clock }: Stores,
  { studentId, workflow, date }: RunFilter,
  { limit, after }: { limit: number; after?: string },
): Promise<ListPage<RunRecord>> {
  const fits = (run: RunRecord): boolean =>
    (!studentId || run.student.id === studentId) &&
    (!workflow || run.workflow === workflow) &&
    (!date || run.when.date === date);
  const useIndex = studentId !== undefined && (await isIndexed({ records, clock }, studentId));
  const items: RunRecord[] = [];
  let next = after;
  do {
    const page = useIndex
      ? await listIndexedRuns(records, studentId, { limit, after: next })
      : await records.list("runs", { limit, after: next });
    // Leaves out tombstones, and damaged runs as the store leaves out damaged files.
    const fitting = page.items.flatMap((stored) => parseUnlessDamaged(runRecord, stored) ?? []).filter(fits);
    items.push(...fitting.map((run) => expireIfOverdue(run, clock.now())));
    next = page.next;
  } while (next && items.length < limit);
  return { items, ...(next && { next }) };
}

/** One student's runs, newest first. Deleted runs are left out. */
export const runsOf = (stores: Stores, studentId: string): AsyncGenerator<RunRecord> => allRuns(stores, { studentId });

export async function* allRuns(stores: Stores, filter: RunFilter = {}): AsyncGenerator<RunRecord> {
  let after: string | undefined;
  do {
    const page = await listRuns(stores, filter, { limit: 1000, after });
    yield* page.items;
    after = page.next;
  } while (after);
}
