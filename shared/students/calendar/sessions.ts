import * as z from "zod";
import { MINUTE } from "../../base/clock.ts";
import type { ErrorCode, Notice } from "../../base/errors.ts";

// All that is kept of a calendar: whose each session is, and when. `readCalendar` in runs/bookings/calendar.ts gives it.

export const calendarSession = z.object({
  studentId: z.string(),
  /** Milliseconds since the epoch. */
  start: z.number(),
  /** In the mentor's time zone, as `time` is. */
  date: z.string(),
  time: z.string(),
  /** Absent if the event has no length. */
  minutes: z.number().optional(),
  /** What showed whose it is. */
  by: z.enum(["attendee", "title"]),
});
export type CalendarSession = z.output<typeof calendarSession>;

export const calendarDoubt = z.object({
  reason: z.enum(["ambiguous", "about", "zone", "declined", "unreadable", "endless"]),
  studentIds: z.array(z.string()),
  /** Absent if the event's times could not be read. */
  date: z.string().optional(),
});
export type CalendarDoubt = z.output<typeof calendarDoubt>;

export const calendarContent = z.object({
  /** Earliest first. */
  sessions: z.array(calendarSession),
  /** Days on which a student's event was cancelled, declined, left out or moved away. */
  calledOff: z.array(calendarSession.pick({ studentId: true, date: true })),
  doubts: z.array(calendarDoubt),
});
export type CalendarContent = z.output<typeof calendarContent>;

export type Calendar = CalendarContent & {
  /** The feed could not be read. The rest is then from the last time that it could be, or empty. */
  failure?: { code: ErrorCode; warning: Notice };
};

/** One student's part. `days` are those with any event of theirs, even one that was called off. */
export type StudentCalendar = { sessions: CalendarSession[]; days: string[] };

export function calendarOf(calendar: Calendar | undefined, id: string | undefined): StudentCalendar {
  const isTheirs = ({ studentId }: { studentId: string }): boolean => studentId === id;
  const sessions = calendar?.sessions.filter(isTheirs) ?? [];
  return { sessions, days: [...sessions, ...(calendar?.calledOff.filter(isTheirs) ?? [])].map(({ date }) => date) };
}

/** The students' sessions on a day in the mentor's time zone. */
export const sessionsOn = (calendar: Calendar | undefined, date: string): CalendarSession[] =>
  calendar?.sessions.filter((session) => session.date === date) ?? [];

/** The students' sessions that are under way at `instant`, give or take `margin`. The nearest start comes first. */
export function sessionsAround(
  calendar: Calendar | undefined,
  instant: number,
  margin = 30 * MINUTE,
): CalendarSession[] {
  return (calendar?.sessions ?? [])
    .filter(({ start, minutes = 0 }) => instant >= start - margin && instant <= start + minutes * MINUTE + margin)
    .sort((a, b) => Math.abs(a.start - instant) - Math.abs(b.start - instant));
}
