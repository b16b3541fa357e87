import { MAX_LINES, toLines, tooManyLines } from "../lines.ts";
import { type Reading, unsupported } from "../reading.ts";
import { secondsOf } from "../times.ts";
import type { Turn } from "../types.ts";
import { sortLooseLines } from "./boilerplate.ts";

// JSON and CSV exports: a list of records, each with some name for the words, the speaker and the start.

type Fields = Record<string, unknown>;

const TEXT = ["text", "sentence", "transcript", "utterance", "speech", "content", "dialogue", "words"];
const SPEAKER = [
  "speakername",
  "speakerdisplayname",
  "speaker",
  "speakerlabel",
  "participant",
  "name",
  "speakerid",
  "role",
];
const START = ["start", "starttime", "startoffset", "startms", "timestamp", "time", "offsets", "ts"];
const LISTS = ["utterances", "segments", "turns", "sentences", "entries", "transcript", "transcription", "chunks"];

const MAX_TITLE_ROWS = 3;

const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const keyOf = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");

function pick(record: Fields, names: readonly string[]): unknown {
  let best = names.length;
  let found: unknown;
  for (const [key, value] of Object.entries(record)) {
    const rank = names.indexOf(keyOf(key));
    if (rank >= 0 && rank < best && value !== null && value !== "") [best, found] = [rank, value];
  }
  return found;
}

/** A reading, or the transcript as text where the JSON only wraps it. Undefined if this is not JSON. */
export function readJson(source: string): Reading | string | undefined {
  const text = source.replace(/^\s*(?:\/\/.*\n){1,5}/, "");
  if (!/^\s*(?:\{\s*["}]|\[\s*(?:\{|\]\s*$|"[^"\n]*"\s*[,\]]))/.test(text.slice(0, 1000))) return undefined;
  const isJsonLines = /^\{.*\} ?\n+\{/.test(text.trimStart());
  const root = parse(mended(isJsonLines ? `[${text.trim().replace(/\n\s*/g, ",")}]` : text));
  if (root === undefined) throw unsupported("JSON that is damaged or cut short", "Export the transcript again.");
  const records = findRecords(root, 0);
  if (records?.length) return { format: "json", pieces: toPieces(records), warnings: [] };
  const whole = isFields(root) ? pick(root, ["text", "transcript"]) : undefined;
  if (typeof whole === "string") return whole;
  if (records) return { format: "json", pieces: [], warnings: [] };
  throw unsupported("JSON, but without a list of segments that have text");
}

/** Python writes NaN for a word that it could not time, and a hand edit leaves a trailing comma. */
function mended(json: string): string {
  if (!/NaN|Infinity|,\s*[}\]]/.test(json)) return json;
  const stringOrFault = /("[^"\\]*(?:\\.[^"\\]*)*"?)|-?Infinity|NaN|,(?=\s*[}\]])/g;
  return json.replace(stringOrFault, (found, text?: string) => text ?? (found === "," ? "" : "null"));
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The lists that hold speech are tried first, so that a tool's chapters or summary are not taken for it. */
function findRecords(value: unknown, depth: number): Fields[] | undefined {
  if (Array.isArray(value)) {
    const records = value.filter(isFields);
    return value.length === 0 || records.some((record) => textOf(record) !== undefined) ? records : undefined;
  }
  if (!isFields(value) || depth > 3) return undefined;
  let empty: Fields[] | undefined;
  for (const name of [...LISTS, "monologues", "results", "result", "data"]) {
    const records = findRecords(pick(value, [name]), depth + 1);
    if (records?.length) return records;
    empty ??= records;
  }
  return empty;
}

function textOf(record: Fields): string | undefined {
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

function toPieces(records: readonly Fields[]): Turn[] {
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

/** CSV, TSV or a Markdown table, whose first row names a column of words and one of speakers or times. */
export function readTable(text: string, maxRows: number): Reading | undefined {
  const top = Array.from(text.slice(0, 2000).matchAll(/^[^\p{L}\n]*\p{L}.*$/gmu)).slice(0, MAX_TITLE_ROWS + 1);
  for (const { 0: header, index } of top) {
    const separator = ["\t", "|", ";", ","].find((each) => header.includes(each)) ?? ",";
    const columns = header.split(separator).map(keyOf);
    const has = (names: readonly string[]): boolean => columns.some((column) => names.includes(column));
    if (!has(TEXT) || !(has(SPEAKER) || has(START)) || isSpoken(header, separator)) continue;
    const width = columns.findLastIndex(Boolean) + 1;
    const textAt = columns.findIndex((column) => TEXT.includes(column));
    const rows = rowsOf(text.slice(index + header.length + 1), separator, maxRows);
    if (rows.filter((cells) => cells.length < width).length * 2 > rows.length) return undefined;
    const records = rows.map((cells): Fields => {
      if (cells.length <= textAt) return { text: cells.join(separator) };
      // Words that hold the separator, and were not quoted, spill into extra cells.
      const words = cells.splice(textAt, Math.max(1, cells.length - columns.length + 1)).join(separator);
      return Object.fromEntries(cells.toSpliced(textAt, 0, words).map((cell, at) => [columns[at], cell.trim()]));
    });
    const above = sortLooseLines(toLines(text.slice(0, index)), true).kept.map(({ text }) => ({ speaker: null, text }));
    return { format: "table", pieces: [...above, ...toPieces(records)], warnings: [] };
  }
  return undefined;
}

/** "Just id, name, text, and label" lists columns too, but with a space after each comma and other words among them. */
function isSpoken(header: string, separator: string): boolean {
  if (!",;".includes(separator) || !header.includes(`${separator} `)) return false;
  const cells = header.split(separator);
  const known = cells.filter((cell) => [...TEXT, ...SPEAKER, ...START, "end", "endtime"].includes(keyOf(cell)));
  return /: |[.?!]\s*$/.test(header) || known.length * 4 < cells.length * 3;
}

function rowsOf(text: string, separator: string, maxRows: number): string[][] {
  const rows: string[][] = [];
  const cellEnd = new RegExp(`[${separator}\n]|$`, "g");
  let row: string[] = [];
  for (let at = 0; at < text.length; ) {
    let close = text[at] === '"' ? text.indexOf('"', at + 1) : -1;
    while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
    const isQuoted = close >= 0 && [separator, "\n", undefined].includes(text[close + 1]);
    cellEnd.lastIndex = isQuoted ? close : at;
    const end = cellEnd.exec(text)?.index ?? text.length;
    row.push(isQuoted ? text.slice(at + 1, close).replaceAll('""', '"') : text.slice(at, end));
    at = end + 1;
    if (row.length > MAX_LINES) throw tooManyLines();
    if (text[end] === separator && at < text.length) continue;
    if (text[end] === separator) row.push("");
    const isRule = row.every((cell) => /^[\s:-]*$/.test(cell));
    if (!isRule && rows.push(row) > maxRows) throw tooManyLines(maxRows);
    row = [];
  }
  return rows;
}
