import { AppError } from "../base/errors.ts";
import type { Unreadable } from "./unreadable.ts";

/** What a caller keeps: any JSON value, and when it was first made. Lists run newest first by `createdAt`. */
export type RecordBody = { value: unknown; createdAt: number; expiresAt?: number };

/** `revision` is opaque and never repeats for a key, not even after a delete. */
export type StoredRecord = RecordBody & { key: string; revision: string };

export type ListPage<T> = { items: T[]; next?: string };

/** Only the records that pass `where` count towards `limit`. It may be asked about a few beyond the page. */
export type ListQuery = { limit: number; after?: string; where?(record: StoredRecord): boolean };

/** `unreadable` are those that were passed over on the way. */
export type RecordPage = ListPage<StoredRecord> & { unreadable?: Unreadable[] };

export type Collection =
  | "runs"
  | "inputs"
  | "requests"
  | "claims"
  | "example-students"
  | "example-notes"
  | "students"
  | "migrations"
  | "salts"
  | "stack"
  | "notion-ids"
  | "approvals"
  | "bookings"
  | "calendar"
  | "dismissed"
  | "arrivals"
  | "watched"
  | "fingerprints"
  | "webhooks"
  | "notified"
  | PerStudent;

/** A collection for each student, named by their ID, so that theirs are found without reading everyone's. */
type PerStudent = `${"sessions" | "runs" | "notion-index"}.${string}`;

/**
 * Keyed JSON records with single-item conditional writes: files on a laptop, DynamoDB in AWS.
 * Reads see every finished write. An expired record is never served, and counts as absent for `put`.
 * Keys match `[A-Za-z0-9_.-]{1,200}`. Errors are `AppError`s with a `storage_*` or `too_large` code.
 * `get` throws an `UnreadableError` for a record that it cannot read, and `put` replaces one only at the revision in that.
 */
export type RecordStore = {
  get(collection: Collection, key: string): Promise<StoredRecord | undefined>;
  /** Writes only if the record is at `ifRevision`, or absent when that is undefined. False means another writer won. */
  put(collection: Collection, key: string, body: RecordBody, ifRevision: string | undefined): Promise<boolean>;
  delete(collection: Collection, key: string): Promise<void>;
  list(collection: Collection, query: ListQuery): Promise<RecordPage>;
  /** Removes the temporary files that killed writers left, which can hold student content. Only a store of files has any. */
  removeLeftovers?(): Promise<void>;
  /** For an erase: the same store, but serving expired records too. Files stay until a later use, which may never come. */
  withExpired?(): RecordStore;
};

/**
 * Applies `change` to the current record, retrying if another writer gets there first, and returns the result.
 * `change` may run several times, and returns undefined to leave the record alone.
 */
export async function updateRecord(
  store: RecordStore,
  collection: Collection,
  key: string,
  change: (current: StoredRecord | undefined) => RecordBody | undefined | Promise<RecordBody | undefined>,
): Promise<RecordBody | undefined> {
  for (;;) {
    const current = await store.get(collection, key);
    const next = await change(current);
    if (!next) return current;
    if (await store.put(collection, key, next, current?.revision)) return next;
  }
}

export async function* allPages(store: RecordStore, collection: Collection, limit = 1000): AsyncGenerator<RecordPage> {
  let after: string | undefined;
  do {
    const page = await store.list(collection, { limit, after });
    yield page;
    after = page.next;
  } while (after);
}

/** Newest first. `pageSize` is for a caller that will stop early. */
export async function* allRecords(
  store: RecordStore,
  collection: Collection,
  pageSize?: number,
): AsyncGenerator<StoredRecord> {
  for await (const { items } of allPages(store, collection, pageSize)) yield* items;
}

/** Holds nothing and takes no writes, for a student store that only reads a file. */
export const NO_RECORDS: RecordStore = {
  get: async () => undefined,
  list: async () => ({ items: [] }),
  put: () => Promise.reject(new AppError("internal", "This store is read-only.")),
  delete: async () => {},
};
