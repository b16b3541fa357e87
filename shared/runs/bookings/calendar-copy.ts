import * as z from "zod";
import { AppError, ERROR_CODES } from "../../base/errors.ts";
import { updateRecord } from "../../storage/records.ts";
import { parseUnlessDamaged } from "../../storage/stored-value.ts";
import { replacingDamaged, skipUnreadable } from "../../storage/unreadable.ts";
import { type CalendarContent, calendarContent } from "../../students/calendar/sessions.ts";
import type { Stores } from "../services.ts";

// The last reading of the calendar, in `calendar`. It saves fetching the feed for every page, and stands in while the
// feed is down. It holds student IDs and times, and no text of the feed.

/** Far-off days have a copy of their own, so that looking at them does not displace the usual one. */
const KEYS = ["usual", "other-days"] as const;
type Key = (typeof KEYS)[number];

export const calendarCopy = z.object({
  v: z.literal(2),
  /** Hashes: of the feed, and of everything that the reading depends on. */
  source: z.string(),
  asked: z.string(),
  triedAt: z.number(),
  read: z.object({ at: z.number(), content: calendarContent }).optional(),
  error: z.object({ code: z.enum(ERROR_CODES), message: z.string() }).optional(),
});
export type CalendarCopy = z.output<typeof calendarCopy>;

/** A damaged copy counts as none, since the feed can be read again. So does a newer release's, which is not written over. */
export async function readCopy({ records }: Stores, key: Key): Promise<{ copy?: CalendarCopy; revision?: string }> {
  try {
    const stored = await replacingDamaged(records).get("calendar", key);
    return { copy: stored && parseUnlessDamaged(calendarCopy, stored), revision: stored?.revision };
  } catch (error) {
    skipUnreadable(error);
    return {};
  }
}

/** Writes nothing if the copy has changed since `revision`, as by an erase. A failure only costs another fetch. */
export async function storeCopy(
  { records, clock }: Stores,
  key: Key,
  value: CalendarCopy,
  { revision, expiresAt }: { revision?: string; expiresAt: number },
): Promise<void> {
  await records.put("calendar", key, { value, createdAt: clock.now(), expiresAt }, revision).catch((error: unknown) => {
    if (!(error instanceof AppError)) throw error;
  });
}

export const onlyStudents = (content: CalendarContent, isKept: (studentId: string) => boolean): CalendarContent => ({
  sessions: content.sessions.filter(({ studentId }) => isKept(studentId)),
  calledOff: content.calledOff.filter(({ studentId }) => isKept(studentId)),
  doubts: content.doubts.filter(({ studentIds }) => studentIds.every(isKept)),
});

export async function eraseFromCalendar(stores: Stores, studentId: string): Promise<void> {
  for (const key of KEYS) {
    if (!(await readCopy(stores, key)).copy) continue;
    await updateRecord(stores.records, "calendar", key, (stored) => {
      const copy = stored && parseUnlessDamaged(calendarCopy, stored);
      if (!stored || !copy?.read) return undefined;
      const read = { ...copy.read, content: onlyStudents(copy.read.content, (id) => id !== studentId) };
      return { value: { ...copy, read }, createdAt: stored.createdAt, expiresAt: stored.expiresAt };
    });
  }
}
