import { AppError } from "../base/errors.ts";
import type { RecordPage, StoredRecord } from "./records.ts";
import type { Unreadable } from "./unreadable.ts";

// What the file store and the DynamoDB store must agree on.

export const isKey = (key: string): boolean => /^[A-Za-z0-9_.-]{1,200}$/.test(key);

export function requireKey(key: string): void {
  if (!isKey(key)) throw new AppError("internal", "mentor-desk made a record key that it cannot store. Report this.");
}

export const isExpired = (record: { expiresAt?: number }, now: number): boolean =>
  record.expiresAt !== undefined && record.expiresAt <= now;

/** The sort key of a record in a list. It is also the page cursor, and stays valid if that record is deleted. */
export const cursorOf = (key: string, createdAt: number): string =>
  `${String(Math.trunc(createdAt)).padStart(15, "0")}_${key}`;

export function requireCursor(after: string | undefined): void {
  if (after === undefined || /^\d{15}_[A-Za-z0-9_.-]{1,200}$/.test(after)) return;
  throw new AppError("invalid_request", "That is not a page of this list. Pass the `next` of the page before.");
}

/** The page for `found`, which holds one record more than `limit` if there is another page. */
export function pageOf(found: StoredRecord[], limit: number, unreadable: Unreadable[] = []): RecordPage {
  const items = found.slice(0, limit);
  const last = found.length > limit ? items.at(-1) : undefined;
  return {
    items,
    ...(last && { next: cursorOf(last.key, last.createdAt) }),
    ...(unreadable.length > 0 && { unreadable }),
  };
}
