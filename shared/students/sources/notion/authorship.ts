import { MINUTE } from "../../../base/clock.ts";
import { type Marker, markerIn } from "./markers.ts";
import type { Block } from "./reader.ts";
import { contentIn, isListItem, textOf } from "./rich-text.ts";
import { BOX_COLOR, DETAILS_ICON, readBookkeeping } from "./sessions/details.ts";
import { readTags, type Tags } from "./sessions/tags.ts";

// Tells the blocks that mentor-desk wrote from the mentor's. A personal access token writes as the mentor, so the
// author is not enough: a block must also be as old as a grey line around it, or as a change that the details record.

type Write = { author: string | undefined; at: number };

export type Authorship = {
  block: Block;
  marker?: Marker;
  tags: Tags;
  /** These are never notes, and neither is anything inside them. */
  holds?: "details" | "report";
  /** mentor-desk wrote it on this page, and so may change it. */
  ours: boolean;
  /** It is part of a save. It is then plain text, and never opens a section such as `Transcript`. */
  saved: boolean;
  /** It is ours but stands among the mentor's blocks, where it neither opens nor ends a section. */
  added: boolean;
  /** It is inside a save in format 2, whoever wrote it. */
  inFormat2: boolean;
  /** It is shown here by a synced block, and belongs to another page. */
  isSyncedCopy: boolean;
  /** The changes that added blocks to this page. */
  changes: Write[];
};

const SAVED_TYPES = /^(?:heading_\d|paragraph|quote|code|to_do|(?:bulleted|numbered)_list_item)$/;

const writeOf = (block: Block): Write => ({ author: block.created_by?.id, at: Date.parse(block.created_time) });

/** Notion rounds creation times down to the minute, so one request can give two. */
function wasWrittenWith(block: Block, other: Block): boolean {
  const [a, b] = [writeOf(block), writeOf(other)];
  return a.author === b.author && Math.abs(a.at - b.at) <= MINUTE;
}

/** True if a change that began in the minute `at` accounts for a block that was created at `createdAt`. */
export const isDuringChange = (createdAt: number, at: number): boolean => createdAt >= at && createdAt <= at + MINUTE;

/** For one list of sibling blocks. */
export function authorshipOf(blocks: readonly Block[], parent?: Authorship): Authorship[] {
  const isSyncedCopy =
    parent !== undefined &&
    (parent.isSyncedCopy || (parent.block.type === "synced_block" && Boolean(parent.block.synced_block.synced_from)));
  const all = blocks.map((block): Authorship => {
    const tags = block.type === "code" ? { text: textOf(block) } : readTags(textOf(block));
    const flags = { ours: false, saved: false, added: false, inFormat2: parent?.inFormat2 ?? false };
    return { block, marker: markerIn(block), tags, ...flags, isSyncedCopy, changes: [] };
  });
  const anchors = all.filter(({ marker, tags }) => marker || tags.details !== undefined);
  const changes = [...(parent?.changes ?? []), ...all.flatMap(changesIn)];
  const isAsOldAsSave = (block: Block): boolean => anchors.some((each) => wasWrittenWith(block, each.block));

  function wasAddedByChange(block: Block): boolean {
    const { author, at } = writeOf(block);
    return changes.some((change) => change.author === author && isDuringChange(at, change.at));
  }

  /** Format 2 tags every to-do that it writes. */
  const looksWritten = ({ block, tags }: Authorship, isOldEnough: (block: Block) => boolean): boolean =>
    tags.item !== undefined || (SAVED_TYPES.test(block.type) && block.type !== "to_do" && isOldEnough(block));
  const isSaveOrChange = (block: Block): boolean => isAsOldAsSave(block) || wasAddedByChange(block);

  for (const each of all) each.holds = contentHeld(each, isSaveOrChange);
  const inFormat1 = savedInFormat1(all);
  for (const each of insideFormat2(all, (each) => looksWritten(each, isSaveOrChange))) each.inFormat2 = true;

  for (const each of all) {
    const { block, marker, holds, inFormat2 } = each;
    const isNested = parent !== undefined && isListItem(block);
    const isSaved = inFormat1.has(each) || (inFormat2 && !holds && looksWritten(each, isSaveOrChange));
    const isHeadingOfSave = !isSaved && isNotesHeading(block) && isAsOldAsSave(block);
    const cameWithParent =
      isNested &&
      parent.ours &&
      wasWrittenWith(block, parent.block) &&
      (block.type !== "to_do" || !(parent.inFormat2 || parent.added));
    const isWritten = isSaved || cameWithParent || holds !== undefined || looksWritten(each, wasAddedByChange);
    each.saved = isSaved || (isNested && parent.saved);
    each.added = isWritten && !each.saved && !marker && !isHeadingOfSave;
    each.ours = !isSyncedCopy && (isWritten || isHeadingOfSave || marker !== undefined);
    each.changes = changes;
  }
  return all;
}

