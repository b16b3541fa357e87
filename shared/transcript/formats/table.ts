import type { ParsedTranscript } from "../types.ts";
import { filterUnattributed } from "./common/boilerplate.ts";
import { MAX_LINES, toLines, tooManyLines } from "./common/lines.ts";
import { type Fields, keyOf, SPEAKER_KEYS, START_KEYS, TEXT_KEYS, toPieces } from "./common/segments.ts";

const MAX_TITLE_ROWS = 3;

/** CSV, TSV or a Markdown table, whose first row names a column of words and one of speakers or times. */
export function readTable(text: string, maxRows: number): ParsedTranscript | undefined {
  const top = Array.from(text.slice(0, 2000).matchAll(/^[^\p{L}\n]*\p{L}.*$/gmu)).slice(0, MAX_TITLE_ROWS + 1);
  for (const { 0: header, index } of top) {
    const separator = ["\t", "|", ";", ","].find((each) => header.includes(each)) ?? ",";
    const columns = header.split(separator).map(keyOf);
    const has = (names: readonly string[]): boolean => columns.some((column) => names.includes(column));
    if (!has(TEXT_KEYS) || !(has(SPEAKER_KEYS) || has(START_KEYS)) || isSentence(header, separator)) continue;
    const width = columns.findLastIndex(Boolean) + 1;
    const textAt = columns.findIndex((column) => TEXT_KEYS.includes(column));
    const rows = rowsOf(text.slice(index + header.length + 1), separator, maxRows);
    if (rows.filter((cells) => cells.length < width).length * 2 > rows.length) return undefined;
    const segments = rows.map((cells): Fields => {
      if (cells.length <= textAt) return { text: cells.join(separator) };
      // Words that hold the separator, and were not quoted, spill into extra cells.
      const words = cells.splice(textAt, Math.max(1, cells.length - columns.length + 1)).join(separator);
      return Object.fromEntries(cells.toSpliced(textAt, 0, words).map((cell, at) => [columns[at], cell.trim()]));
    });
    const above = filterUnattributed(toLines(text.slice(0, index)), true).kept.map(({ text }) => ({
      speaker: null,
      text,
    }));
    return { format: "table", pieces: [...above, ...toPieces(segments)], warnings: [] };
  }
  return undefined;
}

/** Tells a header row from a sentence that lists column names, such as "Just id, name, text, and label". */
function isSentence(header: string, separator: string): boolean {
  if (!",;".includes(separator) || !header.includes(`${separator} `)) return false;
  const cells = header.split(separator);
  const known = cells.filter((cell) =>
    [...TEXT_KEYS, ...SPEAKER_KEYS, ...START_KEYS, "end", "endtime"].includes(keyOf(cell)),
  );
  return /: |[.?!]\s*$/.test(header) || known.length * 4 < cells.length * 3;
}

/** Not csv-parse: exports leave quotation marks in speech unescaped, and it then joins rows or refuses the file. */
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
    const isDivider = row.every((cell) => /^[\s:-]*$/.test(cell));
    if (!isDivider && rows.push(row) > maxRows) throw tooManyLines(maxRows);
    row = [];
  }
  return rows;
}
