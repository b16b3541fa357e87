import { fold } from "../../base/text.ts";
import { UNCONFIRMED } from "../../base/wording.ts";
import { type FactName, factInLine, type WrittenFacts } from "../facts.ts";
import { withoutEmphasis } from "./blocks.ts";
import type { NoteLine } from "./lines.ts";
import { splitLines } from "./sections.ts";

/** The section of a session's notes whose lines, such as `Deadline: 2027-01-15`, change the student's facts at approval. */
export const FACT_CHANGES_TITLE = "Changes to the record";

const TITLE = new RegExp(`^${fold(FACT_CHANGES_TITLE)}$`);

export const withoutFactChanges = (lines: readonly NoteLine[]): NoteLine[] => splitLines(lines, TITLE).rest;

function factLinesIn(lines: readonly NoteLine[]): { name: FactName; value: string; isConfirmed: boolean }[] {
  return splitLines(lines, TITLE)
    .inside.flatMap((line) => (line.kind === "bullet" || line.kind === "paragraph" ? line.text.split("\n") : []))
    .flatMap((text) => {
      const fact = factInLine(withoutEmphasis(text));
      return fact ? { ...fact, isConfirmed: !text.endsWith(UNCONFIRMED) } : [];
    });
}

/** A line that is still marked as unconfirmed changes nothing. */
export const factChangesIn = (lines: readonly NoteLine[]): WrittenFacts =>
  Object.fromEntries(
    factLinesIn(lines).flatMap(({ name, value, isConfirmed }) => (isConfirmed ? [[name, value]] : [])),
  );

export const unconfirmedFactsIn = (lines: readonly NoteLine[]): FactName[] =>
  factLinesIn(lines).flatMap(({ name, isConfirmed }) => (isConfirmed ? [] : name));
