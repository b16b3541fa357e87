import { MINUTE } from "../../base/clock.ts";
import { addDays, formatWhen, instantOf, type When, whenAt } from "../../base/dates.ts";
import { knownBookings, noteFacts } from "../../runs/bookings/history.ts";
import type { Bookings } from "../../runs/bookings/record.ts";
import { bookedBetween, hasPassed } from "../../students/booked.ts";
import type { Now } from "../../students/fact-values.ts";
import type { StudentFacts } from "../../students/facts.ts";
import type { Session } from "../../students/session.ts";
import { refOf, type StudentRef } from "../../students/store.ts";
import type { Practice } from "../practice.ts";
import type { BookedSession } from "./view.ts";

// The source of the week's sessions. Nothing else in this folder knows that they come from slots.

/** `sessions` are the recorded ones, and are absent if they could not be read. */
export type BookedStudent = StudentRef & {
  facts: StudentFacts;
  incomplete: boolean;
  bookings: Bookings;
  sessions?: Session[];
};

export async function readBookedStudent({ services, store }: Practice, student: StudentRef): Promise<BookedStudent> {
  const { facts, incomplete } = await store.student(student);
  return { ...refOf(student), facts, incomplete, bookings: await noteFacts(services, store, student, { facts }) };
}

/** The sessions that can be owed. Skipped ones are included. */
export const sessionsSinceKnown = ({ bookings, sessions }: BookedStudent, days: [string, string], at: Now): When[] =>
  knownBookings(bookings, sessions, days, at.timeZone);

/** The sessions to show. For the time before mentor-desk knew of any, today's facts are the best guess. */
export function sessionsToShow(student: BookedStudent, days: [string, string], at: Now): When[] {
  const { current, earlier } = student.bookings;
  const known = sessionsSinceKnown(student, days, at);
  if (!current || earlier.length > 0) return known;
  const since = whenAt(current.since, at.timeZone);
  return [...[...bookedBetween(student, ...days, at)].filter((when) => hasPassed(when, since)), ...known];
}

const startOf = ({ date, time = "00:00" }: When, timeZone: string): number => instantOf({ date, time }, timeZone);

export function hasEnded({ facts }: BookedStudent, when: When, { now, timeZone }: Now): boolean {
  if (!when.time) return startOf({ date: addDays(when.date, 1) }, timeZone) <= now;
  return startOf(when, timeZone) + (facts.sessionMinutes ?? 0) * MINUTE <= now;
}

export const viewOfBooked = ({ id, name, facts }: BookedStudent, when: When, { timeZone }: Now): BookedSession => ({
  studentId: id,
  name,
  start: new Date(startOf(when, timeZone)).toISOString(),
  ...when,
  minutes: facts.sessionMinutes,
});

/** A session with no time comes last in its day. */
export function earliestFirst<Entry extends When & { name: string }>(entries: Entry[]): Entry[] {
  const start = ({ date, time = "24:00" }: When): string => formatWhen({ date, time });
  return entries.toSorted((a, b) => start(a).localeCompare(start(b)) || a.name.localeCompare(b.name));
}
