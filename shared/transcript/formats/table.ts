import type { Reading } from "../types.ts";
import { sortLooseLines } from "./common/boilerplate.ts";
import { MAX_LINES, toLines, tooManyLines } from "./common/lines.ts";
import { type Fields, keyOf, SPEAKER, START, TEXT, toPieces } from "./common/segments.ts";

const MAX_TITLE_ROWS = 3;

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
