import { casual } from "chrono-node/en";
import { addDays, daysBetween, isCalendarDate, isoDay, weekdayOf } from "../../base/dates.ts";
import { monthNumber, monthPattern } from "../../base/months.ts";
import { weekdayPattern } from "../../base/weekdays.ts";
import { readNumber } from "./numbers.ts";
import { weekdayNamed } from "./spoken-weekdays.ts";
import { wordsOf } from "./words.ts";

/** If neither field is set, the words name no single day ("soon", "Thursday or Friday"). */
export type DayMeant = { date?: string; invalid?: "impossible" | "past" };

// A short form counts only after a preposition ("by sat"). A plural ("on Tuesdays") is a habit and names no one day.
const WEEKDAY = `(?:${weekdayPattern("full")}|(?<=\\b(?:by|due|on|before|until|next|this) )${weekdayPattern("short")})`;
const MONTH = `(?:${monthPattern("full")}|${monthPattern("short")}\\.?)`;
const ORDINAL = `(?:\\d\\d?(?:st|nd|rd|th)|(?:(?:twenty|thirty)[- ])?(?:first|second|third|(?:four|fif|six|seven|eigh|nin)th)|(?:ten|eleven|twelf|(?:thir|four|fif|six|seven|eigh|nine)teen|twentie|thirtie)th)`;
const DAY = `(?:${ORDINAL}|\\d\\d?(?![.:]\\d))`;
const COUNT = "(?:\\d{1,3}|an?|one|two|three|four|five|six|seven|eight|nine|ten|twelve|fourteen)";
// "The second" is a date only where no noun follows it.
const NO_NOUN_FOLLOWS =
  "(?=\\s?(?:$|[.,;:!?)–—-]|(?:at|and|or|so|then|if|but|please|because|to|for|i|we|you|is|works|instead)\\b))";
const CALENDAR_DAY = `(?:\\d{4}-\\d\\d-\\d\\d|(?:(?:the )?${DAY} (?:of )?${MONTH}|${MONTH} (?:the )?${DAY})(?:,? 20\\d\\d)?|the ${ORDINAL}(?: of (?:this|next|the) month|${NO_NOUN_FOLLOWS})|(?<=^|\\b(?:by|due|on|before|until) )\\d\\d?/\\d\\d?(?:/(?:20)?\\d\\d)?)`;

/** Longer forms come first, so that "Friday next week" is not read as "Friday". */
export const DAY_PHRASE = [
  `(?:${WEEKDAY},? )?${CALENDAR_DAY}`,
  `${COUNT} weeks? (?:from|on) (?:now|today|tomorrow|${WEEKDAY})`,
  `(?:this|next) week,? (?:on |by )?${WEEKDAY}`,
  `(?:(?:this coming|this|next|last|coming) )?${WEEKDAY}(?:,? (?:of )?(?:this|next) week| after next| week)?`,
  `(?:the )?end of (?:the |this |next )?(?:month|year|day)|(?:the )?end of ${MONTH}|eod`,
  "(?:the )?day after tomorrow|tomorrow|tonight|today|yesterday|this (?:morning|afternoon|evening)",
  `(?:in|within) (?:the next )?${COUNT} (?:days?|weeks?|fortnight|month)|${COUNT} days from (?:now|today)`,
].join("|");

const DAY_PHRASES = new RegExp(`\\b(?:${DAY_PHRASE})\\b`, "gi");

export const dayPhrasesIn = (text: string): string[] => text.match(DAY_PHRASES) ?? [];

/** Words that move a day or make it one of several: "the day before Friday", "every Monday". */
const CHANGES_THE_DAY =
  /\b(?:after|(?:days?|night) before|days|weeks?|months?|or|every|each|following|not|from|around|ish)\b/i;

/** The one day that words such as "by Friday at the latest" name, when they are said on `today`. */
export function dayMeantBy(words: string, today: string): DayMeant {
  const text = words.replace(/\s+/g, " ").trim().toLowerCase();
  // An abbreviated weekday is read only after a preposition.
  const said = `by ${text}`;
  const phrases = dayPhrasesIn(said);
  if (CHANGES_THE_DAY.test(said.replace(DAY_PHRASES, " ").replace("on or before", "")) || !isCalendarDate(today))
    return {};
  const relevant = phrases.filter((phrase) => phrases.length === 1 || !/end of (?:the )?day|eod/.test(phrase));
  const [meant = {}, ...others] = relevant.map((phrase) => readPhrase(phrase, today));
  if (others.some(({ date }) => date !== meant.date)) return {};
  if (meant.date && !isCalendarDate(meant.date)) return { invalid: "impossible" };
  return meant.date && meant.date < today ? { invalid: "past" } : meant;
}

function dayOfMonth(today: string, monthsAhead: number, day: number): string {
  const months = Number(today.slice(0, 4)) * 12 + Number(today.slice(5, 7)) - 1 + monthsAhead;
  return isoDay(Math.floor(months / 12), (months % 12) + 1, day);
}

