import { DAY } from "../base/clock.ts";
import { addDays, daysBetween, formatWhen, instantOf, type Now, type When, weekdayOf, whenAt } from "../base/dates.ts";
import type { Candidate, Notice } from "../base/errors.ts";
import type { Attendance } from "../base/names.ts";
import { findWhen } from "../base/typed-date.ts";
import type { StudentCalendar } from "./calendar/sessions.ts";
import { isActive, type StudentFacts } from "./facts.ts";
import { readMeets, SLOT_EXAMPLES, type Slot } from "./slots.ts";

// The sessions that a student's `Meets` and `Next session` facts book, and the calendar, which wins over both.

export type Booking = {
  facts: Pick<StudentFacts, "meets" | "nextSession" | "status">;
  /** The student's recorded sessions. They tell which weeks a fortnightly slot falls in. */
  sessions?: readonly { when: When }[];
  /** Booked sessions that the mentor has skipped. */
  skipped?: readonly When[];
  calendar?: StudentCalendar;
};

/** Far enough for the rarest slot, a fifth weekday of the month, to come round after a skip. */
export const LOOK_AHEAD_DAYS = 240;

/** A typed slot counts only where the calendar has no event of the student's this near to it. */
export const CALENDAR_WINS_WITHIN_DAYS = 28;

export const readNextSession = (text: string, at: Now): When | undefined => findWhen(text, at);

/** A session with no time lasts until its day ends. */
export const hasPassed = ({ date, time = "24:00" }: When, now: Required<When>): boolean =>
  formatWhen({ date, time }) < formatWhen(now);

export const isSkipped = ({ date, time }: When, skipped: readonly When[] = []): boolean =>
  skipped.some((skip) => skip.date === date && (!skip.time || skip.time === time));

/** Sessions that are recorded as not held. Like a skipped one, one that was called off in advance is not the next. */
export const calledOff = (sessions: readonly { attendance: Attendance; when: When }[]): When[] =>
  sessions.flatMap(({ attendance, when }) => (attendance === "held" ? [] : when));

/** The student's next session, in the mentor's time zone. A student who is paused or finished has none. */
export function nextSessionOf(booking: Booking, at: Now): When | undefined {
  const now = whenAt(at.now, at.timeZone);
  const stated = readNextSession(booking.facts.nextSession ?? "", at)?.date ?? now.date;
  const last = addDays(now.date, Math.max(0, daysBetween(now.date, stated)) + LOOK_AHEAD_DAYS);
  for (const when of bookedBetween(booking, now.date, last, at)) {
    if (!hasPassed(when, now) && !isSkipped(when, booking.skipped)) return when;
  }
  return undefined;
}

/** The student's next session, if it is in the next 24 hours. */
export function upcomingSession(booking: Booking, at: Now): When | undefined {
  const { now, timeZone } = at;
  const today = whenAt(now, timeZone);
  // When the clocks go back the day has 25 hours. Cover them all, or a session could fall between two daily checks.
  const horizon = Math.max(now + DAY, instantOf({ date: addDays(today.date, 1), time: today.time }, timeZone));
  const next = nextSessionOf(booking, at);
  return next && instantOf({ date: next.date, time: next.time ?? "12:00" }, timeZone) <= horizon ? next : undefined;
}

/** The sessions booked from `first` to `last`, in order, skipped ones included. */
export function bookedBetween(booking: Booking, first: string, last: string, at: Now): Iterable<When> {
  const { facts, calendar } = booking;
  if (!isActive(facts)) return [];
  const typed = typedBetween(booking, first, last, at);
  return calendar?.days.length ? withCalendar([...typed], calendar, [first, last]) : typed;
}

/** The calendar's sessions on these days, and those of `typed` that it does not overrule, in order. */
export function withCalendar(
  typed: readonly When[],
  calendar: StudentCalendar | undefined,
  [first, last]: readonly [string, string],
): When[] {
  const { sessions = [], days = [] } = calendar ?? {};
  const isOverruled = ({ date }: When): boolean =>
    days.some((day) => Math.abs(daysBetween(day, date)) <= CALENDAR_WINS_WITHIN_DAYS);
  return [
    ...typed.filter((when) => !isOverruled(when)),
    ...sessions.filter(({ date }) => date >= first && date <= last).map(({ date, time }) => ({ date, time })),
  ].sort((a, b) => formatWhen(a).localeCompare(formatWhen(b)));
}

