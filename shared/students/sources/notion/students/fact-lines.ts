import { collapseSpace } from "../../../../base/text.ts";
import { type FactName, factInLine, factNamed, toFacts } from "../../../facts.ts";
import type { Block } from "../reader.ts";
import { plainText, textOf } from "../rich-text.ts";

/** Positions in a text. */
export type Span = { start: number; end: number };

/** Where a block gives a fact. `value` is empty for a bare label. */
export type FactLine = { name: FactName; value: string; block: Block } & (
  | { kind: "line" /** Of a table row. Otherwise 0. */; cell: number; lineAt: Span; valueAt: Span }
  /** A table row with the label in its first cell, and the value in the first line of the next `cells`. */
  | { kind: "row"; cells: number }
);

/** A day and a time are often in cells of their own. Beside any other fact, a third cell is a remark. */
const SPREAD_OVER_CELLS: readonly FactName[] = ["meets", "nextSession"];

/** "Status: freelancer" is about something else, so it stays background and is never overwritten. */
export const isUnknownStatus = (name: FactName, value: string): boolean =>
  name === "status" && value !== "" && !toFacts({ status: value }).status;

export function factLinesIn(block: Block): FactLine[] {
  const cells = cellsOf(block);
  const name = block.type === "table_row" && cells.length > 1 ? factNamed(cells[0] ?? "") : undefined;
  const found = name ? [labelledRow(block, name, cells)] : cells.flatMap((text, cell) => linesOf(block, text, cell));
  return found.filter((each) => !isUnknownStatus(each.name, each.value));
}

const cellsOf = (block: Block): string[] =>
  block.type === "table_row" ? block.table_row.cells.map((cell) => plainText(cell)) : [textOf(block)];

export const firstLine = (text: string): string => text.split("\n", 1)[0] ?? "";

function labelledRow(block: Block, name: FactName, [, ...rest]: string[]): FactLine {
  const cells = SPREAD_OVER_CELLS.includes(name) ? rest.length : 1;
  const parts = rest.slice(0, cells).map((text) => collapseSpace(firstLine(text)));
  return { kind: "row", name, block, cells, value: parts.filter(Boolean).join(" | ") };
}

function linesOf(block: Block, text: string, cell: number): FactLine[] {
  return [...text.matchAll(/[^\n]+/g)].flatMap(({ 0: line, index: start }): FactLine[] => {
    const fact = factInLine(line);
    if (!fact) return [];
    const afterLabel = line.indexOf(fact.label) + fact.label.length + 1;
    const valueStart = afterLabel + line.slice(afterLabel).search(/[^\s|]|$/);
    const end = start + line.length;
    const spans = { lineAt: { start, end }, valueAt: { start: start + valueStart, end } };
    return [{ kind: "line", name: fact.name, value: fact.value, block, cell, ...spans }];
  });
}

/** A line with one of the line breaks beside it, so that removing it leaves no gap. */
export const withBreak = ({ start, end }: Span, text: string): Span =>
  end < text.length ? { start, end: end + 1 } : { start: Math.max(start - 1, 0), end };

/** A block's text without these of its lines. A row that says more than its fact stays whole. */
export function textWithout(block: Block, lines: readonly FactLine[]): string {
  if (lines.length === 0) return textOf(block);
  const cells = cellsOf(block);
  for (const line of lines.toReversed()) {
    if (line.kind === "row") {
      const others = cells.slice(1).map((text, at) => (at < line.cells ? text.slice(firstLine(text).length) : text));
      return others.join("").trim() === "" ? "" : textOf(block);
    }
    const text = cells[line.cell] ?? "";
    const { start, end } = withBreak(line.lineAt, text);
    cells[line.cell] = text.slice(0, start) + text.slice(end);
  }
  return cells.filter(Boolean).join(" | ");
}
