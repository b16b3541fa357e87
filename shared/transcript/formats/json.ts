import { unsupported } from "../messages.ts";
import type { ParsedTranscript } from "../types.ts";
import { type Fields, isObject, pick, textOf, toPieces } from "./common/segments.ts";

const LIST_KEYS = ["utterances", "segments", "turns", "sentences", "entries", "transcript", "transcription", "chunks"];

/** Reads a JSON or JSON Lines export. If it holds the transcript as one string, returns that. Undefined if not JSON. */
export function readJson(source: string): ParsedTranscript | string | undefined {
  const text = source.replace(/^\s*(?:\/\/.*\n){1,5}/, "");
  if (!/^\s*(?:\{\s*["}]|\[\s*(?:\{|\]\s*$|"[^"\n]*"\s*[,\]]))/.test(text.slice(0, 1000))) return undefined;
  const isJsonLines = /^\{.*\} ?\n+\{/.test(text.trimStart());
  const root = parse(withSyntaxFixed(isJsonLines ? `[${text.trim().replace(/\n\s*/g, ",")}]` : text));
  if (root === undefined) throw unsupported("JSON that is damaged or cut short", "Export the transcript again.");
  const segments = findSegments(root, 0);
  if (segments?.length) return { format: "json", pieces: toPieces(segments), warnings: [] };
  const whole = isObject(root) ? pick(root, ["text", "transcript"]) : undefined;
  if (typeof whole === "string") return whole;
  if (segments) return { format: "json", pieces: [], warnings: [] };
  throw unsupported("JSON, but without a list of segments that have text");
}

/** Fixes two common mistakes: the NaN that Python writes for a word with no time, and a trailing comma. */
function withSyntaxFixed(json: string): string {
  if (!/NaN|Infinity|,\s*[}\]]/.test(json)) return json;
  const stringOrMistake = /("[^"\\]*(?:\\.[^"\\]*)*"?)|-?Infinity|NaN|,(?=\s*[}\]])/g;
  return json.replace(stringOrMistake, (found, text?: string) => text ?? (found === "," ? "" : "null"));
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Looks only under keys that usually hold speech, so that a tool's chapters or summary are not mistaken for it. */
function findSegments(value: unknown, depth: number): Fields[] | undefined {
  if (Array.isArray(value)) {
    const segments = value.filter(isObject);
    return value.length === 0 || segments.some((segment) => textOf(segment) !== undefined) ? segments : undefined;
  }
  if (!isObject(value) || depth > 3) return undefined;
  let empty: Fields[] | undefined;
  for (const name of [...LIST_KEYS, "monologues", "results", "result", "data"]) {
    const segments = findSegments(pick(value, [name]), depth + 1);
    if (segments?.length) return segments;
    empty ??= segments;
  }
  return empty;
}
