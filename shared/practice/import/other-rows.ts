import { fold } from "../../base/text.ts";
import { isSentenceCase, labelKind, looksLikeName } from "../../transcript/names/labels.ts";
import { hasValue } from "./cells.ts";
import { type Column, fieldOf, fieldsIn, hasName } from "./columns.ts";
import { filledCells, type Row, type Table } from "./table.ts";

// The rows of a sheet that are not students: more of the header, totals, notes and the headings of groups.

const TOTAL =
  /^(?:(?:grand|sub) ?)?(?:totals?|totale|totaal|sum|summe|gesamt|average|count)(?: (?:\d+|of|for|per|students?|clients?|active|hours|minutes|fees|income|weekly|monthly)\b.*)?$/;
const NOTE = /^(?:[*†‡#(¹²³`]|\/\/|\d)|:(?:\s|$)/u;
const NOTE_WORD =
  /\b(?:students|clients|mentees|learners|pupils|group|cohort|exported|generated|updated|printed|confidential|page \d+)\b|^(?:active|paused|finished|inactive|waiting list|notes?)$/;

/** Joins a second row of headings or of units to the first. It has no name in it, and nothing like a student's data. */
export function withWholeHeader({ header, rows }: Table): Table {
  const [below, ...rest] = rows;
  if (!below) return { header, rows };
  const isUnit = (cell: string): boolean =>
    /^[([].*[)\]]$|^(?:\p{Sc}|[A-Z]{3})(?:\/\w+)?$|^(?:h|hrs?|hours|mins?|minutes|per \w+|[dmy/.-]+)$/iu.test(cell);
  const isHeading = (cell: string, at: number): boolean =>
    !hasValue(cell) ||
    (hasName([header.cells[at] ?? ""]) ? /^[([]/.test(cell) || hasName([cell]) : isUnit(cell) || !!fieldOf(cell));
  if (!below.cells.every(isHeading) || fold(below.cells.join()) === fold(header.cells.join())) return { header, rows };
  const cells = Array.from({ length: Math.max(header.cells.length, below.cells.length) }, (_, at) => {
    const [top = "", cell = ""] = [header.cells[at], below.cells[at]];
    if (!hasValue(cell)) return top;
    return top && isUnit(cell) ? `${top} (${cell.replace(/^[([]|[)\]]$/g, "")})` : cell;
  });
  return { header: { line: header.line, cells }, rows: rest };
}

export const isRepeatedHeader = (row: Row, header: Row): boolean =>
  filledCells(row).every((cell) => fieldOf(cell) || header.cells.includes(cell)) &&
  row.cells.every((cell, at) => fieldOf(cell) === fieldOf(header.cells[at] ?? ""));

export const isAnotherHeader = ({ cells }: Row): boolean =>
  hasName(cells) && fieldsIn(cells).size * 2 > cells.filter(Boolean).length && fieldsIn(cells).size > 1;

/** A row with an email address is never taken for one of these. */
export function isTotalOrNote(row: Row, columns: readonly Column[], isLast: boolean): boolean {
  const filled = filledCells(row).filter(hasValue);
  const [first = ""] = filled;
  if (filled.some((cell) => /^\S+@\S+$/.test(cell))) return false;
  const names = columns.flatMap(({ field, number }) =>
    field === "name" || field === "firstName" || field === "lastName" ? row.cells[number - 1] || [] : [],
  );
  const isTotalLabel = (cell: string): boolean => TOTAL.test(fold(cell));
  const isNumber = (cell: string): boolean => /^[\p{Sc}\d\s.,':-]+(?:[A-Z]{3})?$/u.test(cell);
  if (names.every((name) => isTotalLabel(name) || isNumber(name)) && filled.some(isTotalLabel)) return true;
  if (isLast && names.length === 0 && filled.every(isNumber)) return true;
  // "Last updated:" may have its value in the next cell.
  if (filled.length > (/:$|^#/.test(first) ? 2 : 1)) return false;
  if (NOTE.test(first) || NOTE_WORD.test(fold(first))) return true;
  // Any other cell that is alone in its row is a student with no facts yet, unless it reads like "Rates include VAT".
  return names.length === 0 ? first.includes(" ") : !mayBeName(first.replace(/["“”.]/g, ""));
}

function mayBeName(text: string): boolean {
  const kind = labelKind(text);
  const words = text.split(" ").length;
  if (kind === "phrase") return words < 3;
  return kind === "maybeName" ? !isSentenceCase(text) || words < 3 : looksLikeName(text);
}
