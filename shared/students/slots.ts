import { DAY } from "../base/clock.ts";
import { addDays, instantOf, type When, weekdayOf, whenAt } from "../base/dates.ts";
import { findWhen } from "../base/typed-date.ts";
import { weekdayNumber, weekdayPattern } from "../base/weekdays.ts";
import type { StudentFacts } from "./facts.ts";

type Now = { now: number; timeZone: string };
export type WeeklySlot = { weekday: number; time?: string };

const WEEKDAY = new RegExp(String.raw`\b${weekdayPattern("full", "plural", "short", "loose")}\b`, "gi");
const TIME =
  /\b(\d{1,2})(?:[:.h](\d{2}))?\s*(?:([ap])\.?m\b\.?)?(?:\s*(?:-|–|to)\s*(\d{1,2})(?:[:.]\d{2})?\s*([ap])\.?m\b)?/gi;

/** Reads the `Meets` fact: "Tuesdays 4:30 PM", "Mon and Thu at 16:00", "Mon 10am, Thu 4pm". */
export function readMeets(text: string): WeeklySlot[] {
  const times = [...text.matchAll(TIME)].flatMap((match) => {
    const time = timeOf(match);
    return time ? [{ time, index: match.index }] : [];
  });
  return [...text.matchAll(WEEKDAY)].map(({ 0: name, index }) => ({
    weekday: weekdayNumber(name),
    time: (times.find((each) => each.index > index) ?? times.at(-1))?.time,
  }));
}

function timeOf(match: RegExpMatchArray): string | undefined {
  const [, hours = "", minutes, startMeridiem, endHours, endMeridiem] = match;
  const hour = Number(hours);
  if ((!minutes && !startMeridiem && !endMeridiem) || hour > 23 || Number(minutes ?? 0) > 59) return undefined;
  // "11-12pm" starts in the morning, and a bare "4:30" means the afternoon.
  const crossesNoon = hour % 12 > Number(endHours) % 12;
  const meridiem = (
    startMeridiem ??
    (endMeridiem && (crossesNoon ? "a" : endMeridiem)) ??
    (/^[1-6]$/.test(hours) ? "p" : "")
  )?.toLowerCase();
  const hour24 = meridiem && hour <= 12 ? (hour % 12) + (meridiem === "p" ? 12 : 0) : hour;
  return `${String(hour24).padStart(2, "0")}:${minutes ?? "00"}`;
}

export const readNextSession = (text: string, at: Now): When | undefined => findWhen(text, at);

/** The student's session in the next 24 hours, if any. A `Next session` that has not passed overrules `Meets`. */
export function upcomingSession({ nextSession, meets }: StudentFacts, at: Now): When | undefined {
  const { now, timeZone } = at;
  const today = whenAt(now, timeZone);
  const tomorrow = addDays(today.date, 1);
  // When the clocks go back the day has 25 hours. Cover them all, or a session could fall between two daily checks.
  const horizon = Math.max(now + DAY, instantOf({ date: tomorrow, time: today.time }, timeZone));
  const hasPassed = ({ date, time }: When): boolean =>
    date < today.date || (date === today.date && (time ?? "24:00") < today.time);
  const isWithinHorizon = ({ date, time = "12:00" }: When): boolean => instantOf({ date, time }, timeZone) <= horizon;

  const slots = readMeets(meets ?? "").sort((a, b) => (a.time ?? "").localeCompare(b.time ?? ""));
  const weekly = [today.date, tomorrow].flatMap((date) =>
    slots
      .filter(({ weekday }) => weekday === weekdayOf(date))
      .map(({ time }): When => (time ? { date, time } : { date })),
  );
  const stated = readNextSession(nextSession ?? "", at);
  const next = [
    stated && !stated.time ? (weekly.find(({ date }) => date === stated.date) ?? stated) : stated,
    ...weekly,
  ].find((when) => when && !hasPassed(when));
  return next && isWithinHorizon(next) ? next : undefined;
}