function readPhrase(phrase: string, today: string): DayMeant {
  const words = wordsOf(phrase);
  const weekday = words.map(({ key }) => weekdayNamed(key)).find((day) => day !== undefined);
  const month = words.map(({ key }) => monthNumber(key)).find(Boolean);
  const monthsAhead = month ? (month - Number(today.slice(5, 7)) + 12) % 12 : Number(phrase.includes("next"));
  const number = words.map((_, at) => readNumber(words, at, phrase)).find(Boolean);

  if (/end of (?:the |this )?day|eod/.test(phrase)) return { date: today };
  if (/end of.*year/.test(phrase)) return phrase.includes("next") ? {} : { date: `${today.slice(0, 4)}-12-31` };
  if (phrase.includes("end of")) {
    return monthsAhead > 9 ? { invalid: "past" } : { date: addDays(dayOfMonth(today, monthsAhead + 1, 1), -1) };
  }
  const later = /weeks? (?:from|on) (.+)/.exec(phrase);
  if (later && !/^(?:this|next) week/.test(phrase)) {
    const { date } = later[1] === "now" ? { date: today } : readPhrase(later[1] ?? "", today);
    return date ? { date: addDays(date, 7 * (number?.value ?? 1)) } : {};
  }
  if (number && (month || number.ordinal || /\d[-/]\d/.test(phrase))) {
    const meant = month || number.ordinal ? namedDay(phrase, number.value, month, today) : numericDay(phrase, today);
    const clashes = weekday !== undefined && meant.date && weekdayOf(meant.date) !== weekday;
    return clashes ? { invalid: "impossible" } : meant;
  }
  return weekday === undefined ? relativeDay(phrase, today) : namedWeekday(phrase, weekday, today);
}

/** A date without a year is read as past if it fell in the last three months, and otherwise as upcoming. */
function inLikelyYear(month: number, day: number, today: string): string {
  const year = Number(today.slice(0, 4));
  const recent = addDays(today, -90);
  return [year - 1, year, year + 1].map((each) => isoDay(each, month, day)).find((date) => date >= recent) ?? "";
}

function namedDay(phrase: string, day: number, month: number | undefined, today: string): DayMeant {
  const year = /\b20\d\d\b/.exec(phrase)?.[0];
  if (month) return { date: year ? isoDay(Number(year), month, day) : inLikelyYear(month, day, today) };
  const passed = day < Number(today.slice(8)) && !phrase.includes("this month");
  return { date: dayOfMonth(today, Number(passed || phrase.includes("next month")), day) };
}

function numericDay(phrase: string, today: string): DayMeant {
  const iso = /\d{4}-\d\d-\d\d/.exec(phrase)?.[0];
  if (iso) return { date: iso };
  const [a = 0, b = 0, year] = phrase.match(/\d+/g)?.map(Number) ?? [];
  // 3/4 is in March or in April, depending on who says it.
  if (a !== b && a <= 12 && b <= 12) return {};
  const [month, day] = [Math.min(a, b), Math.max(a, b)];
  return { date: year ? isoDay(2000 + (year % 100), month, day) : inLikelyYear(month, day, today) };
}

/** Weeks start on Monday. */
function namedWeekday(phrase: string, weekday: number, today: string): DayMeant {
  if (phrase.startsWith("last")) return { invalid: "past" };
  if (/after next|day week$/.test(phrase)) return {};
  const thisWeek = addDays(today, ((weekday + 6) % 7) - ((weekdayOf(today) + 6) % 7));
  const coming = thisWeek > today ? thisWeek : addDays(thisWeek, 7);
  // On a Sunday, people disagree about which week this is.
  if (phrase.includes("week") && weekdayOf(today) === 0) return phrase.includes("this") ? { date: coming } : {};
  if (phrase.includes("next week")) return { date: addDays(thisWeek, 7) };
  if (phrase.includes("this week")) return { date: thisWeek };
  // Said on a Tuesday, "next Friday" is in three days to some and in ten to others.
  if (phrase.startsWith("next")) return thisWeek > today || daysBetween(today, coming) < 3 ? {} : { date: coming };
  return thisWeek === today && /^this (?!coming)/.test(phrase) ? {} : { date: coming };
}

function relativeDay(phrase: string, today: string): DayMeant {
  const [year = 0, month = 1, day = 1] = today.split("-").map(Number);
  const plain = phrase
    .replace(/(?:a|one) fortnight/, "2 weeks")
    .replace("the next ", "")
    .replace(/.*day after tomorrow/, "in 2 days")
    .replace(/from today$/, "from now");
  // chrono works in the machine's time zone, so pass and read the date as local fields, never as an instant.
  const start = casual.parse(plain, new Date(year, month - 1, day, 12))[0]?.start;
  return start ? { date: isoDay(start.get("year") ?? 0, start.get("month") ?? 0, start.get("day") ?? 0) } : {};
}
