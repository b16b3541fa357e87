import { unsupported } from "../messages.ts";
import type { Reading } from "../types.ts";
import { type Fields, isFields, pick, textOf, toPieces } from "./common/segments.ts";

const LISTS = ["utterances", "segments", "turns", "sentences", "entries", "transcript", "transcription", "chunks"];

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
