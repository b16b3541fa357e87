import { withPlainLineEnds } from "../../base/decode.ts";
import { visible } from "../clean-text.ts";
import type { Reading } from "../types.ts";
import { readCues } from "./captions/captions.ts";
import { toLines, tooManyLines } from "./common/lines.ts";
import { readJson } from "./json.ts";
import { readTable } from "./table.ts";
import { readText } from "./text/text.ts";

export function readAnyFormat(source: string, maxLines: number): Reading {
  const text = withoutFence(visible(source));
  const records = readJson(text) ?? readTable(text, maxLines);
  if (typeof records === "object") return records;
  const lines = toLines(records === undefined ? text : visible(withPlainLineEnds(records)));
  const cues = readCues(lines);
  if (!cues && lines.length > maxLines) throw tooManyLines(maxLines);
  return cues ?? readText(lines);
}

/** A file copied out of a chat or a wiki comes inside a code fence. */
function withoutFence(text: string): string {
  const body = text.trim();
  const opening = /^```\w*\n/.exec(body)?.[0];
  return opening && body.endsWith("\n```") ? body.slice(opening.length, -3) : text;
}
