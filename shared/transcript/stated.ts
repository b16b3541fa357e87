import { daysBetween, type Now, type When, whenAt } from "../base/dates.ts";
import { collapseSpace } from "../base/text.ts";
import { matchDay } from "../base/typed-day.ts";
import { inMentorsZone, matchTime, startOfRange } from "../base/typed-time.ts";
import { toText } from "./bytes/to-text.ts";
import type { Turn } from "./types.ts";

// What a file's header and name say about its meeting. Nothing here changes what is read as speech.

/** `readings` are in the mentor's time zone. There are two for a date such as 03/04, and none if no date is stated. */
export type Header = { readings: When[]; minutes?: number; title?: string };

const MAX_HEADER_LINES = 15;
const MAX_LINE_LENGTH = 200;
const [SHORTEST, LONGEST] = [5, 480];
/** In a title, a date older than this is a birthday or a version number. */
const OLDEST_TITLE_DAYS = 3 * 365;

/** The name of the folder that Zoom makes for a meeting. */
export const ZOOM_FOLDER = /^\d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d /;

const DATE_FIELD =
  /^(?:(?:meeting|session|call|recording) )?(?:date(?: ?(?:and|&|\/) ?time)?|when|start(?:ed| time)?|recorded|held)(?: (?:on|at))? ?: ?/i;
