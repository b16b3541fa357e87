import { fold } from "../../base/text.ts";
import type { NoteBlock } from "./blocks.ts";
import { type NoteLine, toBlock } from "./lines.ts";
import { fromMarkdown, toMarkdown } from "./markdown.ts";

type Split = { inside: NoteBlock[]; rest: NoteBlock[] };

/**
 * Splits notes into the sections that `opens` picks, and the rest. A section is a heading up to the next of its level,
 * a list item with what is nested in it, a line `Label: text`, or a bare `Label:` up to the next title.
 */
function splitBy(blocks: readonly NoteBlock[], opens: (block: NoteBlock) => boolean): Split {
  const parts: Split = { inside: [], rest: [] };
  let opener: NoteBlock | undefined;
  for (const block of blocks) {
    if (opener && !belongsUnder(opener, block)) opener = undefined;
    if (!opener && opens(block)) opener = block;
    (opener ? parts.inside : parts.rest).push(block);
  }
  return parts;
}

/** By the words before a block's first colon. */
export const splitByLabel = (blocks: readonly NoteBlock[], label: RegExp): Split =>
  splitBy(blocks, ({ text }) => label.test(fold(text.split(":")[0] ?? "")));

export const splitByHeading = (blocks: readonly NoteBlock[], title: RegExp): Split =>
  splitBy(blocks, (block) => isHeaded(block, title));

/** `splitByHeading` for typed lines. */
export function splitLines(lines: readonly NoteLine[], title: RegExp): Record<keyof Split, NoteLine[]> {
  const blocks = lines.map(toBlock);
  const inside = new Set<NoteBlock | undefined>(splitByHeading(blocks, title).inside);
  return {
    inside: lines.filter((_, at) => inside.has(blocks[at])),
    rest: lines.filter((_, at) => !inside.has(blocks[at])),
  };
}

/** Text keeps its Markdown as it was typed, and `**Private:**` is as private as `Private:`. */
const unmarked = ({ text }: NoteBlock): string => text.replace(/[*_`~]/g, "");

const isHeaded = ({ kind, text }: NoteBlock, title: RegExp): boolean => kind === "heading" && title.test(fold(text));

/** Only these titles end a section that a bare label opened. Another line, such as "Family:", may be part of it. */
const USUAL_TITLE = /^(action items|homework|next steps|to ?dos?|topics|progress|blockers)$/;

function belongsUnder(opener: NoteBlock, block: NoteBlock): boolean {
  if (opener.kind === "heading") return block.kind !== "heading" || block.level > opener.level;
  if ("depth" in opener) return "depth" in block && block.depth > opener.depth;
  const isBare = !/:\s*\S/.test(unmarked(opener)) && !PRIVATE_MARK.test(unmarked(opener));
  return isBare && block.kind !== "heading" && !(block.kind === "paragraph" && USUAL_TITLE.test(fold(block.text)));
}

// A heading that might be private counts as private. A line must say so clearly: "Private methods in Java" is a topic.
const PRIVATE_HEADING = /\b(private|confidential|mentor only|do not share)\b|^(\d+ )?(my )?(concerns?|safeguarding)\b/;
const PRIVATE_LABEL = /^\W*(my )?(private|confidential)( (observation|note|comment|remark)s?\b|\s*($|[:(,–—]|- ))/i;
const CONCERN_LABEL = /^\W*(my |safeguarding )?(concerns?|safeguarding)\s*:/i;
const PRIVATE_MARK = /[([](private|confidential)[)\]]/i;

const isPrivate = (block: NoteBlock): boolean =>
  isHeaded(block, PRIVATE_HEADING) ||
  [PRIVATE_LABEL, CONCERN_LABEL, PRIVATE_MARK].some((each) => each.test(unmarked(block)));

export function withoutPrivate(blocks: readonly NoteBlock[]): NoteBlock[] {
  // A label may open any line of a paragraph.
  const lines = blocks.flatMap((block) =>
    block.kind === "paragraph" ? block.text.split("\n").map((text) => ({ ...block, text })) : block,
  );
  return splitBy(lines, isPrivate).rest;
}

/** The same for Markdown. Text with nothing private in it stays as it was written. */
export const withoutPrivateText = (markdown: string): string =>
  markdown.split("\n").some((text) => PRIVATE_HEADING.test(fold(text)))
    ? toMarkdown(withoutPrivate(fromMarkdown(markdown)))
    : markdown;
