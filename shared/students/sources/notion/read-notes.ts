import type { NoteBlock } from "../../notes/blocks.ts";
import { withoutPrivate } from "../../notes/sections.ts";
import { NEWEST_FORMAT, runsIn, unfinishedRuns } from "./markers.ts";
import { everyItem, type Outline, type OutlineItem } from "./outline.ts";
import { headingLevel, isListItem, textOf, textWithLinks } from "./rich-text.ts";

/** A note block and where it came from. `nesting` is the depth that a list item beside it would have. */
export type PlacedBlock = { block: NoteBlock; item: OutlineItem; nesting: number };

export type PageNotes = {
  /** Without the `Notes` heading, any transcript, the grey lines, the details or the report. */
  placed: PlacedBlock[];
  /** The runs that have saved to this page, in whole or in part. */
  savedBy: string[];
  incomplete: boolean;
};

/**
 * A session's `Notes` sections, or the whole page if the mentor made none. The heading that approval adds does not
 * count.
 */
export function notesIn({ items, incomplete }: Outline, sectionsOnly: boolean): PageNotes {
  const all = everyItem(items);
  const markers = all.flatMap((item) => item.marker ?? []);
  const newerFormat = markers.some(({ format }) => format > NEWEST_FORMAT);
  const hasSections = sectionsOnly || all.some((item) => item.section === "notes");
  return {
    placed: placeBlocks(hasSections ? onlyNotes(items) : items, 0),
    savedBy: runsIn(markers),
    incomplete: incomplete || unfinishedRuns(markers).size > 0 || newerFormat,
  };
}

function onlyNotes(items: readonly OutlineItem[]): OutlineItem[] {
  return items.flatMap((item) => {
    if (item.section === "transcript") return [];
    if (item.section || item.saved || item.added || item.block.type === "meeting_notes") return [item];
    const under = onlyNotes(item.under);
    // Notes inside a private section stay private.
    return under.length > 0 && opensPrivate(item) ? [{ ...item, under }] : under;
  });
}

export const toNoteBlocks = (items: readonly OutlineItem[]): NoteBlock[] =>
  placeBlocks(items, 0).map(({ block }) => block);

function placeBlocks(items: readonly OutlineItem[], depth: number): PlacedBlock[] {
  return items.flatMap((item): PlacedBlock[] => {
    const { block, under, section, holds } = item;
    if (holds || section === "transcript" || block.type === "child_page" || block.type === "child_database") return [];
    const own = section ? undefined : ownBlock(item, depth);
    if (!own || own.text.trim() === "") return placeBlocks(under, depth);
    const placed = { block: own, item, nesting: depth };
    if (opensPrivate(item)) {
      // Note blocks are flat, so a private toggle becomes a list item with nested items. That shows where it ends.
      return [asListItem(placed, depth), ...placeBlocks(under, 0).map((inner) => asListItem(inner, depth + 1))];
    }
    return [placed, ...placeBlocks(under, isListItem(block) ? depth + 1 : depth)];
  });
}

const opensPrivate = ({ text, under, saved, added }: OutlineItem): boolean =>
  !saved && !added && under.length > 0 && withoutPrivate([{ kind: "paragraph", text }]).length === 0;

function asListItem({ block, item }: PlacedBlock, depth: number): PlacedBlock {
  const listed: NoteBlock = block.kind === "todo" ? { ...block, depth } : { kind: "bullet", depth, text: block.text };
  return { block: listed, item, nesting: depth };
}

function ownBlock({ block, text: words, marker }: OutlineItem, depth: number): NoteBlock | undefined {
  const level = headingLevel(block);
  if (level) return { kind: "heading", level, text: words };
  // On a student's page, facts may have been taken out of the words. What is left has no links to place.
  const text = words === textOf(block) ? textOf(block, textWithLinks) : words;
  switch (block.type) {
    case "template":
      return undefined;
    case "to_do":
      return { kind: "todo", depth, checked: block.to_do.checked, text };
    case "bulleted_list_item":
      return { kind: "bullet", depth, text };
    case "numbered_list_item":
      return { kind: "numbered", depth, text };
    case "code":
      return { kind: "code", text };
    default:
      return { kind: "paragraph", text: marker?.typed ?? text };
  }
}
