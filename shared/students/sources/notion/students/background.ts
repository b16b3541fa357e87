import type { BlockObjectRequest } from "@notionhq/client";
import { FACTS_HIDDEN_FROM_MODELS, factInLine } from "../../../facts.ts";
import type { NoteBlock } from "../../../notes/blocks.ts";
import { fromMarkdown, toMarkdown } from "../../../notes/markdown.ts";
import { parseMarker } from "../markers.ts";
import type { OutlineItem } from "../outline.ts";
import { toNoteBlocks } from "../read-notes.ts";
import { toParts } from "../write-blocks.ts";
import { parseIdLine } from "./id-lines.ts";

// A background is written as Notion's own blocks where those read back as the same Markdown. Any other passage goes into
// a quote block, character for character. So it survives an export as typed, and a quote never gives a fact.

const MAX_HEADING_LEVEL = 4;
const MAX_DEPTH = 2;
const MAX_LIST_ITEMS = 100;

/** The requests that save a background, with the lines that go `above` it. */
export function backgroundParts(key: string, background: string, above: NoteBlock[] = []): BlockObjectRequest[][] {
  const blocks: NoteBlock[] = [];
  const quoted = new Set<string>();
  for (const passage of background.trim().split(/\n\n(?=\S)/)) {
    const own = fromMarkdown(passage);
    const joinsList = isListItem(blocks.at(-1)) && isListItem(own[0]);
    if (!joinsList && readsBack(own, passage)) {
      blocks.push(...own);
    } else {
      blocks.push({ kind: "paragraph", text: passage });
      quoted.add(passage);
    }
  }
  return toParts({ runId: key, above, blocks, mustQuote: (text) => quoted.has(text) || looksLikeData(text) });
}

const isListItem = (block: NoteBlock | undefined): boolean => block !== undefined && "depth" in block;

const looksLikeData = (text: string): boolean =>
  Boolean(parseMarker(text) ?? parseIdLine(text)) || text.split("\n").some(factInLine);

function readsBack(blocks: NoteBlock[], passage: string): boolean {
  const fits = (block: NoteBlock): boolean =>
    (block.kind === "code" || !looksLikeData(block.text)) &&
    !("level" in block && block.level > MAX_HEADING_LEVEL) &&
    !("depth" in block && block.depth > MAX_DEPTH) &&
    !("start" in block);
  const nested = blocks.filter((block) => "depth" in block && block.depth > 0);
  return blocks.every(fits) && nested.length <= MAX_LIST_ITEMS && toMarkdown(blocks) === passage;
}

/** `first` goes above the page's body. */
export function backgroundIn(items: readonly OutlineItem[], first: NoteBlock[]): string {
  const passages: string[] = [];
  let blocks = [...first];
  for (const item of items) {
    if (item.saved && item.block.type === "quote") {
      passages.push(toMarkdown(blocks), item.text);
      blocks = toNoteBlocks(item.under);
    } else {
      blocks.push(...toNoteBlocks([item]));
    }
  }
  return [...passages, toMarkdown(blocks)].filter((passage) => passage.trim() !== "").join("\n\n");
}

export const withoutHiddenFacts = (text: string): string =>
  text
    .split("\n")
    .filter((line) => !FACTS_HIDDEN_FROM_MODELS.some((name) => name === factInLine(line)?.name))
    .join("\n");
