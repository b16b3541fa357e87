// The web page imports this file, so it cannot import clock.ts, which needs Node.
const DAY = 24 * 60 * 60 * 1000;

/** A session's date and time in the mentor's time zone: `2026-12-22` and, if known, `16:30`. */
export type When = { date: string; time?: string };

const startOf = (date: string): number => Date.parse(`${date}T00:00:00Z`);

export function isCalendarDate(text: string): boolean {
  return /^\d{4}-\d{2}-\d{2}$/.test(text) && !Number.isNaN(startOf(text)) && addDays(text, 0) === text;
}

const FIRST_LIKELY_YEAR = 1990;
const LIKELY_YEARS_AHEAD = 20;

/** The days that a mentor may mean. A year outside them, such as 0026 or 2206, is a slip of the keyboard. */
export const likelyDays = (today: string): { min: string; max: string } => ({
  min: `${FIRST_LIKELY_YEAR}-01-01`,
  max: `${Number(today.slice(0, 4)) + LIKELY_YEARS_AHEAD}-12-31`,
});

export function isLikelyDay(date: string, today: string): boolean {
  const { min, max } = likelyDays(today);
  return isCalendarDate(date) && date >= min && date <= max;
}

export const addDays = (date: string, days: number): string =>
  new Date(startOf(date) + days * DAY).toISOString().slice(0, 10);

export const daysBetween = (from: string, to: string): number => Math.round((startOf(to) - startOf(from)) / DAY);

export const isoDay = (year: number, month: number, day: number): string =>
  `${year}-${String(month).padStart(2, "0")}-${String(day).padStart(2, "0")}`;

/** `HH:MM`, on a 24-hour clock. */
export const TIME_OF_DAY = /^([01]\d|2[0-3]):[0-5]\d$/;

/** 0 is Sunday. */
export const weekdayOf = (date: string): number => new Date(startOf(date)).getUTCDay();

export const formatWhen = ({ date, time }: When): string => (time ? `${date} ${time}` : date);

const DAY_FORMAT = { timeZone: "UTC", weekday: "long", day: "numeric", month: "long", year: "numeric" } as const;

/** `Tuesday 22 December 2026`, which no reader can take for another day. */
export const dayInWords = (date: string): string =>
  new Date(`${date}T00:00:00Z`).toLocaleDateString("en-GB", DAY_FORMAT).replace(",", "");

/** Sessions on one day are different only if both have a time and the times differ. */
export const isSameSession = (a: When, b: When): boolean =>
  a.date === b.date && (!a.time || !b.time || a.time === b.time);

const formatters = new Map<string, Intl.DateTimeFormat>();

function formatterFor(timeZone: string): Intl.DateTimeFormat {
  let format = formatters.get(timeZone);
  if (!format) {
    const two = "2-digit";
    const fields = { year: "numeric", month: two, day: two, hour: two, minute: two, hourCycle: "h23" } as const;
    format = new Intl.DateTimeFormat("en-US", { timeZone, ...fields });
    formatters.set(timeZone, format);
  }
  return format;
}

export function isTimeZone(name: string): boolean {
  // The list is ten times faster than building the first formatter, but it lacks the aliases.
  if (name === "UTC" || Intl.supportedValuesOf("timeZone").includes(name)) return true;
  try {
    formatterFor(name);
    return true;
  } catch {
    return false;
  }
}

/** The local date and time in `timeZone` at an instant. */
export function whenAt(instant: number, timeZone: string): Required<When> {
  const parts = formatterFor(timeZone).formatToParts(instant);
  const part = (type: string): string => parts.find((each) => each.type === type)?.value ?? "";
  return { date: `${part("year")}-${part("month")}-${part("day")}`, time: `${part("hour")}:${part("minute")}` };
}

/** At a daylight saving change, a time that occurs twice gives the first instant, and a skipped time moves forward. */
export function instantOf(when: Required<When>, timeZone: string): number {
  const asUtc = ({ date, time }: Required<When>): number => Date.parse(`${date}T${time}:00Z`);
  const wall = asUtc(when);
  const withOffsetAt = (instant: number): number => wall - (asUtc(whenAt(instant, timeZone)) - instant);
  const before = withOffsetAt(wall - DAY);
  const after = withOffsetAt(wall + DAY);
  return [before, after].find((instant) => asUtc(whenAt(instant, timeZone)) === wall) ?? before;
}

/** An instant, and the time zone in which the mentor reads it. */
export type Now = { now: number; timeZone: string };
