import * as z from "zod";
import { allPages, type Collection, type RecordStore, type StoredRecord } from "./records.ts";
import { type Unreadable, UnreadableError } from "./unreadable.ts";

/** The highest `v` that this release writes. Runs are still at 1, and students' records at 2. A later format's migrations belong here. */
const FORMAT = 2;

const newerFormat = z.object({ v: z.number().gt(FORMAT) });

/**
 * It only checks: its input and output are the same type.
 * Zod's core type is used because the OpenAPI package adds a method to `ZodType` that makes `Value` infer as `any`.
 */
export type StoredSchema<Value> = z.core.$ZodType<Value, Value>;

const fits = <Value>(schema: StoredSchema<Value>, value: unknown): value is Value => z.safeParse(schema, value).success;

/** True if the record, or a part with a version of its own such as a run's edits, has a later `v` than is expected. */
function isLaterVersion(issue: z.core.$ZodIssue): boolean {
  if (issue.code === "invalid_union") return issue.errors.flat().some(isLaterVersion);
  if (issue.code !== "invalid_value" || issue.path.at(-1) !== "v") return false;
  return typeof issue.input === "number" && issue.input > Math.max(...issue.values.map(Number));
}

/** Why a record does not fit `schema`. zod's message is left out, since it can quote the record. */
function asUnreadable(schema: StoredSchema<unknown>, { key, revision, createdAt, value }: StoredRecord): Unreadable {
  const issues = z.safeParse(schema, value, { reportInput: true }).error?.issues ?? [];
  const isNewer = fits(newerFormat, value) || issues.some(isLaterVersion);
  return { key, revision, createdAt, problem: isNewer ? "newer" : "damaged" };
}

/**
 * A record's value, or undefined if it is damaged or of a newer format. For a reader that will not write it back.
 * The value is returned as it was stored: zod's copy would drop unlisted fields, and the next write would lose them.
 */
export const parseIfReadable = <Value>(schema: StoredSchema<Value>, { value }: StoredRecord): Value | undefined =>
  fits(schema, value) && !fits(newerFormat, value) ? value : undefined;

/** The same, but a newer format throws, so that it is not written over. */
export function parseUnlessDamaged<Value>(schema: StoredSchema<Value>, record: StoredRecord): Value | undefined {
  const value = parseIfReadable(schema, record);
  const unreadable = value === undefined ? asUnreadable(schema, record) : undefined;
  if (unreadable?.problem === "newer") throw new UnreadableError(unreadable);
  return value;
}

/** The same, but a damaged record throws too. */
export function parseStored<Value>(schema: StoredSchema<Value>, record: StoredRecord): Value {
  const value = parseIfReadable(schema, record);
  if (value === undefined) throw new UnreadableError(asUnreadable(schema, record));
  return value;
}

export type ReadRecord<Value> = Omit<StoredRecord, "value"> & { value: Value };

export const countUnreadable = async (
  store: RecordStore,
  collection: Collection,
  schema: StoredSchema<unknown>,
): Promise<number> => (await readCollection(store, collection, schema)).unreadable.length;

/** A whole collection, newest first, with the records that cannot be read set apart. */
export async function readCollection<Value>(
  store: RecordStore,
  collection: Collection,
  schema: StoredSchema<Value>,
): Promise<{ records: ReadRecord<Value>[]; unreadable: Unreadable[] }> {
  const records: ReadRecord<Value>[] = [];
  // By key, since a store reads a little past each page.
  const unreadable = new Map<string, Unreadable>();
  for await (const page of allPages(store, collection)) {
    for (const each of page.unreadable ?? []) unreadable.set(each.key, each);
    for (const record of page.items) {
      const value = parseIfReadable(schema, record);
      if (value === undefined) unreadable.set(record.key, asUnreadable(schema, record));
      else records.push({ ...record, value });
    }
  }
  return { records, unreadable: [...unreadable.values()] };
}
