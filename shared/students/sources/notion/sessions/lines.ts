import { readLegacyNotes } from "../../../legacy.ts";
import { attendanceIn } from "../../../notes/attendance.ts";
import type { NoteBlock } from "../../../notes/blocks.ts";
import { isItem, itemIdOf, type NoteLine, type People, readItem, readProse, toBlock } from "../../../notes/lines.ts";
import type { SessionContent } from "../../../session.ts";
import type { OutlineItem } from "../outline.ts";
import type { PlacedBlock } from "../read-notes.ts";
import { plainId } from "../root.ts";
import { MAX_HEADING_LEVEL, type TaggedBlock } from "../write-blocks.ts";
import { escapeTags, type ItemTag, itemTag, layoutTag, readTags } from "./tags.ts";

// Between a session's lines and the blocks of its page: `notes/lines.ts` does the words, and this adds the tags.

export function toTagged(line: NoteLine): TaggedBlock {
  const block = toBlock(line);
  if (block.kind === "code") return block;
  const tags: string[] = [];
  if (block.kind === "heading" && block.level > MAX_HEADING_LEVEL) tags.push(layoutTag("level", block.level));
  if ("start" in block && block.start !== undefined) tags.push(layoutTag("start", block.start));
  if (isItem(line)) {
    const unlabelled = !line.ownerLabel && line.text.includes(": ");
    tags.push(itemTag({ ...line, ...(unlabelled && { unlabelled }) }));
  }
  return { ...block, text: escapeTags(block.text), tags };
}

/** `ours` is false for a line that mentor-desk may not reword or remove. */
export type PlacedLine = { line: NoteLine; item: OutlineItem; nesting: number; ours: boolean };

export type PageLines = Pick<SessionContent, "attendance" | "legacy"> & {
  lines: PlacedLine[];
  /** The `Attendance:` lines that format 1 wrote. */
  attendanceLines: OutlineItem[];
};

type Page = { title: string; people: People; wasApproved: boolean };

/** `attendance` is what the title and the older notes suggest. The details overrule it. */
export function readLines(placed: readonly PlacedBlock[], { title, people, wasApproved }: Page): PageLines {
  const blocks = withOwnTags(placed.map(withoutTags).filter(({ block }) => block.text.trim() !== ""));
  const isLegacy = ({ item, tag }: Untagged): boolean => !tag && !item.inFormat2 && !(item.added && !item.tags.item);
  const older = blocks.filter(isLegacy);
  const notes = { title, blocks: older.map(({ block }) => block), wasApproved };
  const legacy = readLegacyNotes(notes, people, (at) => idOfBlock(older[at]?.item));
  const legacyItems = new Map(legacy.lines.filter(isItem).map((line) => [line.id, line]));

  function itemIn(each: Untagged): NoteLine | undefined {
    const { block, item, tag } = each;
    if (tag) return taggedItem(block, tag, people);
    if (isLegacy(each)) return legacyItems.get(idOfBlock(item));
    const fields = block.kind === "todo" ? readItem(block, people) : undefined;
    return fields && { ...fields, id: idOfBlock(item) };
  }

  const stating = new Set(older.filter(({ block }) => attendanceIn(block)));
  const lines = blocks.flatMap((each, at): PlacedLine[] => {
    if (stating.has(each)) return [];
    const { block, item, nesting, tag } = each;
    const line = itemIn(each) ?? readProse(block, blocks[at - 1]?.block);
    return [{ line, item, nesting, ours: item.ours && !item.marker && tag === item.tags.item }];
  });
  return {
    lines,
    attendance: legacy.attendance,
    legacy: older.length > 0 ? legacy.legacy : undefined,
    attendanceLines: [...stating].map(({ item }) => item).filter(({ ours }) => ours),
  };
}

type Untagged = PlacedBlock & { tag?: ItemTag };

const idOfBlock = (item: OutlineItem | undefined): string => itemIdOf(plainId(item?.block.id ?? ""));

function withoutTags(placed: PlacedBlock): Untagged {
  const { block, item } = placed;
  if (block.kind === "code") return placed;
  const { text, depth, level, start } = readTags(block.text);
  const layout = {
    ...("depth" in block && depth !== undefined && { depth }),
    ...(block.kind === "heading" && level !== undefined && { level }),
    ...((block.kind === "numbered" || block.kind === "bullet") && start !== undefined && { start }),
  };
  return { ...placed, block: { ...block, text, ...layout }, tag: item.tags.item };
}

/** A mentor may duplicate a to-do and retype it, tag and all. That is a new item, written by hand. */
function withOwnTags(blocks: readonly Untagged[]): Untagged[] {
  const originals = new Map<string, Untagged>();
  const age = ({ item }: Untagged): number => Date.parse(item.block.created_time);
  for (const each of blocks.toSorted((a, b) => age(a) - age(b))) {
    if (each.tag && !originals.has(each.tag.id)) originals.set(each.tag.id, each);
  }
  return blocks.map((each) => {
    const original = each.tag && originals.get(each.tag.id);
    const isRetyped =
      original &&
      original.block.text !== each.block.text &&
      original.item.block.created_by?.id !== each.item.block.created_by?.id;
    return isRetyped ? { ...each, tag: undefined } : each;
  });
}

function taggedItem(block: NoteBlock, tag: ItemTag, people: People): NoteLine | undefined {
  const { id, owner, copy, legacy, unlabelled } = tag;
  const fields = readItem(block, people, owner);
  if (!fields) return undefined;
  const item = { ...fields, id, ...(copy && { copy }), ...(legacy && { legacy }) };
  if (!unlabelled || !item.ownerLabel) return item;
  const { ownerLabel, ...rest } = item;
  return { ...rest, owner, text: `${ownerLabel}: ${item.text}` };
}
