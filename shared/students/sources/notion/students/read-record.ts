import { FACTS_HIDDEN_FROM_MODELS, toFacts, type WrittenFacts } from "../../../facts.ts";
import type { NoteBlock } from "../../../notes/blocks.ts";
import type { StudentRecord } from "../../../store.ts";
import type { Outline, OutlineItem } from "../outline.ts";
import { backgroundIn, withoutHiddenFacts } from "./background.ts";
import { type FactLine, factLinesIn, isUnknownStatus, textWithout } from "./fact-lines.ts";
import { idLineIn } from "./id-lines.ts";
import { factsIn, type Properties } from "./read-properties.ts";

/** A student's page as it was read. */
export type StudentPage = { name: string; properties: Properties; body: Outline };

/** Background that looks like a fact is saved as a quote. */
const NO_FACTS = ["quote", "code", "meeting_notes", "child_page", "child_database", "template"];

/** In reading order. */
export const factLinesOf = (items: readonly OutlineItem[]): FactLine[] =>
  items.flatMap(({ block, section, under }) =>
    section === "transcript" || NO_FACTS.includes(block.type) ? [] : [...factLinesIn(block), ...factLinesOf(under)],
  );

/** A property wins over a line, and an earlier line over a later one. */
export function writtenFacts({ properties, body }: StudentPage): WrittenFacts {
  const facts = factsIn(properties.written);
  for (const { name, value } of factLinesOf(body.items)) if (value) facts[name] ??= value;
  return facts;
}

export const recordOf = (page: StudentPage): StudentRecord => ({
  name: page.name,
  facts: toFacts(writtenFacts(page)),
  background: backgroundOf(page),
  incomplete: page.properties.incomplete || page.body.incomplete,
  warnings: page.properties.warnings,
});

/** All that the page says besides its facts. A line that disagrees with a fact stays, unless models may not see it. */
export function backgroundOf(page: StudentPage, leftOut: readonly OutlineItem[] = []): string {
  const facts = writtenFacts(page);
  const isHidden = ({ name }: FactLine): boolean => FACTS_HIDDEN_FROM_MODELS.includes(name);
  const isTaken = (line: FactLine): boolean => line.value === "" || facts[line.name] === line.value;

  const withoutFacts = (items: readonly OutlineItem[], mayGiveFacts: boolean): OutlineItem[] =>
    items.flatMap((item) => {
      const { block } = item;
      if (leftOut.includes(item) || idLineIn(block)) return [];
      const givesFacts = mayGiveFacts && !NO_FACTS.includes(block.type);
      const lines = factLinesIn(block);
      const removed = lines.filter((line) => isHidden(line) || (givesFacts && isTaken(line)));
      const text = withoutHiddenFacts(removed.length > 0 ? textWithout(block, removed) : item.text);
      // In a toggle "Rate:", the rate is what is nested.
      const hidesNested = block.has_children && lines.some((line) => isHidden(line) && line.value === "");
      return { ...item, text, under: hidesNested ? [] : withoutFacts(item.under, givesFacts) };
    });

  const fromProperties = page.properties.written.flatMap(({ label, name, text }): NoteBlock[] => {
    const shown = name && !isUnknownStatus(name, text) ? "" : withoutHiddenFacts(text);
    return shown.trim() === "" ? [] : [{ kind: "paragraph", text: `${label}: ${shown}` }];
  });
  return backgroundIn(withoutFacts(page.body.items, true), fromProperties);
}
