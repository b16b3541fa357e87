import { MINUTE } from "../../base/clock.ts";
import { addDays, formatWhen, instantOf, type Now, type When, whenAt } from "../../base/dates.ts";
import { knownBookings, noteFacts, pausesUntil } from "../../runs/bookings/history.ts";
import type { Bookings } from "../../runs/bookings/record.ts";
import { bookedBetween, hasPassed, withCalendar } from "../../students/booked.ts";
import type { StudentCalendar } from "../../students/calendar/sessions.ts";
import type { StudentFacts } from "../../students/facts.ts";
import type { Session } from "../../students/session.ts";
import { refOf, type StudentRef } from "../../students/store.ts";
import type { Practice } from "../practice.ts";
import type { BookedSession } from "./view.ts";

// The source of the week's sessions. Nothing else in this folder knows that they come from slots and the calendar.

/** `sessions` are the recorded ones, and are absent if they could not be read. */
export type BookedStudent = StudentRef & {
  facts: StudentFacts;
  incomplete: boolean;
  bookings: Bookings;
  sessions?: Session[];
  calendar?: StudentCalendar;
};

export async function readBookedStudent({ services, store }: Practice, student: StudentRef): Promise<BookedStudent> {
  const { facts, incomplete } = await store.student(student);
  return { ...refOf(student), facts, incomplete, bookings: await noteFacts(services, store, student, { facts }) };
}

/** The sessions that can be owed. Skipped ones are included. */
export function sessionsSinceKnown(student: BookedStudent, days: [string, string], at: Now): When[] {
  const { bookings, sessions } = student;
  const since = bookings.firstSeen ?? bookings.current?.since ?? at.now;
  return withCalendar(knownBookings(bookings, sessions, days, at.timeZone), calendarSince(student, since), days);
}

/** An event that was left in the calendar while the student was paused is no session. */
function calendarSince({ calendar, bookings }: BookedStudent, since: number): StudentCalendar | undefined {
  const pauses = pausesUntil(bookings, Infinity);
  const counts = (start: number): boolean =>
    start >= since && !pauses.some(({ from, to }) => start >= from && start < to);
  return calendar && { ...calendar, sessions: calendar.sessions.filter(({ start }) => counts(start)) };
}

/** The sessions to show. For the time before mentor-desk knew of any, today's facts are the best guess. */
export function sessionsToShow(student: BookedStudent, days: [string, string], at: Now): When[] {
  const { facts, sessions, bookings } = student;
  const since = bookings.current && bookings.earlier.length === 0 && whenAt(bookings.current.since, at.timeZone);
  const guessed = since
    ? [...bookedBetween({ facts, sessions }, ...days, at)].filter((when) => hasPassed(when, since))
    : [];
  return withCalendar(
    [...guessed, ...knownBookings(bookings, sessions, days, at.timeZone)],
    calendarSince(student, 0),
    days,
  );
}

function timingOf(
  { facts, calendar }: BookedStudent,
  { date, time = "00:00" }: When,
  timeZone: string,
): { start: number; minutes?: number } {
  const event = calendar?.sessions.find((each) => each.date === date && each.time === time);
  return {
    start: event?.start ?? instantOf({ date, time }, timeZone),
    minutes: event?.minutes ?? facts.sessionMinutes,
  };
}

export function hasEnded(student: BookedStudent, when: When, { now, timeZone }: Now): boolean {
  if (!when.time) return instantOf({ date: addDays(when.date, 1), time: "00:00" }, timeZone) <= now;
  const { start, minutes = 0 } = timingOf(student, when, timeZone);
  return start + minutes * MINUTE <= now;
}

export function viewOfBooked(student: BookedStudent, when: When, { timeZone }: Now): BookedSession {
  const { start, minutes } = timingOf(student, when, timeZone);
  return { studentId: student.id, name: student.name, start: new Date(start).toISOString(), ...when, minutes };
}

/** A session with no time comes last in its day. */
export function earliestFirst<Entry extends When & { name: string }>(entries: Entry[]): Entry[] {
  const start = ({ date, time = "24:00" }: When): string => formatWhen({ date, time });
  return entries.toSorted((a, b) => start(a).localeCompare(start(b)) || a.name.localeCompare(b.name));
}
