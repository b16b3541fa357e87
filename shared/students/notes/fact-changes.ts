import { fold } from "../../base/text.ts";
import { UNCONFIRMED } from "../../base/wording.ts";
import { factInLine, type WrittenFacts } from "../facts.ts";
import { withoutEmphasis } from "./blocks.ts";
import type { NoteLine } from "./lines.ts";
import { splitLines } from "./sections.ts";

/** The section of a session's notes whose lines, such as `Deadline: 2027-01-15`, change the student's facts at approval. */
export const FACT_CHANGES_TITLE = "Changes to the record";

const TITLE = new RegExp(`^${fold(FACT_CHANGES_TITLE)}$`);

export const withoutFactChanges = (lines: readonly NoteLine[]): NoteLine[] => splitLines(lines, TITLE).rest;

/** A line that is still marked as unconfirmed changes nothing. */
export function factChangesIn(lines: readonly NoteLine[]): WrittenFacts {
  const written: WrittenFacts = {};
  for (const line of splitLines(lines, TITLE).inside) {
    if (line.kind !== "bullet" && line.kind !== "paragraph") continue;
    for (const text of line.text.split("\n")) {
      const fact = text.endsWith(UNCONFIRMED) ? undefined : factInLine(withoutEmphasis(text));
      if (fact) written[fact.name] = fact.value;
    }
  }
  return written;
}
