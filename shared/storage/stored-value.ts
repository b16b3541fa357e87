import * as z from "zod";
import { AppError } from "../base/errors.ts";
import type { StoredRecord } from "./records.ts";

/** The highest `v` that this release writes. Runs are still at 1, and students' records at 2. A later format's migrations belong here. */
const FORMAT = 2;

const newerFormat = z.object({ v: z.number().gt(FORMAT) });

/**
 * It only checks: its input and output are the same type.
 * Zod's core type is used because the OpenAPI package adds a method to `ZodType` that makes `Value` infer as `any`.
 */
export type StoredSchema<Value> = z.core.$ZodType<Value, Value>;

const fits = <Value>(schema: StoredSchema<Value>, value: unknown): value is Value => z.safeParse(schema, value).success;

/**
 * A record's value, or undefined if it does not fit `schema`. A newer format throws.
 * The value is returned as it was stored: zod's copy would drop unlisted fields, and the next write would lose them.
 */
export function parseUnlessDamaged<Value>(schema: StoredSchema<Value>, { value }: StoredRecord): Value | undefined {
  if (fits(newerFormat, value)) {
    throw new AppError("unreadable_record", "A stored record was written by a newer mentor-desk. Upgrade to read it.");
  }
  return fits(schema, value) ? value : undefined;
}

/** The same, but a damaged record throws too. zod's message is left out, since it can quote the record. */
export function parseStored<Value>(schema: StoredSchema<Value>, record: StoredRecord): Value {
  const value = parseUnlessDamaged(schema, record);
  if (value !== undefined) return value;
  throw new AppError(
    "unreadable_record",
    `The stored record ${record.key} is damaged. Restore it from a backup, or remove it.`,
  );
}