const isNotesHeading = (block: Block): boolean => block.type === "heading_1" && textOf(block) === "Notes";

function changesIn({ block, tags }: Authorship): Write[] {
  const { author } = writeOf(block);
  return tags.details === undefined ? [] : readBookkeeping(tags.details).changedAt.map((at) => ({ author, at }));
}

/** Each is known by its tag and also by its look, so that one slip by the mentor cannot turn it into notes. */
function contentHeld({ block, tags }: Authorship, isOurAge: (block: Block) => boolean): Authorship["holds"] {
  if (tags.details !== undefined) return "details";
  if (tags.report || tags.answer) return "report";
  if (contentIn(block).color !== BOX_COLOR) return undefined;
  if (block.type === "toggle") return isOurAge(block) ? "report" : undefined;
  if (block.type !== "callout") return undefined;
  const { icon } = block.callout;
  return (icon?.type === "emoji" && icon.emoji === DETAILS_ICON) || isOurAge(block) ? "details" : undefined;
}

/** The blocks between a save's grey lines that have the closing line's author, and are no newer than it. */
function savedInFormat1(all: readonly Authorship[]): Set<Authorship> {
  const saved = new Set<Authorship>();
  let open: { runId?: string; between: Authorship[] } | undefined;
  for (const each of all) {
    const { marker } = each;
    if (!marker) {
      open?.between.push(each);
      continue;
    }
    const closing = writeOf(each.block);
    for (const inner of marker.kind === "closing" && open && marker.runId === open.runId ? open.between : []) {
      const { author, at } = writeOf(inner.block);
      if (SAVED_TYPES.test(inner.block.type) && author === closing.author && !(at > closing.at + MINUTE))
        saved.add(inner);
    }
    const goesOn = marker.format === 1 && (marker.kind === "opening" || marker.part < marker.parts);
    open = goesOn ? { runId: marker.runId, between: [] } : undefined;
  }
  return saved;
}

/** If a grey line was deleted, a save reaches as far as its outermost block that still looks written by us. */
function insideFormat2(all: readonly Authorship[], looksWritten: (each: Authorship) => boolean): Authorship[] {
  const inside: Authorship[][] = [];
  const belongs = (each: Authorship): boolean =>
    each.marker !== undefined || each.holds !== undefined || (looksWritten(each) && !isNotesHeading(each.block));
  const upToLastWritten = (range: Authorship[]): Authorship[] => range.slice(0, range.findLastIndex(belongs) + 1);
  let start: number | undefined;
  let afterMarker = 0;
  for (const [at, { marker, holds }] of all.entries()) {
    if (holds === "details") start ??= at;
    if (!marker) continue;
    if (marker.kind === "closing" && marker.format > 1) {
      const range = all.slice(start ?? afterMarker, at + 1);
      inside.push(range.slice(range.findIndex(belongs)));
    } else if (start !== undefined) {
      inside.push(upToLastWritten(all.slice(start, at)));
    }
    const goesOn = marker.format > 1 && (marker.kind === "opening" || marker.part < marker.parts);
    start = goesOn ? at : undefined;
    afterMarker = at + 1;
  }
  if (start !== undefined) inside.push(upToLastWritten(all.slice(start)));
  return inside.flat();
}
