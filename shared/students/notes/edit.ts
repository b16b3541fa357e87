import { groupBy } from "../../base/group-by.ts";
import type { Attendance } from "../../base/names.ts";
import { foldedWords } from "../../base/text.ts";
import { attendanceIn } from "./attendance.ts";
import type { NoteBlock } from "./blocks.ts";
import {
  type ItemFields,
  type ItemLine,
  isItem,
  itemText,
  type NoteLine,
  type People,
  readItem,
  readProse,
} from "./lines.ts";

/** A line counts as reworded, not new, if it keeps at least this share of the longer line's words. */
const REWORDED_SHARE = 0.5;
/** A new task that is mistaken for a corrected one may count as done, so an agreed item must keep more. */
const CORRECTED_SHARE = 0.7;
/** Looking for rewordings compares every new line with every removed one, so a wholesale rewrite skips it. */
const MAX_COMPARISONS = 10_000;

export type EditContext = {
  /** The lines that were edited: a draft's, or a saved session's. */
  before: readonly NoteLine[];
  people: People;
  /** An id for a new item in the block at this index. */
  newId(index: number): string;
};

/**
 * Typed lines from notes that the mentor edited as text. Text carries no ids, so an item keeps its id by matching a line
 * of `before`: exactly, or else by most of its words. `attendance` is set if a line states it.
 */
export function readEditedNotes(
  blocks: readonly NoteBlock[],
  { before, people, newId }: EditContext,
): { lines: NoteLine[]; attendance?: Attendance } {
  const earlier = before.filter(isItem);
  const labelsOf = (owner: ItemLine["owner"]): string[] => [
    ...new Set(earlier.flatMap((line) => (line.owner === owner && line.ownerLabel) || [])),
  ];
  const known = {
    student: [...people.student, ...labelsOf("student")],
    mentor: [...people.mentor, ...labelsOf("mentor")],
  };
  const items = blocks.map((block) => readItem(block, known));
  const matches = matchItems(items, earlier);

  const lines = blocks.flatMap((block, at): NoteLine[] => {
    const [item, match] = [items[at], matches.get(at)];
    if (attendanceIn(block)) return [];
    if (item && match) return editedItem(item, match, () => newId(at));
    // A bullet that ends in "(replaced)" and matches nothing is just a remark.
    if (item && block.kind === "todo") return [{ ...item, id: newId(at) }];
    return [readProse(block, blocks[at - 1])];
  });
  return { lines, attendance: blocks.map(attendanceIn).find(Boolean) };
}

/** A copy cannot change its item, which belongs to another session. So a reworded copy replaces it with a new item. */
export function editedItem(edited: ItemFields, original: ItemLine, newId: () => string): ItemLine[] {
  const { id, copy, legacy } = original;
  const isSameText = itemText(edited) === itemText(original);
  // A line that names no owner keeps the one that it had.
  const line = { ...edited, owner: edited.ownerLabel || original.ownerLabel ? edited.owner : original.owner };
  if (!copy || isSameText || edited.status !== "open") {
    return [{ ...line, id, ...(copy && { copy }), ...(legacy && { legacy }) }];
  }
  const { since: _since, ...replaced } = original;
  return [
    { ...line, id: newId() },
    { ...replaced, depth: edited.depth, status: "replaced" },
  ];
}

/**
 * For notes that replace `earlier` ones. An item that both agree in the same words keeps its id, so whatever closed it still does.
 * It also keeps a tick that was added since.
 */
export function keepingItemIds(lines: readonly NoteLine[], earlier: readonly NoteLine[]): NoteLine[] {
  const agreedEarlier = earlier.filter(isItem).filter(({ copy, legacy }) => !copy && !legacy);
  const unused = new Set(agreedEarlier);
  return lines.map((line) => {
    if (!isItem(line) || line.copy) return line;
    const match = agreedEarlier.find(
      (each) => unused.has(each) && each.text === line.text && [each.owner, "unclear"].includes(line.owner),
    );
    if (!match) return line;
    unused.delete(match);
    return { ...line, id: match.id, status: line.status === "open" ? match.status : line.status };
  });
}

/** By each edited item's index, the line that it came from. No line is used twice. */
function matchItems(edited: readonly (ItemFields | undefined)[], earlier: readonly ItemLine[]): Map<number, ItemLine> {
  const matches = new Map<number, ItemLine>();
  const unused = new Set(earlier);
  const unmatched = (): [number, ItemFields][] =>
    edited.flatMap((item, at): [number, ItemFields][] => (item && !matches.has(at) ? [[at, item]] : []));

  function pair(at: number, line: ItemLine | undefined): void {
    if (!line || matches.has(at) || !unused.delete(line)) return;
    matches.set(at, line);
  }

  function matchBy(keyOf: (item: ItemFields) => string, only = (_: ItemFields): boolean => true): void {
    const byKey = groupBy([...unused], keyOf);
    for (const [at, item] of unmatched()) if (only(item)) pair(at, byKey.get(keyOf(item))?.shift());
  }

  matchBy((item) => JSON.stringify([itemText(item), item.since, item.status]));
  matchBy((item) => JSON.stringify([itemText(item), item.since]));
  // An unticked line with no date of its own may be homework that is set again, so it is left to be a new item.
  matchBy(itemText, ({ status, since }) => status !== "open" || since !== undefined);

  if (unmatched().length * unused.size > MAX_COMPARISONS) return matches;
  const candidates = unmatched().flatMap(([at, item]) =>
    [...unused]
      .filter((line) => (line.copy ? isRewordedCopy(item, line) : isCorrected(item.text, line.text)))
      .map((line) => ({ at, line, share: sharedWords(item.text, line.text) })),
  );
  for (const { at, line } of candidates.sort((a, b) => b.share - a.share)) pair(at, line);
  return matches;
}

/** A new to-do may well resemble an earlier one. Only the date that a copy carries shows that it is that copy. */
const isRewordedCopy = (item: ItemFields, copy: ItemLine): boolean =>
  copy.since !== undefined && copy.since === item.since && isReworded(item.text, copy.text);

/** Most of the words are kept, or more are added after them. Another number, as in "chapter 5", is another task. */
function isCorrected(edited: string, original: string): boolean {
  if (edited.startsWith(`${original} `) || edited.startsWith(`${original},`)) return true;
  const numbersIn = (text: string): string => text.match(/\d+/g)?.join() ?? "";
  return numbersIn(edited) === numbersIn(original) && sharedWords(edited, original) >= CORRECTED_SHARE;
}

export const isReworded = (a: string, b: string): boolean => sharedWords(a, b) >= REWORDED_SHARE;

function sharedWords(a: string, b: string): number {
  const [ours, theirs] = [new Set(foldedWords(a)), new Set(foldedWords(b))];
  return [...ours].filter((word) => theirs.has(word)).length / Math.max(ours.size, theirs.size, 1);
}
