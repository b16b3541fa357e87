import type { Now } from "../../base/dates.ts";
import { AppError, type Notice } from "../../base/errors.ts";
import { collapseSpace } from "../../base/text.ts";
import { nameKey } from "../../students/match.ts";
import { encodingWarnings } from "../../transcript/bytes/to-text.ts";
import { hasValue, type RosterRow, readRows } from "./cells.ts";
import { type Column, readColumns } from "./columns.ts";
import { badLine, quote } from "./errors.ts";
import { isAnotherHeader, isRepeatedHeader, isTotalOrNote, withWholeHeader } from "./other-rows.ts";
import { filledCells, type Row, readTable, rosterText } from "./table.ts";

export type Roster = {
  columns: Column[];
  rows: RosterRow[];
  /** Rows below the header that are not students, such as totals. */
  skipped: { line: number; text: string }[];
  warnings: Notice[];
};

/** Reads a CSV or TSV file of students. Throws for the first row that is wrong, and names its line. */
export function readRoster(bytes: Uint8Array, at: Now): Roster {
  const text = rosterText(bytes);
  const { header, rows } = withWholeHeader(readTable(text));
  const columns = readColumns(header.cells, (index) => rows.map(({ cells }) => cells[index] ?? "").filter(hasValue));

  const students: Row[] = [];
  const skipped: Roster["skipped"] = [];
  for (const row of rows) {
    const hasData = columns.some(({ field, number }) => field && hasValue(row.cells[number - 1] ?? ""));
    if (!hasData || isRepeatedHeader(row, header) || isTotalOrNote(row, columns, row === rows.at(-1))) {
      skipped.push({ line: row.line, text: collapseSpace(filledCells(row).join(", ")).slice(0, 80) });
    } else if (isAnotherHeader(row)) {
      throw badLine(row.line, "starts a second table, with other columns. Import each table from a file of its own.");
    } else if (row.cells.slice(header.cells.length).some(Boolean)) {
      throw badLine(
        row.line,
        'has more cells than the header. Put quotation marks around a value that holds the separator, as in "17,50".',
      );
    } else students.push(row);
  }
  if (students.length === 0) {
    throw new AppError(
      "invalid_request",
      `The roster has no students below its header, on line ${header.line}. Add a row for each student.`,
    );
  }
  const read = readRows(students, columns, at);
  refuseDuplicates(read);
  return { columns, rows: read, skipped, warnings: [...encodingWarnings(text), ...damagedNames(read)].slice(0, 1) };
}

export const emailKey = ({ facts }: Pick<RosterRow, "facts">): string | undefined => facts.email?.toLowerCase();

/** An email may be shared, as a parent's is, so it tells apart only students of one name. */
function refuseDuplicates(rows: readonly RosterRow[]): void {
  const byId = new Map<string, RosterRow>();
  const byName = new Map<string, RosterRow[]>();
  for (const row of rows) {
    const sameId = row.id && byId.get(row.id);
    if (sameId)
      throw badLine(row.line, `has the same student ID as line ${sameId.line}. Keep one row for each student.`);
    if (row.id) byId.set(row.id, row);
    const namesakes = byName.get(nameKey(row.name)) ?? [];
    const same = namesakes.find((other) => !areToldApart(row, other));
    if (same) {
      throw badLine(
        row.line,
        `has the same name as line ${same.line}, ${quote(row.name)}. Remove one, or give each their own email or student ID if they are two students.`,
      );
    }
    byName.set(nameKey(row.name), [...namesakes, row]);
  }
}

const areToldApart = (a: RosterRow, b: RosterRow): boolean =>
  Boolean(a.id || b.id || (emailKey(a) && emailKey(b) && emailKey(a) !== emailKey(b)));

/** What is left of a letter that Excel's plain CSV could not save, or saved in another region's encoding. */
const DAMAGED_LETTER = /\p{L}\?|\?\p{L}|[ÃÅÄ][^\p{L}\s\p{ASCII}]|\p{L}[‚ƒ„…†‡ˆ‰‹•˜™›¹³£¿¾]|\p{Ll}[ŽŠŒŸ]/u;

function damagedNames(rows: readonly RosterRow[]): Notice[] {
  const row = rows.find(({ name }) => DAMAGED_LETTER.test(name));
  if (!row) return [];
  const message = `The name on line ${row.line}, ${quote(row.name)}, looks garbled. Save the roster as CSV (UTF-8).`;
  return [{ code: "encoding_unknown", message }];
}
