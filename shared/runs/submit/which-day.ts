import { MINUTE } from "../../base/clock.ts";
import { dayInWords, instantOf, type When } from "../../base/dates.ts";
import type { Clues } from "../record.ts";

/** A student's session in the calendar, in the mentor's time zone. */
export type CalendarEntry = Required<When> & { studentId: string; minutes?: number };

/** `how` is a sentence for the mentor. With no choices, nothing states the day. */
export type Day = { when: When; how: string } | { choices: When[] };

const STATED_BY = { source: "the meeting's start", header: "the file's header", name: "the file's name" };

/** A recording may start this much before its session does. */
const EARLY_START_MS = 15 * MINUTE;
const USUAL_MINUTES = 60;

/** The readings of the most trusted date. Where it has two, a lesser clue may rule one out. */
export function statedReadings({ dates }: Clues): When[] {
  const [first, ...others] = dates;
  const isConfirmed = ({ date }: When): boolean =>
    others.some(({ readings }) => readings.length === 1 && readings[0]?.date === date);
  const confirmed = first?.readings.filter(isConfirmed) ?? [];
  return confirmed.length === 1 ? confirmed : (first?.readings ?? []);
}

/** Whether a recording that started at `when` can be of this session. Without a time, any session that day can. */
export function isDuring(when: When, session: CalendarEntry, timeZone: string): boolean {
  if (!when.time) return when.date === session.date;
  const late = instantOf({ date: when.date, time: when.time }, timeZone) - instantOf(session, timeZone);
  return late >= -EARLY_START_MS && late < (session.minutes ?? USUAL_MINUTES) * MINUTE - EARLY_START_MS / 3;
}

/**
 * `sessions` are the student's own: on the stated days or, if none is stated, those lately that have no notes yet.
 * Only the calendar gives a time. A recording starts a little off the hour, and that time would make it another session.
 */
export function whichDay(clues: Clues, sessions: readonly CalendarEntry[], timeZone: string): Day {
  const found = (when: When, source: string): Day => ({
    when,
    how: `Filed under ${dayInWords(when.date)}, from ${source}.`,
  });
  const whenOf = ({ date, time }: CalendarEntry): When => ({ date, time });
  const [stated] = clues.dates;
  if (!stated) {
    const [only, another] = sessions;
    return only && !another ? found(whenOf(only), "your calendar") : { choices: sessions.map(whenOf) };
  }

  const readings = statedReadings(clues);
  const inCalendar = readings.filter(({ date }) => sessions.some((session) => session.date === date));
  const isNarrowed = readings.length > 1 && inCalendar.length === 1;
  const [reading, other] = isNarrowed ? inCalendar : readings;
  if (!reading || other) return { choices: readings.map(({ date }) => ({ date })) };
  const [session, second] = sessions.filter((each) => isDuring(reading, each, timeZone));
  const when = session && !second ? whenOf(session) : { date: reading.date };
  return found(when, `${STATED_BY[stated.from]}${isNarrowed ? " and your calendar" : ""}`);
}
