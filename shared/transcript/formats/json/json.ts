import { unsupported } from "../../messages.ts";
import type { ParsedTranscript } from "../../types.ts";
import { type Fields, isObject, pick, textOf, toPieces } from "../common/segments.ts";
import { areWords, gatherWords, segmentsFromWords, withChannelsApart } from "./speech-services.ts";

const LIST_KEYS = ["utterances", "segments", "turns", "sentences", "entries", "transcript", "transcription", "chunks"];

/** Reads a JSON or JSON Lines export. If it holds the transcript as one string, returns that. Undefined if not JSON. */
export function readJson(source: string): ParsedTranscript | string | undefined {
  const text = source.replace(/^\s*(?:\/\/.*\n){1,5}/, "");
  if (!/^\s*(?:\{\s*["}]|\[\s*(?:\{|\]\s*$|"[^"\n]*"\s*[,\]]))/.test(text.slice(0, 1000))) return undefined;
  const isJsonLines = /^\{.*\} ?\n+\{/.test(text.trimStart());
  const root = parse(withSyntaxFixed(isJsonLines ? `[${text.trim().replace(/\n\s*/g, ",")}]` : text));
  if (root === undefined) throw unsupported("JSON that is damaged or cut short", "Export the transcript again.");
  const listed = findSegments(root, 0);
  const segments = listed?.length
    ? withChannelsApart(areWords(listed) ? gatherWords(listed) : listed)
    : (segmentsFromWords(root) ?? listed);
  if (segments?.length) return { format: "json", pieces: toPieces(segments), warnings: [] };
  const whole = isObject(root) ? pick(root, ["text", "transcript"]) : undefined;
  if (typeof whole === "string") return whole;
  if (segments || isSilentRecording(root)) return { format: "json", pieces: [], warnings: [] };
  throw unsupported("JSON, but without a list of segments that have text");
}

/** A speech service's result, which lists no words. */
const isSilentRecording = (root: unknown): boolean =>
  isObject(root) && isObject(root.results) && Array.isArray(root.results.items ?? root.results.channels);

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
    return value.length === 0 || segments.some((segment) => (textOf(segment) ?? segment.word) !== undefined)
      ? segments
      : undefined;
  }
  if (!isObject(value) || depth > 3) return undefined;
  let empty: Fields[] | undefined;
  for (const name of [...LIST_KEYS, "monologues", "audiosegments", "results", "result", "data"]) {
    const segments = findSegments(pick(value, [name]), depth + 1);
    if (segments?.length) return segments;
    empty ??= segments;
  }
  return empty;
}
