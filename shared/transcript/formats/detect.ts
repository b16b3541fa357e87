import { withPlainLineEnds } from "../../base/decode.ts";
import { withoutInvisibles } from "../clean-text.ts";
import type { ParsedTranscript } from "../types.ts";
import { readCaptions } from "./captions/captions.ts";
import { toLines, tooManyLines } from "./common/lines.ts";
import { withSpaceAfterLabels } from "./common/tight-labels.ts";
import { readJson } from "./json/json.ts";
import { readTable } from "./table.ts";
import { readText } from "./text/text.ts";

/**
 * Tries each format's reader, from the easiest to recognise to the hardest. A reader returns undefined for text that is
 * not in its format. `readText` accepts anything, so a new reader goes before it.
 */
export function readAnyFormat(source: string, maxLines: number): ParsedTranscript {
  const text = withoutCodeFence(withoutInvisibles(source));
  const structured = readJson(text) ?? readTable(text, maxLines);
  if (typeof structured === "object") return structured;
  // A string is a transcript that the JSON only wrapped.
  const body = structured === undefined ? text : withoutInvisibles(withPlainLineEnds(structured));
  const lines = withSpaceAfterLabels(toLines(body));
  const captions = readCaptions(lines);
  if (!captions && lines.length > maxLines) throw tooManyLines(maxLines);
  return captions ?? readText(lines);
}

/** A file copied out of a chat or a wiki comes inside a code fence. */
function withoutCodeFence(text: string): string {
  const body = text.trim();
  const opening = /^```\w*\n/.exec(body)?.[0];
  return opening && body.endsWith("\n```") ? body.slice(opening.length, -3) : text;
}
