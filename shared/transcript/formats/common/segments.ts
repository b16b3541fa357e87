import type { Turn } from "../../types.ts";
import { secondsOf } from "./times.ts";

// Shared by JSON and tables. Both are a list of segments, and each tool has its own keys for the words, the speaker and
// the start time. The keys below are in order of preference.

export type Fields = Record<string, unknown>;

export const TEXT_KEYS = ["text", "sentence", "transcript", "utterance", "speech", "content", "dialogue", "words"];
export const SPEAKER_KEYS = [
  "speakername",
  "speakerdisplayname",
  "speaker",
  "speakerlabel",
  "participant",
  "name",
  "speakerid",
  "role",
];
export const START_KEYS = ["start", "starttime", "startoffset", "startms", "timestamp", "time", "offsets", "ts"];
const END_KEYS = ["end", "endtime", "endoffset"];

export const isObject = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);
export const keyOf = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");

export function pick(segment: Fields, names: readonly string[]): unknown {
  let best = names.length;
  let found: unknown;
  for (const [key, value] of Object.entries(segment)) {
    const rank = names.indexOf(keyOf(key));
    if (rank >= 0 && rank < best && value !== null && value !== "") [best, found] = [rank, value];
  }
  return found;
}

export function textOf(segment: Fields): string | undefined {
  const text = pick(segment, TEXT_KEYS) ?? segment.elements ?? segment.text;
  if (!Array.isArray(text)) return typeof text === "string" || typeof text === "number" ? String(text) : undefined;
  const words = text.map((word) => (isObject(word) ? (word.text ?? word.word ?? word.value) : word));
  return words.filter((word) => typeof word === "string").join(segment.elements ? "" : " ");
}

function speakerOf(segment: Fields): string | null {
  const field = pick(segment, SPEAKER_KEYS);
  const speaker = isObject(field) ? pick(field, ["name", "displayname", "id"]) : field;
  if (typeof speaker !== "string" && typeof speaker !== "number") return null;
  return /^(?:\d{1,3}|[A-Z])$/.test(String(speaker)) ? `Speaker ${speaker}` : String(speaker);
}

function startOf(segment: Fields): number | undefined {
  const field = pick(segment, START_KEYS);
  const start = Array.isArray(field) ? field[0] : isObject(field) ? field.from : field;
  const seconds = typeof start === "string" ? secondsIn(start.normalize("NFKC").trim()) : start;
  return typeof seconds === "number" && seconds >= 0 && seconds < 1e9 ? seconds : undefined;
}

/** Reads a clock time, or a number as a spreadsheet may have saved it: `1,200.5`, `1.200,5`, `1 200` or `1.2E+03`. */
function secondsIn(time: string): number | undefined {
  if (/^\d+(?:\.\d+)?e[+-]?\d\d?$/i.test(time)) return Number(time);
  // `1,200` alone is taken for a decimal, as captions write it.
  const isGrouped = /^\d{1,3}(?:(?:[ ']\d{3})+(?:[.,]\d+)?|(?:,\d{3})+\.\d+|(?:\.\d{3})+,\d+)$/.test(time);
  const plain = isGrouped ? time.replace(/[ ']|[.,](?=.*[.,])/g, "") : time;
  return /^\d{1,9}(?::\d\d){0,2}(?:[.,]\d{1,9})?s?$/.test(plain) ? secondsOf(plain) : undefined;
}

export function toPieces(segments: readonly Fields[]): Turn[] {
  const pieces = segments.map((each) => ({ speaker: speakerOf(each), text: textOf(each) ?? "", start: startOf(each) }));
  if (countsInMilliseconds(segments, pieces)) for (const piece of pieces) piece.start &&= piece.start / 1000;
  return pieces;
}

/** Some tools count in milliseconds. Read as seconds, their times would make the speech impossibly slow. */
function countsInMilliseconds(segments: readonly Fields[], pieces: readonly Turn[]): boolean {
  const [first = {}] = segments;
  const start = pick(first, START_KEYS);
  if (start !== undefined && start === pick(first, ["startms"]) && pick(first, ["start", "starttime"]) === undefined)
    return true;
  const characters = pieces.reduce((sum, piece) => sum + piece.text.length, 0);
  const speaking = segments.reduce(
    (sum, each) => sum + (Number(pick(each, END_KEYS)) - Number(pick(each, START_KEYS)) || 0),
    0,
  );
  const isWhole = (time: unknown): boolean => typeof time === "object" || /^\d*$/.test(String(time ?? ""));
  const areWhole = segments.every((each) => isWhole(pick(each, START_KEYS)));
  // A character takes about 70 ms to say. How long the segments last is the better sign, as pauses do not count in it.
  if (speaking > 0) return speaking > (areWhole ? Math.max(100, characters * 5) : Math.max(1000, characters * 20));
  return areWhole && (pieces.at(-1)?.start ?? 0) > Math.max(1000, characters * 5);
}
