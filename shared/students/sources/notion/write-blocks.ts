import type { BlockObjectRequest } from "@notionhq/client";
import type { NoteBlock } from "../../notes/blocks.ts";
import { closingLine, type Format, openingLine, parseMarker } from "./markers.ts";
import { layoutTag } from "./sessions/tags.ts";

// Notion's limits for one request, less room for the heading, the facts and the marker lines.
// Resuming a half-written save counts parts, so a change here needs a new format.
const PIECE_CHARS = 2000;
export const BLOCK_CHARS = 25 * PIECE_CHARS;
const TOP_BLOCKS = 90;
const CHILDREN = 100;
const ALL_BLOCKS = 900;
const BYTES = 400_000;
export const MAX_DEPTH = 2;
export const MAX_HEADING_LEVEL = 4;

export type RichText = { type: "text"; text: { content: string }; annotations?: { color?: "gray"; bold?: true } }[];
type Content = {
  rich_text: RichText;
  children?: Written[];
  checked?: boolean;
  language?: string;
  color?: string;
  icon?: { type: "emoji"; emoji: string };
};
export type Written = { type: string; content: Content };
/** Blocks that one request can hold. */
export type Group = { top: Written[]; blocks: number; bytes: number };

/** `tags` go in grey at the end of its text. */
export type TaggedBlock = NoteBlock & { tags?: string[] };

/** Text pieces only, so nothing in them can become a link, a mention or an image. */
export const richText = (text: string): RichText =>
  split(text, PIECE_CHARS).map((content) => ({ type: "text", text: { content } }));

export const greyText = (text: string): RichText =>
  richText(text).map((piece) => ({ ...piece, annotations: { color: "gray" } }));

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

export function toRequest({ type, content: { children, ...content } }: Written): BlockObjectRequest {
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

/** The blocks of each request that a save in format 1 takes. */
export const toParts = ({ runId, above, blocks, mustQuote }: Save): BlockObjectRequest[][] =>
  betweenMarkers(1, runId, above, toTrees(blocks, { mustQuote }));

/** The blocks of each request that a save takes. The same save always gives the same parts. */
export function betweenMarkers(
  format: Format,
  runId: string | undefined,
  above: readonly NoteBlock[],
  trees: readonly Group[],
): BlockObjectRequest[][] {
  const greyLine = (text: string): Written => written("paragraph", text, { color: "gray" });
  const start = [...above.map(toWritten), greyLine(openingLine(format, runId))];
  const groups = pack(trees);
  return groups.map(({ top }, at) =>
    [...(at === 0 ? start : []), ...top, greyLine(closingLine(format, runId, at + 1, groups.length))].map(toRequest),
  );
}

/** The blocks of each request that it takes to add these among others. */
export const toRequests = (trees: readonly Group[]): BlockObjectRequest[][] =>
  pack(trees).map(({ top }) => top.map(toRequest));

/** A block that cannot be divided between requests. Undefined if it is too large for one. */
export function wholeTree(block: Written): Group | undefined {
  const children = block.content.children?.length ?? 0;
  const tree = { top: [block], blocks: 1 + children, bytes: bytesOf(block) };
  return children <= CHILDREN && tree.bytes <= BYTES ? tree : undefined;
}

const bytesOf = (block: Written): number => Buffer.byteLength(JSON.stringify(toRequest(block))) + 20;

export function toWritten(block: TaggedBlock): Written {
  const plain = untagged(block);
  for (const tag of block.tags ?? []) plain.content.rich_text.push(...greyText(` ${tag}`));
  return plain;
}

function untagged(block: NoteBlock): Written {
  switch (block.kind) {
    case "heading":
      return written(`heading_${Math.min(Math.max(block.level, 1), MAX_HEADING_LEVEL)}`, block.text);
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

type TreeOptions = Pick<Save, "mustQuote"> & {
  /** The depth of the list that the blocks go into. If it is given, an item that moves up is tagged with its depth. */
  nesting?: number;
};

/** Each top-level block with what is nested in it. An item that does not fit under its parent moves up a level. */
export function toTrees(blocks: readonly TaggedBlock[], { mustQuote, nesting }: TreeOptions): Group[] {
  const trees: Group[] = [];
  const parents: Written[] = [];
  for (const block of blocks) {
    for (const piece of splitBlock(block)) {
      const next = piece.kind !== "code" && mustQuote?.(piece.text) ? written("quote", piece.text) : toWritten(piece);
      const size = { blocks: 1, bytes: bytesOf(next) };
      const isListItem = "depth" in piece && next.type !== "quote";
      const tree = trees.at(-1);
      const levels = isListItem ? Math.max(piece.depth - (nesting ?? 0), 0) : 0;
      parents.splice(tree && fits(tree, size) ? Math.min(levels, MAX_DEPTH) : 0);
      while (parents.at(-1)?.content.children?.length === CHILDREN) parents.pop();
      if (isListItem && nesting !== undefined && nesting + parents.length !== piece.depth) {
        next.content.rich_text.push(...greyText(` ${layoutTag("depth", piece.depth)}`));
      }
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

/** What does not fit in a tagged block goes on in paragraphs, since a second to-do would be a second item. */
const splitBlock = (block: TaggedBlock): TaggedBlock[] =>
  split(block.text, BLOCK_CHARS).map((text, at) =>
    at > 0 && block.tags?.length ? { kind: "paragraph", text } : { ...block, text },
  );

function pack(trees: readonly Group[]): Group[] {
  const groups: Group[] = [{ top: [], blocks: 0, bytes: 0 }];
  for (const tree of trees) {
    const last = groups.at(-1);
    if (last && last.top.length < TOP_BLOCKS && fits(last, tree)) grow(last, tree);
    else groups.push({ ...tree, top: [...tree.top] });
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
