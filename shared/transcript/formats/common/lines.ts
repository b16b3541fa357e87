import type { AppError } from "../../../base/errors.ts";
import { tooLarge } from "../../messages.ts";

/** A trimmed line that is not blank. `gap`: a blank line or the top is above it. */
export type Line = { text: string; gap: boolean; marked?: "heading" | "bold" };

/** Longer lines are speech. Matching layouts only against short lines keeps the work linear. */
export const SHORT_LINE = 160;

/** Bounds memory. No transcript that fits a run comes near it. */
export const MAX_LINES = 300_000;
export const tooManyLines = (limit: number = MAX_LINES): AppError =>
  tooLarge(`The file has over ${limit.toLocaleString("en-US")} lines`);

export function toLines(text: string): Line[] {
  const lines: Line[] = [];
  let gap = true;
  for (let from = 0; from < text.length; ) {
    const found = text.indexOf("\n", from);
    const end = found < 0 ? text.length : found;
    const line = text.slice(from, end).trim();
    if (line && lines.push({ text: line, gap }) > MAX_LINES) throw tooManyLines();
    gap = !line;
    from = end + 1;
  }
  return lines;
}
