import { casual } from "chrono-node/en";
import { MINUTE } from "./clock.ts";
import { addDays, daysBetween, instantOf, isCalendarDate, isoDay, type When, weekdayOf, whenAt } from "./dates.ts";
import { AppError } from "./errors.ts";
import { collapseSpace, withoutControls } from "./text.ts";
import { weekdayNumber } from "./weekdays.ts";

// chrono reads relative days and knows the zones' abbreviations. Calendar dates are matched here: chrono settles
// 03/04 by locale and reads "Session 4 - 3 March" as a range, where we must refuse the one and find the other.

type At = { now: number; timeZone: string };
/** Every day that some words could mean (none if they are impossible), and where they stand in the text. */
type DayMatch = { days: string[]; from: number; to: number };
/** `time` is undefined if the clock has no such time. */
type TimeMatch = { time?: string; zone?: string; rest: string };

const MAX_LENGTH = 300;
/** A day without a year that is this near is the coming one, even where the past is expected. */
const DAYS_JUST_AHEAD = 30;
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const MONTH = String.raw`(?<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-zÀ-ž])\.?`;
const WEEKDAY = String.raw`\b(sun(?:day)?|mon(?:day)?|tue(?:s|sday)?|wed(?:nesday)?|thu(?:rs?|rsday)?|fri(?:day)?|sat(?:urday)?)\b\.?`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;
const YEAR = String.raw`(?<year>(?:19|20)\d\d)`;
const COUNTER = String.raw`(?<!(?:\b(?:session|week|part|lesson|meeting|call|no\.?) ?|#))`;

/** Most specific first: of two forms that overlap, the earlier one is what was meant. */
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
  // A bare year is too high for an hour, and is not a count of anything.
  String.raw`${COUNTER}${DAY} ${MONTH} (?<year>2[4-9]|3\d)(?=$|,| at | \d)`,
  String.raw`${COUNTER}(?:the )?${DAY}\.?[ -]?(?:of )?${MONTH}`,
  `${MONTH} ?(?:the )?${DAY}(?! ?[ap]m)`,
  `${DAY} ${MONTH}`,
  String.raw`${COUNTER}(?<first>\d\d?)/(?<second>\d\d?)(?!/)`,
].map((form) => new RegExp(String.raw`(?<![a-zÀ-ž\d]|\d[/.:])(?:${form})(?![\d:]\d|\d|[a-su-z])`, "i"));

const RELATIVE_DAY = new RegExp(
  String.raw`^(?:tonight|(?:today|yesterday|tomorrow)(?: (?:morning|afternoon|evening|night))?|last night|this (?:morning|afternoon|evening)|(?:last|next|this) ${WEEKDAY}|(?:\d{1,3}|an?|one|two|three|four|five|six) (?:day|week)s? ago|in (?:\d{1,3}|a|one|two|three) (?:day|week)s?)`,
  "i",
);
const CLOCK =
  /^(?:t|,? ?(?:at |@ ?|[-–] )?)(?:(?<noon>noon|midday)|(?<hour>\d\d?)(?:[:.h](?<minute>\d\d)(?<seconds>:\d\d(?:[.,]\d+)?)?)?(?: ?(?<half>[ap])\.?m\b\.?)?)/i;
const ZONE =
  /^ ?(?:(?:GMT|UTC) ?)?[+-]\d\d?(?::?\d\d)?(?![\d:])|^ ?(?:Z|UTC|GMT|[A-Z]{1,3}T|(?:[A-Z][a-z-]+ ){1,4}Time)\b/;
/** Abbreviations that several zones share. If the mentor's own offset is among them, it is theirs. */
const SHARED_ZONES: Record<string, number[]> = { IST: [330, 60, 120], CST: [-360, 480] };

const tidy = (text: string): string =>
  collapseSpace(withoutControls(text.slice(0, MAX_LENGTH).normalize("NFKC").replace(/\s/g, " ")))
    .replace(/[\u200b-\u200f]/g, "")
    .replace(/[\u2010-\u2013\u2212]/g, "-");

/**
 * A date that a person or a phone typed, on the mentor's calendar. It is refused unless all of it has one meaning.
 * `preferPast` is for something that has happened: a day without a year is then the last one, not the nearest.
 */
