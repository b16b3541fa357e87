import { collapseSpace } from "../../base/text.ts";
import { withoutHiddenFacts } from "../../students/facts.ts";
import { isItem, toBlock } from "../../students/notes/lines.ts";
import { splitByHeading, withoutPrivate } from "../../students/notes/sections.ts";
import type { Session } from "../../students/session.ts";

/** In characters. */
const MAX_LENGTH = 160;

/** A line on a session: its topics, or else how its notes begin. It has no action item and nothing private. */
export function summaryOf({ lines }: Session): string {
  const itemTexts = new Set(lines.filter(isItem).map((line) => toBlock(line).text));
  const blocks = withoutPrivate(lines.map(toBlock)).filter(({ text }) => !itemTexts.has(text));
  const { inside: topics } = splitByHeading(blocks, /^topics$/);
  const texts = (topics.length > 0 ? topics : blocks).flatMap(({ kind, text }) => (kind === "heading" ? [] : text));
  const characters = [...collapseSpace(withoutHiddenFacts(texts.join("\n")).replace(/\.?\n/g, "; "))];
  return characters.length > MAX_LENGTH ? `${characters.slice(0, MAX_LENGTH).join("")}…` : characters.join("");
}