/** `Next session` takes the place of every slot between `at` and itself, and of the nearest slot in its own week. */
function* typedBetween(booking: Booking, first: string, last: string, at: Now): Generator<When> {
  const { meets = "", nextSession = "" } = booking.facts;
  const stated = readNextSession(nextSession, at);
  const slots = readMeets(meets)
    .map((slot) => ({ ...slot, anchors: anchorsOf(slot, booking, stated) }))
    .sort((a, b) => (a.time ?? "").localeCompare(b.time ?? ""));
  const usualOn = (date: string): When[] => {
    const times = new Set(slots.filter((slot) => fallsOn(slot, date)).map(({ time }) => time));
    return [...times].map((time) => (time ? { date, time } : { date }));
  };
  const now = whenAt(at.now, at.timeZone);
  const replaced = stated && nearestInWeek(stated, usualOn);
  const next = stated && !stated.time && replaced?.date === stated.date ? replaced : stated;
  const isOverruled = (usual: When): boolean =>
    (replaced !== undefined && formatWhen(usual) === formatWhen(replaced)) ||
    (next !== undefined && !hasPassed(usual, now) && formatWhen(usual) < formatWhen(next));

  for (let date = first; date <= last; date = addDays(date, 1)) {
    const kept = usualOn(date).filter((usual) => !isOverruled(usual));
    yield* [...kept, ...(next?.date === date ? [next] : [])].sort((a, b) => formatWhen(a).localeCompare(formatWhen(b)));
  }
}

/** Weeks run from Monday to Sunday. */
function nearestInWeek(when: When, usualOn: (date: string) => When[]): When | undefined {
  const monday = addDays(when.date, -((weekdayOf(when.date) + 6) % 7));
  const position = ({ date, time = "00:00" }: When): number => Date.parse(`${date}T${time}Z`);
  const distance = (usual: When): number =>
    Math.abs(daysBetween(when.date, usual.date)) * DAY * 2 + Math.abs(position(usual) - position(when));
  const week = Array.from({ length: 7 }, (_, day) => usualOn(addDays(monday, day))).flat();
  return week.sort((a, b) => distance(a) - distance(b))[0];
}

/** Dates to count a fortnight from, oldest first: the slot's own first date, or else the sessions on its weekday. */
function anchorsOf({ weekday, from }: Slot, { sessions = [] }: Booking, stated: When | undefined): string[] {
  if (from) return [addDays(from, (weekday - weekdayOf(from) + 7) % 7)];
  const dates = [...sessions.map(({ when }) => when.date), ...(stated ? [stated.date] : [])];
  return dates.filter((date) => weekdayOf(date) === weekday).sort();
}

function fallsOn(slot: Slot & { anchors: string[] }, date: string): boolean {
  const { weekday, everyWeeks, weeksOfMonth, anchors, from = date, until = date } = slot;
  if (weekdayOf(date) !== weekday || date < from || date > until) return false;
  if (everyWeeks) {
    const anchor = anchors.findLast((each) => each <= date);
    return anchor !== undefined && daysBetween(anchor, date) % (7 * everyWeeks) === 0;
  }
  const isLast = addDays(date, 7).slice(5, 7) !== date.slice(5, 7);
  return weeksOfMonth?.some((week) => (week < 0 ? isLast : week === Math.ceil(Number(date.slice(8)) / 7))) ?? true;
}

/** Whether the student's recorded sessions are needed to tell when they meet. */
export const needsSessions = ({ meets = "" }: Booking["facts"]): boolean =>
  readMeets(meets).some(({ everyWeeks, from }) => everyWeeks && !from);

/** Why a fact that is filled in books nothing. */
export function bookingProblems(booking: Booking, at: Now): Notice[] {
  const { meets, nextSession } = booking.facts;
  const slots = readMeets(meets ?? "");
  const stated = readNextSession(nextSession ?? "", at);
  const problems: Notice[] = [];
  const add = (code: string, fact: string, why: string, fix: string): void => {
    problems.push({ code, message: `"${fact}" ${why}, so it books no session and no brief. ${fix}.` });
  };
  if (meets && slots.length === 0) {
    add("unreadable_meets", `Meets: ${meets}`, "cannot be read", `Write it like ${SLOT_EXAMPLES}`);
  }
  if (slots.some((slot) => slot.everyWeeks && anchorsOf(slot, booking, stated).length === 0)) {
    const fix = 'Set their next session, or end the slot with the date of one, like "from 2027-01-06"';
    add("slot_needs_date", `Meets: ${meets}`, "does not say which weeks", fix);
  }
  if (nextSession && !stated) {
    add("unreadable_next_session", `Next session: ${nextSession}`, "cannot be read", "Write it like 2026-12-22 16:30");
  }
  return problems;
}

/** The same, for a list of several students. */
export const bookingWarnings = (
  { id, name }: Candidate,
  booking: Booking,
  at: Now,
): (Notice & { studentId: string })[] =>
  bookingProblems(booking, at).map(({ code, message }) => ({ code, message: `${name}: ${message}`, studentId: id }));
