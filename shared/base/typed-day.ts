// Finds the day in a typed date. chrono reads only relative days ("last Tuesday"). Calendar dates are matched here,
// because chrono guesses 03/04 from the locale, which we must refuse, and reads "Session 4 - 3 March" as a range.

import { casual } from "chrono-node/en";
import { addDays, daysBetween, isCalendarDate, isoDay, weekdayOf } from "./dates.ts";
import { monthNumber, monthPattern } from "./months.ts";
import { WEEKDAY_NAMES, weekdayNumber, weekdayPattern } from "./weekdays.ts";

/** Every day that the words at `from`..`to` could mean. `days` is empty for an impossible date such as 30 February. */
type DayMatch = { days: string[]; from: number; to: number };

/** A date without a year that is at most this many days ahead is read as upcoming, even with `preferPast`. */
const DAYS_JUST_AHEAD = 30;
const MONTH = String.raw`(?<month>${monthPattern("full", "short")})(?![a-zÀ-ž])\.?`;
const WEEKDAY = String.raw`\b(${weekdayPattern("full", "plural", "short")})\b\.?`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;
const YEAR = String.raw`(?<year>(?:19|20)\d\d)`;
/** The 4 of "Session 4 Dec 3" numbers the session and is not a day. */
const NOT_AFTER_LABEL = String.raw`(?<!(?:\b(?:session|week|part|lesson|meeting|call|no\.?) ?|#))`;

/** Most specific first. Where two forms overlap in the text, the one listed first wins. */
const DAY_FORMS = [
  String.raw`${YEAR}(?<mark>[-/.]) ?(?<month>\d\d?)\k<mark> ?(?<day>\d\d?)`,
  String.raw`${YEAR}年 ?(?<month>\d\d?)月 ?(?<day>\d\d?)日`,
  String.raw`${YEAR}(?<month>\d\d)(?<day>\d\d)`,
  String.raw`(?<first>\d\d?)(?<mark>[-/.]) ?(?<second>\d\d?)\k<mark> ?(?<year>(?:19|20)?\d\d)`,
  String.raw`${DAY}(?<mark>[-/])${MONTH}\k<mark>(?<year>(?:19|20)?\d\d)`,
  `${MONTH}[ -]?(?:the )?${DAY}(?:, ?|[ -])${YEAR}`,
  String.raw`(?:the )?${DAY}\.?[ -]?(?:of )?${MONTH},? ?${YEAR}`,
  `${YEAR}[ -]${MONTH}[ -]${DAY}`,
  String.raw`${MONTH} ${DAY},? ['‘’](?<year>\d\d)`,
  String.raw`${DAY} ${MONTH},? ['‘’](?<year>\d\d)`,
  // "22 Dec 26": two bare digits are a year only if they are too high for an hour and no unit ("30 min") follows.
  String.raw`${NOT_AFTER_LABEL}${DAY} ${MONTH} (?<year>2[4-9]|3\d)(?=$|,| at | \d)`,
  String.raw`${NOT_AFTER_LABEL}(?:the )?${DAY}\.?[ -]?(?:of )?${MONTH}`,
  `${MONTH} ?(?:the )?${DAY}(?! ?[ap]m)`,
  `${DAY} ${MONTH}`,
  String.raw`${NOT_AFTER_LABEL}(?<first>\d\d?)/(?<second>\d\d?)(?!/)`,
].map((form) => new RegExp(String.raw`(?<![a-zÀ-ž\d]|\d[/.:])(?:${form})(?![\d:]\d|\d|[a-su-z])`, "i"));

const RELATIVE_DAY = new RegExp(
  String.raw`^(?:tonight|(?:today|yesterday|tomorrow)(?: (?:morning|afternoon|evening|night))?|last night|this (?:morning|afternoon|evening)|(?:last|next|this) ${WEEKDAY}|(?:\d{1,3}|an?|one|two|three|four|five|six) (?:day|week)s? ago|in (?:\d{1,3}|a|one|two|three) (?:day|week)s?)`,
  "i",
);
/** The first calendar date in the text. */
export function matchDay(text: string, today: string, preferPast = false): DayMatch | undefined {
  let best: DayMatch | undefined;
  for (const form of DAY_FORMS) {
    const found = form.exec(text);
    if (!found?.groups || (best && found.index + found[0].length > best.from)) continue;
    const { year, month = "", day, first, second } = found.groups;
    // "Project 2 may change" holds no date.
    if (month === "may" && !year && /^ [a-z]/.test(text.slice(found.index + found[0].length)) && /[A-Z]/.test(text))
      continue;
    // A count such as "3/8" does not hide a full date further on.
    if (best && first && !year) continue;
    const readings = first
      ? [
          [second, first],
          [first, second],
        ]
      : [[monthNumber(month) ?? month, day]];
    const days = readings.flatMap(([m, d]) => withYear(year, Number(m), Number(d), today, preferPast) ?? []);
    best = { days: [...new Set(days)], from: found.index, to: found.index + found[0].length };
  }
  return best;
}

/** The date, if it exists. With no year given, takes the year that puts it nearest to today. */
function withYear(
  year: string | undefined,
  month: number,
  day: number,
  today: string,
  preferPast: boolean,
): string | undefined {
  const thisYear = Number(today.slice(0, 4));
  const years = year ? [Number(year.padStart(4, "20"))] : [thisYear - 1, thisYear, thisYear + 1];
  const distance = (date: string): number => {
    const ahead = daysBetween(today, date);
    return preferPast && ahead > DAYS_JUST_AHEAD ? ahead + 1000 : Math.abs(ahead);
  };
  return years
    .map((each) => isoDay(each, month, day))
    .filter(isCalendarDate)
    .sort((a, b) => distance(a) - distance(b))[0];
}

/** "Yesterday", "last Tuesday" or a bare weekday, at the start of the text or just after a time. */
export function matchRelativeDay(text: string, today: string): DayMatch | undefined {
  const from = /^[\d:.]+ ?(?:[ap]m)? (?=\D)/i.exec(text)?.[0].length ?? 0;
  for (const start of [0, from]) {
    const [phrase, name] = RELATIVE_DAY.exec(text.slice(start)) ?? [];
    if (!phrase) continue;
    // chrono knows fewer spellings of the weekdays than we do.
    const standard = name ? phrase.replace(name, WEEKDAY_NAMES[weekdayNumber(name)] ?? name) : phrase;
    // chrono works in the machine's zone, so it is given the mentor's today as a local noon.
    const day = casual.parse(standard, new Date(`${today}T12:00`))[0]?.start;
    if (!day) continue;
    const days = [isoDay(day.get("year") ?? 0, day.get("month") ?? 0, day.get("day") ?? 0)];
    return { days, from: start, to: start + phrase.length };
  }
  const [bare, weekday] = new RegExp(`^${WEEKDAY}`, "i").exec(text) ?? [];
  if (!bare || !weekday) return undefined;
  const ahead = (weekdayNumber(weekday) - weekdayOf(today) + 7) % 7;
  return { days: ahead ? [addDays(today, ahead - 7), addDays(today, ahead)] : [today], from: 0, to: bare.length };
}

const ENDS_IN_WEEKDAY = new RegExp(`^(.*?)(?:${WEEKDAY},? ?)?$`, "i");

/** Splits off the weekday, if any, that ends the text before a date: the "Tue, " of "Tue, 22 Dec". */
export function splitTrailingWeekday(text: string): { before: string; weekday?: number } {
  const [, before = "", name] = ENDS_IN_WEEKDAY.exec(text) ?? [];
  return { before, weekday: name ? weekdayNumber(name) : undefined };
}
