import type { BlockObjectRequest } from "@notionhq/client";
import type { NoteBlock } from "../../notes/blocks.ts";
import { closingLine, openingLine, parseMarker } from "./markers.ts";

// Notion's limits for one request, less room for the heading, the facts and the marker lines.
// Resuming a half-written save counts parts, so a change here needs a new format.
const PIECE_CHARS = 2000;
const BLOCK_CHARS = 25 * PIECE_CHARS;
const TOP_BLOCKS = 90;
const CHILDREN = 100;
const ALL_BLOCKS = 900;
const BYTES = 400_000;
const MAX_DEPTH = 2;

type RichText = { type: "text"; text: { content: string } }[];
type Content = { rich_text: RichText; children?: Written[]; checked?: boolean; language?: string; color?: string };
type Written = { type: string; content: Content };
type Group = { top: Written[]; blocks: number; bytes: number };

/** Text pieces only, so nothing in them can become a link, a mention or an image. */
export const richText = (text: string): RichText =>
  split(text, PIECE_CHARS).map((content) => ({ type: "text", text: { content } }));

function split(text: string, size: number): string[] {
  const pieces: string[] = [];
  for (let start = 0; start < text.length; ) {
    const endsInsidePair = (text.codePointAt(start + size - 1) ?? 0) > 0xffff;
    const end = start + size - (endsInsidePair ? 1 : 0);
    pieces.push(text.slice(start, end));
    start = end;
  }
  return pieces;
}

const written = (type: string, text: string, more?: Partial<Content>): Written => ({
  type,
  content: { rich_text: richText(text), ...more },
});

function toRequest({ type, content: { children, ...content } }: Written): BlockObjectRequest {
  const nested = children && { children: children.map(toRequest) };
  return { object: "block", type, [type]: { ...content, ...nested } } as BlockObjectRequest;
}

export type Save = {
  runId: string;
  /** A heading or a few short lines, which go above the opening line. */
  above: NoteBlock[];
  blocks: NoteBlock[];
  /** True for text that must be written as a quote block, or it would later be read as a fact. */
  mustQuote?: (text: string) => boolean;
};

/** The blocks of each request that a save takes. The same save always gives the same parts. */
export function toParts({ runId, above, blocks, mustQuote }: Save): BlockObjectRequest[][] {
  const greyLine = (text: string): Written => written("paragraph", text, { color: "gray" });
  const start = [...above.map(toWritten), greyLine(openingLine(runId))];
  const groups = pack(toTrees(blocks, mustQuote));
  return groups.map(({ top }, at) =>
    [...(at === 0 ? start : []), ...top, greyLine(closingLine(runId, at + 1, groups.length))].map(toRequest),
  );
}

function toWritten(block: NoteBlock): Written {
  switch (block.kind) {
    case "heading":
      return written(`heading_${Math.min(Math.max(block.level, 1), 4)}`, block.text);
    case "todo":
      return written("to_do", block.text, { checked: block.checked });
    case "bullet":
      return written("bulleted_list_item", block.text);
    case "numbered":
      return written("numbered_list_item", block.text);
    case "code":
      return written("code", block.text, { language: "plain text" });
    case "paragraph":
      return written(parseMarker(block.text) ? "quote" : "paragraph", block.text);
  }
}

/** Each top-level block with what is nested in it. An item that does not fit under its parent moves up a level. */
function toTrees(blocks: readonly NoteBlock[], mustQuote: Save["mustQuote"]): Group[] {
  const trees: Group[] = [];
  const parents: Written[] = [];
  for (const block of blocks) {
    for (const text of split(block.text, BLOCK_CHARS)) {
      const next = block.kind !== "code" && mustQuote?.(text) ? written("quote", text) : toWritten({ ...block, text });
      const size = { blocks: 1, bytes: Buffer.byteLength(JSON.stringify(toRequest(next))) + 20 };
      const isListItem = "depth" in block && next.type !== "quote";
      const tree = trees.at(-1);
      parents.splice(isListItem && tree && fits(tree, size) ? Math.min(block.depth, MAX_DEPTH) : 0);
      while (parents.at(-1)?.content.children?.length === CHILDREN) parents.pop();
      const parent = parents.at(-1);
      if (parent && tree) {
        parent.content.children = [...(parent.content.children ?? []), next];
        grow(tree, { top: [], ...size });
      } else {
        trees.push({ top: [next], ...size });
      }
      if (isListItem) parents.push(next);
    }
  }
  return trees;
}

function pack(trees: readonly Group[]): Group[] {
  const groups: Group[] = [{ top: [], blocks: 0, bytes: 0 }];
  for (const tree of trees) {
    const last = groups.at(-1);
    if (last && last.top.length < TOP_BLOCKS && fits(last, tree)) grow(last, tree);
    else groups.push(tree);
  }
  return groups;
}

const fits = (group: Group, more: Omit<Group, "top">): boolean =>
  group.blocks + more.blocks <= ALL_BLOCKS && group.bytes + more.bytes <= BYTES;

function grow(group: Group, more: Group): void {
  group.top.push(...more.top);
  group.blocks += more.blocks;
  group.bytes += more.bytes;
}
