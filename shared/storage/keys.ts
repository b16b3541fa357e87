import { AppError } from "../base/errors.ts";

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
