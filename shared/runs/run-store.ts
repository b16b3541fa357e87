import { HOUR } from "../base/clock.ts";
import { AppError, isTransient, toAppError } from "../base/errors.ts";
import { RUN_ID } from "../base/id-patterns.ts";
import type { WorkflowName } from "../base/names.ts";
import { type ListPage, type RecordBody, type StoredRecord, updateRecord } from "../storage/records.ts";
import { parseIfReadable, parseStored, parseUnlessDamaged, type StoredSchema } from "../storage/stored-value.ts";
import { replacingDamaged, replacingUnreadable, skipUnreadable } from "../storage/unreadable.ts";
import type { Transcript } from "../transcript/types.ts";
import { leaseUntilWriteIsVisible } from "./lease.ts";
import {
  type ApprovalState,
  approvalState,
  type RunInput,
  type RunRecord,
  runInput,
  runRecord,
  storedInput,
  type Tombstone,
  tombstone,
} from "./record.ts";
import { indexRun, isIndexed, listIndexedRuns } from "./run-index.ts";
import { type TraceServices, traceDeletion } from "./run-trace.ts";
import type { Services } from "./services.ts";
import { expireIfOverdue, RUNS_KEPT_MS } from "./state.ts";

type Stores = Pick<Services, "records" | "clock" | "process">;

const TOMBSTONE: Tombstone = { v: 1, deleted: true };
const STORE_TRIES = 4;
/** A transcript whose run has not followed it by now is removed. */
const RUN_FOLLOWS_WITHIN_MS = HOUR;

const recordBody = (createdAt: number, value: unknown): RecordBody => ({
  value,
  createdAt,
  expiresAt: createdAt + RUNS_KEPT_MS,
});

const isDeleted = (stored: StoredRecord): boolean => parseIfReadable(tombstone, stored) !== undefined;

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

/** For work that only looks at another run, and must not fail with it. */
export const findReadableRun = (stores: Stores, id: string): Promise<RunRecord | undefined> =>
  findRun(stores, id).catch(skipUnreadable);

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
  const { records, clock } = stores;
  // The input is written first, so that every stored run has its transcript.
  if (transcript) await storeInput(stores, run, transcript);
  if (run.student.id) {
    // The schedule asks for the same run again and again, and each time would leave a spare pointer.
    if (await records.get("runs", run.id)) return findRun(stores, run.id);
    await indexRun(records, run);
  }
  if (transcript && clock.now() - run.createdAt > RUN_FOLLOWS_WITHIN_MS / 2) {
    throw new AppError("timeout", "Time ran out before the run was stored. Send the request again.");
  }
  return (await records.put("runs", run.id, recordBody(run.createdAt, run), undefined)) ? run : findRun(stores, run.id);
}

async function storeInput({ records, process }: Stores, run: RunRecord, transcript: Transcript): Promise<void> {
  const lease = { until: run.createdAt + RUN_FOLLOWS_WITHIN_MS, holder: process?.name };
  const body = recordBody(run.createdAt, { v: 1, transcript, lease } satisfies RunInput);
  if (await records.put("inputs", run.id, body, undefined)) return;
  // An earlier request stored it, and may have been killed. A new lease keeps it from being swept as having no run.
  await updateRecord(replacingDamaged(records), "inputs", run.id, (stored) =>
    stored && "deleted" in (parseUnlessDamaged(storedInput, stored) ?? {}) ? undefined : body,
  );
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
  const stored = await records.get("runs", id).catch(skipUnreadable);
  return (stored && parseIfReadable(approvalState, stored)) ?? { v: 1 };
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

/** Throws for a newer release's transcript, unless the mentor `asked` to delete it. */
export async function deleteInput({ records }: Stores, id: string, { asked = false } = {}): Promise<void> {
  try {
    await updateRecord(asked ? replacingUnreadable(records) : replacingDamaged(records), "inputs", id, (stored) => {
      if (!stored || isDeleted(stored)) return undefined;
      if (!asked) parseUnlessDamaged(runInput, stored);
      return recordBody(stored.createdAt, TOMBSTONE);
    });
  } catch (error) {
    if (toAppError(error).code !== "storage_full") throw error;
    // A full disk has no room for a tombstone, and removing the file makes some.
    await records.delete("inputs", id);
  }
  await records.removeLeftovers?.();
}

/**
 * Deletes a run's transcript and draft, even if they cannot be read. Its trace and its approved notes stay. Deleting
 * twice is not an error.
 */
export async function deleteRun(stores: Stores & TraceServices, id: string): Promise<void> {
  if (!RUN_ID.test(id)) throw runNotFound();
  // The input is deleted first. If this is interrupted, the run is still listed and can be deleted again.
  await deleteInput(stores, id, { asked: true });
  let deleted: RunRecord | undefined;
  const current = await updateRecord(replacingUnreadable(stores.records), "runs", id, (stored) => {
    deleted = stored && parseIfReadable(runRecord, stored);
    if (!stored || isDeleted(stored)) return undefined;
    return recordBody(stored.createdAt, tombstoneOf(parseIfReadable(approvalState, stored) ?? TOMBSTONE));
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

/** Newest first. A page is short only when it is the last. Deleted and unreadable runs are left out. */
export async function listRuns(
  { records, clock }: Stores,
  { studentId, workflow, date }: RunFilter,
  { limit, after }: { limit: number; after?: string },
): Promise<ListPage<RunRecord>> {
  const parsed = new Map<string, RunRecord>();
  function where(stored: StoredRecord): boolean {
    const run = parseIfReadable(runRecord, stored);
    const fits =
      run !== undefined &&
      (!studentId || run.student.id === studentId) &&
      (!workflow || run.workflow === workflow) &&
      (!date || run.when.date === date);
    if (fits) parsed.set(stored.key, expireIfOverdue(run, clock.now()));
    return fits;
  }
  const useIndex = studentId !== undefined && (await isIndexed({ records, clock }, studentId));
  const { items, next } = useIndex
    ? await listIndexedRuns(records, studentId, { limit, after, where })
    : await records.list("runs", { limit, after, where });
  return { items: items.flatMap(({ key }) => parsed.get(key) ?? []), ...(next && { next }) };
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
