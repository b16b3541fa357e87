import { AppError } from "../base/errors.ts";
import type { RecordStore, StoredRecord } from "./records.ts";

/** `denied` is a file that cannot be opened, so nothing is known of what it holds. */
export type Problem = "damaged" | "newer" | "denied";

/** A `put` at this `revision` replaces the record. `place` is its file or its item, if the store itself found the problem. */
export type Unreadable = Pick<StoredRecord, "key" | "revision" | "createdAt"> & { problem: Problem; place?: string };

const PROBLEMS: Record<Problem, { is: string; fix: string }> = {
  damaged: { is: "is damaged", fix: "Restore it from a backup" },
  newer: { is: "was written by a newer mentor-desk", fix: "Upgrade to read it" },
  denied: { is: "cannot be opened", fix: "Check that it is a file that you may read" },
};

/** Ends without a full stop, for the caller to add the other way out. */
export const describeProblem = ({ key, problem, place = `The stored record ${key}` }: Unreadable): string =>
  `${place} ${PROBLEMS[problem].is}. ${PROBLEMS[problem].fix}`;

export class UnreadableError extends AppError {
  constructor(readonly record: Unreadable) {
    super("unreadable_record", `${describeProblem(record)}, or run mentor doctor to see how to remove it.`);
  }
}

/** For `catch`, where the work can go on without the record. */
export function skipUnreadable(error: unknown): undefined {
  if (!(error instanceof UnreadableError)) throw error;
}

/** A view of `store` whose `get` serves such a record with no value, so that a conditional write can replace it. */
const replacing = (store: RecordStore, mayReplace: (problem: Problem) => boolean): RecordStore => ({
  ...store,
  get: (collection, key) =>
    store.get(collection, key).catch((error: unknown) => {
      if (!(error instanceof UnreadableError) || !mayReplace(error.record.problem)) throw error;
      return { key, revision: error.record.revision, createdAt: error.record.createdAt, value: undefined };
    }),
});

/** For a record that can be made again. A newer release's still throws. */
export const replacingDamaged = (store: RecordStore): RecordStore =>
  replacing(store, (problem) => problem === "damaged");

/** Only for what the mentor has asked to delete. */
export const replacingUnreadable = (store: RecordStore): RecordStore => replacing(store, () => true);

export const isUnreadable = (record: StoredRecord | Unreadable): record is Unreadable => "problem" in record;
