import * as z from "zod";
import { DAY } from "../../base/clock.ts";
import type { When } from "../../base/dates.ts";
import { whenSchema } from "../../base/schemas.ts";
import { type StoredRecord, updateRecord } from "../../storage/records.ts";
import { parseStored } from "../../storage/stored-value.ts";
import { replacingUnreadable, skipUnreadable } from "../../storage/unreadable.ts";
import { studentFacts } from "../../students/facts.ts";
import type { Stores } from "../services.ts";

// What the week must remember of a student, and their record does not tell. It is kept with the runs under every
// profile, in `bookings` under the student ID. These are released formats: a change needs a migration.

export const bookingFacts = studentFacts.pick({ meets: true, nextSession: true, status: true });

/** What finds a student in the calendar. */
export const contactFacts = studentFacts.pick({
  email: true,
  aliases: true,
  path: true,
  currentProject: true,
  status: true,
});

const bookings = z.object({
  v: z.literal(2),
  /** The facts as they were last seen, and since when. No session before that time is owed on their account. */
  current: z.object({ facts: bookingFacts, since: z.number() }).optional(),
  /** Past sessions that earlier facts had booked. */
  earlier: z.array(whenSchema),
  skipped: z.array(whenSchema),
  /** When the student was first seen. If it is absent, `current.since` is the earliest that is known. */
  firstSeen: z.number().optional(),
  /** When they were paused or finished, up to `current`. The calendar's events in those times are not sessions. */
  pauses: z.array(z.object({ from: z.number(), to: z.number() })).optional(),
  /** As last seen. It is kept only for Notion, whose roster may not tell it, and only while a calendar is set. */
  contact: contactFacts.optional(),
});
export type Bookings = z.output<typeof bookings>;

const erased = z.object({ v: z.literal(2), erased: z.literal(true) });
export const storedBookings = z.union([bookings, erased]);

export const NO_BOOKINGS: Bookings = { v: 2, earlier: [], skipped: [] };

/** Undefined for a student who has just been erased. */
function bookingsIn(stored: StoredRecord | undefined): Bookings | undefined {
  const value = stored ? parseStored(storedBookings, stored) : NO_BOOKINGS;
  return "erased" in value ? undefined : value;
}

/** Bookings that cannot be read count as none. `changeBookings` does not write over them. */
export const readBookings = async ({ records }: Stores, studentId: string): Promise<Bookings> =>
  (await records.get("bookings", studentId).then(bookingsIn).catch(skipUnreadable)) ?? NO_BOOKINGS;

export const skippedSessions = async (stores: Stores, studentId: string): Promise<When[]> =>
  (await readBookings(stores, studentId)).skipped;

/** `change` returns undefined to write nothing. Nothing is written for an erased student, unless `restore` is set. */
export async function changeBookings(
  { records, clock }: Stores,
  studentId: string,
  change: (bookings: Bookings) => Bookings | undefined | Promise<Bookings | undefined>,
  { restore = false } = {},
): Promise<void> {
  await updateRecord(records, "bookings", studentId, async (stored) => {
    const current = bookingsIn(stored) ?? (restore ? NO_BOOKINGS : undefined);
    const value = current && (await change(current));
    return value && { value, createdAt: stored?.createdAt ?? clock.now() };
  });
}

/** The marker outlasts any write that is on its way. It then expires, since a page can come back from Notion's trash. */
export async function eraseBookings({ records, clock }: Stores, studentId: string): Promise<void> {
  const value: z.output<typeof erased> = { v: 2, erased: true };
  const body = { value, createdAt: clock.now(), expiresAt: clock.now() + DAY };
  await updateRecord(replacingUnreadable(records), "bookings", studentId, () => body);
}
