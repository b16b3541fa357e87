import { CsvError, parse } from "csv-parse/sync";
import { decodeText } from "../../base/decode.ts";
import { AppError } from "../../base/errors.ts";
import { collapseSpace, withoutControls } from "../../base/text.ts";
import { isZip } from "../../transcript/bytes/unsupported-files.ts";
import { MAX_UPLOAD_BYTES, MAX_UPLOAD_MB } from "../../transcript/upload-limit.ts";
import { fieldsIn, hasName } from "./columns.ts";
import { badLine, quote } from "./errors.ts";

// From a file's bytes to its header and the rows below it.

/** `line` is the line of the file on which the row starts. */
export type Row = { line: number; cells: string[] };
export type Table = { header: Row; rows: Row[] };

const SEPARATORS = [",", ";", "\t", "|"];
const MAX_ROWS_ABOVE_HEADER = 50;
const MAX_ROWS = 10_000;
const MAX_ROW_LENGTH = 100_000;

export const filledCells = ({ cells }: Row): string[] => cells.filter(Boolean);

export function rosterText(bytes: Uint8Array): string {
  const refuse = (seemsToBe: string): AppError =>
    new AppError(
      "unsupported_format",
      `This seems to be ${seemsToBe}. Save or download the roster as CSV (UTF-8), and import that file.`,
    );
  const start = Buffer.from(bytes.subarray(0, 8)).toString("latin1");
  if (isZip(bytes)) throw refuse("a workbook (.xlsx, .ods or .numbers) or a zip file");
  if (start.startsWith("\xd0\xcf\x11\xe0")) throw refuse("an old or password-protected workbook (.xls)");
  if (start.startsWith("%PDF-")) throw refuse("a PDF");
  if (bytes.length > MAX_UPLOAD_BYTES) throw tooLarge(`is over ${MAX_UPLOAD_MB} MB`);
  const text = decodeText(bytes);
  const head = text.slice(0, 4096).trimStart();
  if (/^(?:<[?!a-z]|\{\\rtf|[[{]\s*[{"])/i.test(head)) throw refuse("a web page, XML, JSON or rich text");
  const controls = head.replace(/\0+/g, "").match(/[^\P{Cc}\s]/gu)?.length ?? 0;
  if (controls > 4 && controls * 20 > head.length) throw refuse("a binary file, not text");
  return text;
}

const tooLarge = (what: string): AppError =>
  new AppError("too_large", `The roster ${what}. Split it, and import each part.`);

export function readTable(text: string): Table {
  // Excel's first line, `sep=;`, may name any character.
  const stated = /^"?sep=(.)/i.exec(text)?.[1]?.replace('"', "");
  const tops = [...new Set([stated || ",", ...SEPARATORS])].map((separator) => {
    const { rows, brokenAt } = parseRows(text, separator, MAX_ROWS_ABOVE_HEADER + 1);
    return { separator, rows, brokenAt, header: headerIn(rows) };
  });
  const [best] = tops.toSorted((a, b) => scoreOf(b.header) - scoreOf(a.header));
  if (!best?.header)
    throw best?.brokenAt ? unclosedQuote(best.brokenAt) : noNameColumn(tops.flatMap(({ rows }) => rows));
  const { header, separator } = best;

  const { rows, brokenAt } = parseRows(text, separator, MAX_ROWS + 1);
  if (brokenAt) throw unclosedQuote(brokenAt);
  if (rows.length > MAX_ROWS) throw tooLarge(`has over ${MAX_ROWS} rows`);
  return { header, rows: rows.filter(({ line }) => line > header.line) };
}

/** The rows that are not empty, as far as they can be read. `brokenAt` is the line of the first that cannot. */
function parseRows(text: string, delimiter: string, limit: number): { rows: Row[]; brokenAt?: number } {
  const rows: Row[] = [];
  let line = 1;
  let brokenAt: number | undefined;
  try {
    parse(text, {
      delimiter,
      record_delimiter: "\n",
      ltrim: true,
      relax_quotes: true,
      relax_column_count: true,
      max_record_size: MAX_ROW_LENGTH,
      to: limit,
      on_record(cells: string[], { lines }) {
        // A quote that was left open runs on to the next quote, and would hide the rows between them.
        if (cells.some((cell) => swallowsRows(cell, delimiter, rows.at(-1)))) brokenAt ??= line;
        const row = { line, cells: cells.map(cleanCell) };
        line = lines + 1;
        if (filledCells(row).length === 0) return null;
        rows.push(row);
        return cells;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    brokenAt ??= line;
  }
  return { rows, brokenAt };
}

/** The parser keeps a cell's opening quote when the quote that ends it is in the middle of other text. */
function swallowsRows(cell: string, delimiter: string, rowAbove: Row | undefined): boolean {
  if (!cell.startsWith('"') || !cell.includes("\n")) return false;
  return cell.split(delimiter).length >= (rowAbove?.cells.length ?? 0);
}

/** Quotes are still there if a space followed them, or in `="0123"`, by which an export stops Excel changing a value. */
const cleanCell = (cell: string): string =>
  withoutControls(cell.normalize("NFC"))
    .replace(/[\u200b\u200e\u200f\u2060]/g, "")
    .trim()
    .replace(/^=?"([^"]*)"$/, "$1");

const scoreOf = (row: Row | undefined): number => (row ? fieldsIn(row.cells).size : 0);

/** The first of the rows that name the most known columns, one of which must be the name. */
function headerIn(rows: readonly Row[]): Row | undefined {
  // A title such as "Students" is also a heading for names.
  const isTitle = (row: Row, below: Row | undefined): boolean =>
    filledCells(row).length === 1 && below !== undefined && hasName(below.cells);
  // Below a header with no name column, a value such as "Student" must not pass for the header.
  const most = Math.max(...rows.map(scoreOf));
  return rows
    .filter((row, at) => hasName(row.cells) && !isTitle(row, rows[at + 1]))
    .sort((a, b) => scoreOf(b) - scoreOf(a))
    .find((row) => 2 * scoreOf(row) >= most);
}

const unclosedQuote = (line: number): AppError =>
  badLine(line, 'opens a quotation mark (") that is not closed. Close it or remove it.');

function noNameColumn(rows: readonly Row[]): AppError {
  const [likeliest] = rows.toSorted((a, b) => scoreOf(b) - scoreOf(a) || filledCells(b).length - filledCells(a).length);
  if (!likeliest)
    return new AppError(
      "invalid_request",
      'The roster is empty. It needs a "Name" column, and a row for each student.',
    );
  const cells = filledCells(likeliest).map((cell) => quote(collapseSpace(cell)));
  const found = cells.slice(0, 6).join(", ") + (cells.length > 6 ? ` and ${cells.length - 6} more` : "");
  return new AppError(
    "invalid_request",
    `The roster has no name column: line ${likeliest.line} has ${found}. Put the heading "Name" above the students' names.`,
  );
}