const LENGTH_FIELD = /^(?:(?:meeting|session|call|recording) )?(?:duration|length) ?: ?/i;
const TITLE_FIELD = /^(?:(?:meeting|session|call) )?(?:title|subject|topic) ?: ?/i;
const FATHOM_LENGTH = /^VIEW RECORDING - ([^(:]+)/;
const LENGTH =
  /^(?:(\d\d?) ?h(?:(?:ou)?rs?)?,? ?)?(?:(\d{1,3}) ?m(?:in(?:ute)?s?)?,? ?)?(?:(\d\d?) ?s(?:ec(?:ond)?s?)?)?$/i;
const CLOCK_LENGTH = /^(\d\d?):(\d\d):(\d\d)$/;
/** Below one of these, a date belongs to a tool's summary or to a task. */
const END_OF_HEADER =
  /-->|^(?:(?:meeting|ai|quick) )?(?:summary|action items|next steps|to.?dos?|(?:key )?takeaways)\b/i;
const ABOUT_ANOTHER_DAY =
  /\b(?:due|deadline|by|until|before|since|from|for|next|last|previous|exam|interview|exported|generated|downloaded|printed)\b/i;
const ENDS_A_SENTENCE = /(?<![ap]\.m)[.?!]["”)]?$/i;

/** Reads the lines above the first speech, so that a date that someone says is never taken for the meeting's. */
export function readHeader(input: Uint8Array | string, turns: readonly Turn[], at: Now): Header {
  const lines = linesAboveSpeech(toText(input), turns);
  const valuesOf = (field: RegExp): string[] =>
    lines.filter((line) => field.test(line)).map((line) => line.replace(field, ""));
  // Notes have no speakers to end the header, so only their first line can be a title.
  const untagged = turns.some(({ speaker }) => speaker !== null) ? lines : lines.slice(0, 1);
  const titles = [...valuesOf(TITLE_FIELD), ...untagged.filter(readsAsTitle)];
  const dates = [
    ...valuesOf(DATE_FIELD).map((text) => readingsOf(text, at)),
    ...titles.map((t) => datesInTitle(t, at)),
  ];
  const lengths = [
    ...valuesOf(LENGTH_FIELD).map((text) => minutesIn(CLOCK_LENGTH.exec(text) ?? LENGTH.exec(text))),
    ...untagged.map((line) => minutesIn(LENGTH.exec(FATHOM_LENGTH.exec(line)?.[1]?.trim() ?? line))),
  ];
  return { readings: clearest(dates), minutes: lengths.find(Boolean), title: titles[0] };
}

/** `name` may include the folders that the file is in, as Zoom dates the folder and not the file. No other folder counts. */
export function datesInFileName(name: string, at: Now): When[] {
  const [file = "", ...folders] = name
    .replace(/\.[a-z]\w{1,4}$/i, "")
    .split(/[/\\]/)
    .reverse();
  const parts = [file, ...folders.filter((folder) => ZOOM_FOLDER.test(folder))];
  return clearest(parts.map((part) => datesInTitle(part, at)));
}

/** The first date with one meaning, if it agrees with any earlier one that has two. */
function clearest(dates: When[][]): When[] {
  const [first = [], ...rest] = dates.filter((readings) => readings.length > 0);
  const agrees = (readings: When[]): boolean =>
    readings.length === 1 && first.some((w) => w.date === readings[0]?.date);
  return (first.length > 1 && rest.find(agrees)) || first;
}

function linesAboveSpeech(text: string, turns: readonly Turn[]): string[] {
  if (/^\s*(?:\{|\[\s*\{)/.test(text.slice(0, 100))) return [];
  const spoken = turns
    .filter(({ speaker, start }) => speaker !== null || start !== undefined)
    .slice(0, MAX_HEADER_LINES);
  const isSpeech = (line: string): boolean =>
    spoken.some(
      ({ speaker, text }) =>
        line.includes(`${speaker}:`) ||
        (text.length > 8 && line.includes(text.slice(0, 40))) ||
        (line.length > 8 && text.startsWith(line)),
    );
  const isField = (line: string): boolean => [DATE_FIELD, LENGTH_FIELD, TITLE_FIELD].some((field) => field.test(line));
  const lines = text
    .slice(0, 10_000)
    .split("\n")
    .map((line) => collapseSpace(line.replace(/^\s*#+ |\*\*/g, "")))
    .filter(Boolean)
    .slice(0, MAX_HEADER_LINES);
  const end = lines.findIndex((line) => END_OF_HEADER.test(line) || (!isField(line) && isSpeech(line)));
  return lines.slice(0, end < 0 ? undefined : end).filter((line) => line.length <= MAX_LINE_LENGTH);
}

const readsAsTitle = (line: string): boolean =>
  !ENDS_A_SENTENCE.test(line) && !/^(?:[-*•] |WEBVTT|\D{1,30}: )/.test(line) && line.split(" ").length <= 16;

function datesInTitle(title: string, at: Now): When[] {
  const text = title
    .replace(/GMT(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)\d\d/, " $1-$2-$3 $4:$5 UTC ")
    .replace(/(?<!\d)(20\d\d)(\d\d)(\d\d)[_-](\d\d)(\d\d)\d\d(UTC)?(?!\d)/, " $1-$2-$3 $4:$5 $6 ")
    .replace(/(?<!\d)(20\d\d)_(\d\d)_(\d\d)(?:[ _](\d\d)_(\d\d))?/, (_, year, month, day, hour, minute) =>
      [`${year}-${month}-${day}`, ...(hour ? [`${hour}:${minute}`] : [])].join(" "),
    )
    .replaceAll("_", " ");
  const today = whenAt(at.now, at.timeZone).date;
  const match = matchDay(text, today, true);
  if (
    !match ||
    ABOUT_ANOTHER_DAY.test(
      text
        .slice(0, match.from)
        .split(/ [-–|] /)
        .at(-1) ?? "",
    )
  )
    return [];
  // Among other words, "3/4" may be a count and "3.12.10" a version.
  const isDoubtful = /^\d\d?(?:\/\d\d?|\.\d\d?\.\d\d)$/.test(text.slice(match.from, match.to));
  if (isDoubtful && match.from > 0) return [];
  return readingsOf(text, at).filter(({ date }) => daysBetween(date, today) <= OLDEST_TITLE_DAYS);
}

/** A meeting that has a transcript is over, so a day that is still to come is no reading. */
function readingsOf(text: string, { now, timeZone }: Now): When[] {
  const today = whenAt(now, timeZone).date;
  const match = matchDay(text, today, true);
  if (!match) return [];
  const clock = matchTime(startOfRange(text.slice(match.to)));
  return match.days.map((date) => inMentorsZone(date, clock, timeZone) ?? { date }).filter(({ date }) => date <= today);
}

function minutesIn(match: RegExpExecArray | null): number | undefined {
  const [, hours = 0, minutes = 0, seconds = 0] = match ?? [];
  const total = Math.round(Number(hours) * 60 + Number(minutes) + Number(seconds) / 60);
  return total >= SHORTEST && total <= LONGEST ? total : undefined;
}
