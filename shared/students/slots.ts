import { isCalendarDate } from "../base/dates.ts";
import { monthPattern } from "../base/months.ts";
import { WEEKDAY_NAMES, weekdayNumber, weekdayPattern } from "../base/weekdays.ts";

/** With neither `everyWeeks` nor `weeksOfMonth`, it is weekly. */
export type Slot = {
  weekday: number;
  time?: string;
  /** 2 for a fortnight. */
  everyWeeks?: number;
  /** 1 is the month's first such weekday, and -1 its last. */
  weeksOfMonth?: number[];
  /** The first and last dates on which it applies. */
  from?: string;
  until?: string;
};
type Repeat = Pick<Slot, "everyWeeks" | "weeksOfMonth">;

export const SLOT_EXAMPLES = "Tuesdays 4:30 PM, every other Wednesday 7 PM or first Monday of the month 10 AM";

const DAY_NAME = weekdayPattern("full", "plural", "short", "loose");
const WEEKDAY = new RegExp(String.raw`\b${DAY_NAME}\b`, "gi");
const WEEKDAY_RANGE = new RegExp(String.raw`\b(${DAY_NAME}) ?(?:-|–|to|through) ?(${DAY_NAME})\b`, "g");
const TIME =
  /\b(\d{1,2})(?:[:.h](\d{2}))?\s*(?:([ap])\.?m\b\.?)?(?:\s*(?:-|–|to|until|till)\s*(\d{1,2})(?:[:.]\d{2})?\s*([ap])\.?m\b)?/gi;
const FROM = /\b(?:from|since|starting|beginning)(?: on| from)? (\d{4}-\d\d-\d\d)\b/;
const UNTIL = /\b(?:until|till|to) (\d{4}-\d\d-\d\d)\b/;

const COUNTS = ["one 1 first 1st", "two 2 second 2nd", "three 3 third 3rd", "four 4 fourth 4th", "five 5 fifth 5th"];
const countOf = (word: string): number => COUNTS.findIndex((words) => words.split(" ").includes(word)) + 1;
const ORDINAL = "(?:first|second|third|fourth|fifth|last|1st|2nd|3rd|4th|5th)";

const FORTNIGHTLY = new RegExp(
  String.raw`\b(?:(?:every other|alternate|alternating)(?: weeks?\b|(?= ${DAY_NAME}\b))|(?:every |once a )?fortnight(?:ly)?\b|bi[- ]?weekly\b)`,
);
const EVERY_FEW_WEEKS = /\b(?:once )?every (two|three|four|five|[2-5]|second|third|fourth|2nd|3rd|4th) weeks?\b/;
const WEEKS_OF_MONTH = new RegExp(
  String.raw`\b(every )?(${ORDINAL}(?:(?:,? and |, ?| ?[&/] ?)${ORDINAL})*)(?= ${DAY_NAME}\b)`,
);
const MONTHLY = /\b(?:(?:of|in) (?:the|each|every|a) month|(?:of|each|every|once a) month|monthly)\b/g;

/** Words that limit which weeks are meant. If one is left unread, reading the rest as weekly would be wrong. */
const LIMITS = new RegExp(
  [
    String.raw`\b(?:other|alt|alternat\w*|fortn\w*|(?:bi|tri|semi)[- ]?(?:week|month)\w*|\w*month\w*|quarter(?:ly)?|year\w*)\b`,
    String.raw`\b(?:odd|even|except|excluding|not|unless|term\w*|occasional\w*|sometimes|some|ad.hoc|(?:as|when|if) needed|eow|q\dw|penultimate|final)\b`,
    String.raw`\b(?:${ORDINAL}|\d+(?:st|nd|rd|th)|weeks|wks?|week (?:[ab1-5](?![:.\d]| ?[ap]m)|off|in \w+$)|\d ?w(?:ks?|eeks?)?|\d+.?(?:days|weekly)|(?:two|three|four|six).weekly)\b`,
    String.raw`\bevery (?:\d+|two|three|four|few) (?![ap]\.?m)|\b(?:until|till) (?!\d\d?[:.h ap])|\d{4}-\d\d-|\d/\d`,
    String.raw`\b(?!may\b)${monthPattern("full", "short")}\b|(?:\d|from|in|since|starting) may\b`,
  ].join("|"),
);

/**
 * Reads the `Meets` fact: "Tuesdays 4:30 PM", "Mon 10am, Thu 4pm", "every other Wednesday 7 PM from 2027-01-06",
 * "last Friday of the month". Slots that repeat differently are separated by `;`. Empty if any part cannot be read.
 */
export function readMeets(written: string): Slot[] {
  const text = written.toLowerCase().replace(/\s+/g, " ");
  if (!LIMITS.test(text)) return weekdaysIn(text);
  const parts = text.split(";").filter((part) => part.trim());
  const slots = parts.map(readPart);
  return slots.some((each) => each.length === 0) ? [] : slots.flat();
}

function readPart(text: string): Slot[] {
  const [from, until] = [FROM, UNTIL].map((pattern) => pattern.exec(text)?.[1]);
  if ([from, until].some((date) => date && !isCalendarDate(date))) return [];
  const { repeat, rest } = readRepeat(text.replace(FROM, " ").replace(UNTIL, " "));
  const slots = weekdaysIn(rest);
  // In "every other Monday and Thursday", it is unclear whether Thursday is weekly.
  if (LIMITS.test(rest) || (repeat && slots.length > 1)) return [];
  return slots.map((slot) => ({ ...slot, ...repeat, ...(from && { from }), ...(until && { until }) }));
}

/** `rest` is the text without the words that were understood. */
function readRepeat(text: string): { repeat?: Repeat; rest: string } {
  if (FORTNIGHTLY.test(text)) return { repeat: { everyWeeks: 2 }, rest: text.replace(FORTNIGHTLY, " ") };
  const weeks = EVERY_FEW_WEEKS.exec(text)?.[1];
  if (weeks) return { repeat: { everyWeeks: countOf(weeks) }, rest: text.replace(EVERY_FEW_WEEKS, " ") };

  const [, every, ordinals] = WEEKS_OF_MONTH.exec(text) ?? [];
  const weeksOfMonth = ordinals?.match(new RegExp(ORDINAL, "g"))?.map((word) => countOf(word) || -1);
  // "Every second Tuesday" is a fortnight to some people, and once a month to others.
  const isAmbiguous = every && weeksOfMonth?.length === 1 && Number(weeksOfMonth[0]) > 1 && !text.includes("month");
  if (!weeksOfMonth || isAmbiguous) return { rest: text };
  return { repeat: { weeksOfMonth }, rest: text.replace(WEEKS_OF_MONTH, " ").replace(MONTHLY, " ") };
}

function weekdaysIn(written: string): Slot[] {
  const text = written.replace(WEEKDAY_RANGE, (_, first: string, last: string) => spellOutRange(first, last));
  const times = [...text.matchAll(TIME)].flatMap((match) => {
    const time = timeOf(match);
    return time ? [{ time, index: match.index }] : [];
  });
  return [...text.matchAll(WEEKDAY)].map(({ 0: name, index }) => ({
    weekday: weekdayNumber(name),
    time: (times.find((each) => each.index > index) ?? times.at(-1))?.time,
  }));
}

function spellOutRange(first: string, last: string): string {
  const start = weekdayNumber(first);
  const length = ((weekdayNumber(last) - start + 7) % 7) + 1;
  return Array.from({ length }, (_, at) => WEEKDAY_NAMES[(start + at) % 7]).join(" ");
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
