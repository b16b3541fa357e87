import type { Turn } from "../../types.ts";
import { secondsOf } from "./times.ts";

// JSON and CSV exports: a list of records, each with some name for the words, the speaker and the start.

export type Fields = Record<string, unknown>;

export const TEXT = ["text", "sentence", "transcript", "utterance", "speech", "content", "dialogue", "words"];
export const SPEAKER = [
  "speakername",
  "speakerdisplayname",
  "speaker",
  "speakerlabel",
  "participant",
  "name",
  "speakerid",
  "role",
];
export const START = ["start", "starttime", "startoffset", "startms", "timestamp", "time", "offsets", "ts"];

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);
export const keyOf = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");

export function pick(record: Fields, names: readonly string[]): unknown {
  let best = names.length;
  let found: unknown;
  for (const [key, value] of Object.entries(record)) {
    const rank = names.indexOf(keyOf(key));
    if (rank >= 0 && rank < best && value !== null && value !== "") [best, found] = [rank, value];
  }
  return found;
}

export function textOf(record: Fields): string | undefined {
  const text = pick(record, TEXT) ?? record.elements ?? record.text;
  if (!Array.isArray(text)) return typeof text === "string" || typeof text === "number" ? String(text) : undefined;
  const words = text.map((word) => (isFields(word) ? (word.text ?? word.word ?? word.value) : word));
  return words.filter((word) => typeof word === "string").join(record.elements ? "" : " ");
}

function speakerOf(record: Fields): string | null {
  const field = pick(record, SPEAKER);
  const speaker = isFields(field) ? pick(field, ["name", "displayname", "id"]) : field;
  if (typeof speaker !== "string" && typeof speaker !== "number") return null;
  return /^(?:\d{1,3}|[A-Z])$/.test(String(speaker)) ? `Speaker ${speaker}` : String(speaker);
}

function startOf(record: Fields): number | undefined {
  const field = pick(record, START);
  const start = Array.isArray(field) ? field[0] : isFields(field) ? field.from : field;
  if (typeof start === "number") return start >= 0 && start < 1e9 ? start : undefined;
  if (typeof start !== "string" || !/^\d{1,9}(?::\d\d){0,2}(?:[.,]\d{1,9})?s?$/.test(start)) return undefined;
  return secondsOf(start);
}

export function toPieces(records: readonly Fields[]): Turn[] {
  const pieces = records.map((each) => ({ speaker: speakerOf(each), text: textOf(each) ?? "", start: startOf(each) }));
  // Some tools count in milliseconds. Nobody takes five seconds for each character.
  const characters = pieces.reduce((sum, piece) => sum + piece.text.length, 0);
  const inMilliseconds =
    (pieces.at(-1)?.start ?? 0) > Math.max(1000, characters * 5) &&
    records.every((each) =>
      /^\d*$/.test(String(typeof pick(each, START) === "object" ? "" : (pick(each, START) ?? ""))),
    );
  if (inMilliseconds) for (const piece of pieces) piece.start &&= piece.start / 1000;
  return pieces;
}