export function readWhen(text: string, at: At & { preferPast?: boolean }): When {
  const typed = tidy(text);
  if (isCalendarDate(typed)) return { date: typed };
  const today = whenAt(at.now, at.timeZone).date;
  const invalid = (why: string): AppError =>
    new AppError("invalid_date", `"${typed.slice(0, 60)}" ${why}. Write it like 2026-12-22 or 2026-12-22 16:30.`);

  const words = typed.replace(/^on |\.$| \([A-Z][\w ]+ Time\)$|\[\w+\/[\w/+-]+\]$/gi, "");
  const match = matchDay(words, today, at.preferPast) ?? matchRelativeDay(words, today);
  if (!match || text.length > MAX_LENGTH) throw invalid("is not a date");
  const [, before = "", weekday] = new RegExp(`^(.*?)(?:${WEEKDAY},? ?)?$`, "i").exec(words.slice(0, match.from)) ?? [];
  const around = before ? before.replace(/,? (?:on )?$/, "") + words.slice(match.to) : words.slice(match.to);
  const clock = around ? matchTime(inPartOfDay(startOfRange(around), words)) : undefined;
  if (around && clock?.rest !== "") throw invalid("has words that are not part of a date");
  if (clock && !clock.time) throw invalid("is not a time on the clock");
  if (match.days.length === 0) throw invalid("is not a day on the calendar");

  const days = match.days.filter((day) => !weekday || weekdayOf(day) === weekdayNumber(weekday));
  const [date, other] = days;
  if (!date) throw invalid("names a weekday that does not fall on that date");
  if (other) {
    const readings = days.map((day) => `${spelled(day)} (${day})`).join(" or ");
    throw new AppError(
      "ambiguous_date",
      `"${typed}" could be ${readings}. Write the one you mean as ${date} or ${other}.`,
    );
  }
  const when = onOwnCalendar(date, clock, at.timeZone);
  if (!when) throw invalid("has a time zone that is not known");
  return when;
}

