import { daysBetween, isCalendarDate, isLikelyDay, type Now, type When, weekdayOf, whenAt } from "./dates.ts";
import { AppError } from "./errors.ts";
import { collapseSpace, withoutControls } from "./text.ts";
import { matchDay, matchRelativeDay, splitTrailingWeekday } from "./typed-day.ts";
import { inMentorsZone, matchTime, startOfRange, withImpliedPm } from "./typed-time.ts";

const MAX_LENGTH = 300;

const normalise = (text: string): string =>
  collapseSpace(withoutControls(text.slice(0, MAX_LENGTH).normalize("NFKC").replace(/\s/g, " ")))
    .replace(/[\u200b-\u200f]/g, "")
    .replace(/[\u2010-\u2013\u2212]/g, "-");

/**
 * Reads a typed date, with or without a time, in the mentor's time zone. Throws unless the whole text has one meaning.
 * With `preferPast`, a date without a year is the most recent one instead of the nearest.
 */
export function readWhen(text: string, at: Now & { preferPast?: boolean }): When {
  const typed = normalise(text);
  const today = whenAt(at.now, at.timeZone).date;
  const invalid = (why: string): AppError =>
    new AppError("invalid_date", `"${typed.slice(0, 60)}" ${why}. Write it like 2026-12-22 or 2026-12-22 16:30.`);
  const ifLikely = (when: When): When => {
    if (!isLikelyDay(when.date, today)) throw invalid(`is in the year ${when.date.slice(0, -6)}, which looks mistyped`);
    return when;
  };
  if (isCalendarDate(typed)) return ifLikely({ date: typed });

  const words = typed.replace(/^on |\.$| \([A-Z][\w ]+ Time\)$|\[\w+\/[\w/+-]+\]$/gi, "");
  const match = matchDay(words, today, at.preferPast) ?? matchRelativeDay(words, today);
  if (!match || text.length > MAX_LENGTH) throw invalid("is not a date");
  const { before, weekday } = splitTrailingWeekday(words.slice(0, match.from));
  const timeText = before ? before.replace(/,? (?:on )?$/, "") + words.slice(match.to) : words.slice(match.to);
  const clock = timeText ? matchTime(withImpliedPm(startOfRange(timeText), words)) : undefined;
  if (timeText && clock?.rest !== "") throw invalid("has words that are not part of a date");
  if (clock && !clock.time) throw invalid("is not a time on the clock");
  if (match.days.length === 0) throw invalid("is not a day on the calendar");

  const days = match.days.filter((day) => weekday === undefined || weekdayOf(day) === weekday);
  const [date, other] = days;
  if (!date) throw invalid("names a weekday that does not fall on that date");
  if (other) {
    const readings = days.map((day) => `${inWords(day)} (${day})`).join(" or ");
    throw new AppError(
      "ambiguous_date",
      `"${typed}" could be ${readings}. Write the one you mean as ${date} or ${other}.`,
    );
  }
  const when = inMentorsZone(date, clock, at.timeZone);
  if (!when) throw invalid("has a time zone that is not known");
  return ifLikely(when);
}

/** The first calendar date among other words, such as a page's title. Undefined if there is none, or it is unclear. */
export function findWhen(text: string, at: Now): When | undefined {
  const title = normalise(text);
  const today = whenAt(at.now, at.timeZone).date;
  const match = matchDay(title, today);
  if (!match) return undefined;
  const { weekday } = splitTrailingWeekday(title.slice(0, match.from));
  const onWeekday = match.days.filter((day) => weekdayOf(day) === weekday);
  const [date, other] = onWeekday.length === 1 ? onWeekday : match.days;
  if (!date || other) return undefined;
  // "Python 3.13.10" is a version, not a day long ago.
  if (/^\d\d?\.\d\d?\.\d\d$/.test(title.slice(match.from, match.to)) && Math.abs(daysBetween(today, date)) > 1500)
    return undefined;
  const clock = matchTime(startOfRange(title.slice(match.to).replace(/^ \(/, " ")));
  return inMentorsZone(date, clock, at.timeZone) ?? { date, time: clock?.time };
}

const inWords = (day: string): string =>
  new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" }).format(Date.parse(day));
