import type { NoteBlock } from "../../notes/blocks.ts";
import { withoutPrivate } from "../../notes/sections.ts";
import type { SessionNotes } from "../../source.ts";
import { FORMAT } from "./markers.ts";
import { everyItem, isListItem, type Outline, type OutlineItem } from "./outline.ts";
import { headingLevel } from "./rich-text.ts";

/**
 * A session's `Notes` sections, or the whole page if the mentor made none. The heading that approval adds does not
 * count.
 */
export function notesIn({ items, incomplete }: Outline, sectionsOnly: boolean): SessionNotes {
  const all = everyItem(items);
  const markers = all.flatMap((item) => item.marker ?? []);
  const closings = markers.filter((marker) => marker.kind === "closing");
  const finished = new Set(closings.filter(({ part, parts }) => part === parts).map(({ runId }) => runId));
  const halfSaved = closings.some(({ runId }) => !finished.has(runId));
  const newerFormat = markers.some((marker) => marker.kind === "opening" && marker.format > FORMAT);
  const hasSections = sectionsOnly || all.some((item) => item.section === "notes");
  return {
    blocks: toNoteBlocks(hasSections ? onlyNotes(items) : items),
    savedBy: [...new Set(markers.map(({ runId }) => runId))],
    incomplete: incomplete || halfSaved || newerFormat,
  };
}

function onlyNotes(items: readonly OutlineItem[]): OutlineItem[] {
  return items.flatMap((item) => {
    if (item.section === "transcript") return [];
    if (item.section || item.saved || item.block.type === "meeting_notes") return [item];
    const under = onlyNotes(item.under);
    // Notes inside a private section stay private.
    return under.length > 0 && opensPrivate(item) ? [{ ...item, under }] : under;
  });
}

export function toNoteBlocks(items: readonly OutlineItem[], depth = 0): NoteBlock[] {
  return items.flatMap((item): NoteBlock[] => {
    const { block, under, section } = item;
    if (section === "transcript" || block.type === "child_page" || block.type === "child_database") return [];
    const own = section ? undefined : ownBlock(item, depth);
    if (!own || own.text.trim() === "") return toNoteBlocks(under, depth);
    if (opensPrivate(item)) {
      // Note blocks are flat, so a private toggle becomes a list item with nested items. That shows where it ends.
      return [asListItem(own, depth), ...toNoteBlocks(under).map((inner) => asListItem(inner, depth + 1))];
    }
    return [own, ...toNoteBlocks(under, isListItem(block) ? depth + 1 : depth)];
  });
}

const opensPrivate = ({ text, under, saved }: OutlineItem): boolean =>
  !saved && under.length > 0 && withoutPrivate([{ kind: "paragraph", text }]).length === 0;

function asListItem(block: NoteBlock, depth: number): NoteBlock {
  return block.kind === "todo" ? { ...block, depth } : { kind: "bullet", depth, text: block.text };
}

function ownBlock({ block, text, marker }: OutlineItem, depth: number): NoteBlock | undefined {
  const level = headingLevel(block);
  if (level) return { kind: "heading", level, text };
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
