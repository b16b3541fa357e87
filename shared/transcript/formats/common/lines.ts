import type { AppError } from "../../../base/errors.ts";
import { tooLarge } from "../../messages.ts";

/**
 * A trimmed line that is not blank.
 * `afterBlank`: it is the first line, or follows a blank one. `formatting`: the Markdown that was removed from it.
 */
export type Line = { text: string; afterBlank: boolean; formatting?: "heading" | "bold" };

/** A longer line is taken to be speech. Matching patterns only against short lines keeps the time linear. */
export const SHORT_LINE = 160;

/** Bounds memory. No transcript that fits a run comes near it. */
export const MAX_LINES = 300_000;
export const tooManyLines = (limit: number = MAX_LINES): AppError =>
  tooLarge(`The file has over ${limit.toLocaleString("en-US")} lines`);

export function toLines(text: string): Line[] {
  const lines: Line[] = [];
  let afterBlank = true;
  for (let from = 0; from < text.length; ) {
    const found = text.indexOf("\n", from);
    const end = found < 0 ? text.length : found;
    const line = text.slice(from, end).trim();
    if (line && lines.push({ text: line, afterBlank }) > MAX_LINES) throw tooManyLines();
    afterBlank = !line;
    from = end + 1;
  }
  return lines;
}