/** The first calendar date among other words, such as a page's title. Undefined if there is none, or it is unclear. */
export function findWhen(text: string, at: At): When | undefined {
  const title = tidy(text);
  const today = whenAt(at.now, at.timeZone).date;
  const match = matchDay(title, today);
  if (!match) return undefined;
  const weekday = new RegExp(`${WEEKDAY},? ?$`, "i").exec(title.slice(0, match.from))?.[1];
  const onWeekday = match.days.filter((day) => weekday && weekdayOf(day) === weekdayNumber(weekday));
  const [date, other] = onWeekday.length === 1 ? onWeekday : match.days;
  if (!date || other) return undefined;
  // "Python 3.13.10" is a version, not a day long ago.
  if (/^\d\d?\.\d\d?\.\d\d$/.test(title.slice(match.from, match.to)) && Math.abs(daysBetween(today, date)) > 1500)
    return undefined;
  const clock = matchTime(startOfRange(title.slice(match.to).replace(/^ \(/, " ")));
  return onOwnCalendar(date, clock, at.timeZone) ?? { date, time: clock?.time };
}

/** In "4:30-5:30 pm" the start borrows its half of the day from the end. "10:00-11:00" stays: it may be an offset. */
const startOfRange = (text: string): string =>
  text
    .replace(
      /\b(\d\d?)(:\d\d)?( ?[ap]m)?(?: ?- ?| to )(\d\d?)(?::\d\d)? ?([ap])m\b/i,
      (_, hour, minute = "", own, end, half) => {
        const crossesTwelve = Number(hour) % 12 > Number(end) % 12;
        return `${hour}${minute}${own ?? (/p/i.test(half) === crossesTwelve ? " am" : " pm")}`;
      },
    )
    .replace(/(\d:\d\d)(?: - | to )\d\d?:[0-5]\d/, "$1");

/** "Yesterday evening at 7:30" is not on the 24-hour clock. */
function inPartOfDay(time: string, words: string): string {
  const hour = Number(/\b([1-9]\d?)[:.]\d\d$/.exec(time)?.[1]);
  const earliest = /afternoon|evening/i.test(words) ? 1 : /night/i.test(words) ? 6 : 12;
  return hour >= earliest && hour < 12 ? `${time} pm` : time;
}

const spelled = (day: string): string =>
  new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" }).format(Date.parse(day));

function matchDay(text: string, today: string, preferPast = false): DayMatch | undefined {
  let best: DayMatch | undefined;
  for (const form of DAY_FORMS) {
    const found = form.exec(text);
    if (!found?.groups || (best && found.index + found[0].length > best.from)) continue;
    const { year, month = "", day, first, second } = found.groups;
    if (month === "may" && !year && /^ [a-z]/.test(text.slice(found.index + found[0].length)) && /[A-Z]/.test(text))
      continue;
    // A count such as "3/8" does not hide a full date further on.
    if (best && first && !year) continue;
    const monthNumber = Number(month) || MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1;
    const readings = first
      ? [
          [second, first],
          [first, second],
        ]
      : [[monthNumber, day]];
    const days = readings.flatMap(([m, d]) => inYear(year, Number(m), Number(d), today, preferPast) ?? []);
    best = { days: [...new Set(days)], from: found.index, to: found.index + found[0].length };
  }
  return best;
}

/** Without a year, the one that puts the day nearest to today. */
function inYear(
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

function matchRelativeDay(text: string, today: string): DayMatch | undefined {
  const from = /^[\d:.]+ ?(?:[ap]m)? (?=\D)/i.exec(text)?.[0].length ?? 0;
  for (const start of [0, from]) {
    const phrase = RELATIVE_DAY.exec(text.slice(start))?.[0];
    // chrono works in the machine's zone, so it is given the mentor's today as a local noon.
    const day = phrase && casual.parse(phrase, new Date(`${today}T12:00`))[0]?.start;
    if (!phrase || !day) continue;
    const days = [isoDay(day.get("year") ?? 0, day.get("month") ?? 0, day.get("day") ?? 0)];
    return { days, from: start, to: start + phrase.length };
  }
  const [bare, weekday] = new RegExp(`^${WEEKDAY}`, "i").exec(text) ?? [];
  if (!bare || !weekday) return undefined;
  const ahead = (weekdayNumber(weekday) - weekdayOf(today) + 7) % 7;
  return { days: ahead ? [addDays(today, ahead - 7), addDays(today, ahead)] : [today], from: 0, to: bare.length };
}

function matchTime(text: string): TimeMatch | undefined {
  const found = CLOCK.exec(text);
  const { noon, hour = "12", minute, seconds, half } = found?.groups ?? {};
  if (!found || !(noon || minute || half)) return undefined;
  const after = text.slice(found[0].length);
  // "10:00-11:00" is a range. As an offset it comes after a T, seconds or a space and four digits.
  const isRange = /^ ?-\d\d?(?::\d\d)?(?!\d)/.test(after) && !seconds && !/^t/i.test(text);
  const zone = isRange ? undefined : ZONE.exec(after.replace(/^z\b/, "Z"))?.[0];
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hour);
  const isOnClock =
    hours < 24 &&
    Number(minute ?? 0) < 60 &&
    !/^:[6-9]/.test(seconds ?? "") &&
    !(half && (Number(hour) > 12 || !Number(hour)));
  const time = isOnClock ? `${String(hours).padStart(2, "0")}:${minute ?? "00"}` : undefined;
  return { time, zone: zone?.trim(), rest: after.slice(zone?.length ?? 0) };
}

/** A time with a zone is an instant, which may fall on another day for the mentor. Undefined if the zone is unknown. */
function onOwnCalendar(date: string, clock: TimeMatch | undefined, timeZone: string): When | undefined {
  const { time, zone } = clock ?? {};
  if (!time) return { date };
  if (!zone) return { date, time };
  const asUtc = Date.parse(`${date}T${time}Z`);
  const ownOffset = (asUtc - instantOf({ date, time }, timeZone)) / MINUTE;
  if (SHARED_ZONES[zone]?.includes(ownOffset)) return { date, time };
  const offset = offsetOf(zone.endsWith(" Time") ? zoneCalled(zone, asUtc - ownOffset * MINUTE, timeZone) : zone, date);
  return offset === undefined ? undefined : whenAt(asUtc - offset * MINUTE, timeZone);
}

/** "Eastern Standard Time" as "GMT-05:00". Initials will not do: Central European Standard Time is not CEST. */
function zoneCalled(name: string, instant: number, ownZone: string): string | undefined {
  const nameOf = (timeZone: string, timeZoneName: "long" | "longOffset"): string | undefined =>
    new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName }).formatToParts(instant).at(-1)?.value;
  const zone = [ownZone, "UTC", ...Intl.supportedValuesOf("timeZone")].find((each) => nameOf(each, "long") === name);
  return zone && nameOf(zone, "longOffset");
}

function offsetOf(zone: string | undefined, date: string): number | undefined {
  if (!zone) return undefined;
  if (["Z", "UTC", "GMT"].includes(zone)) return 0;
  const [, sign, hours, minutes = "0"] = /([+-])(\d\d?):?(\d\d)?$/.exec(zone) ?? [];
  if (!sign) return casual.parse(`${date} 12:00 ${zone}`)[0]?.start.get("timezoneOffset") ?? undefined;
  if (Number(hours) > 14 || Number(minutes) > 59) return undefined;
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}
