import { isItem, type NoteLine, noteLine } from "../../../notes/lines.ts";
import type { OutlineItem } from "../outline.ts";
import { isListItem } from "../rich-text.ts";
import { toWritten } from "../write-blocks.ts";
import { type BlockUpdate, statusUpdate } from "./edit-blocks.ts";
import { type PlacedLine, toTagged } from "./lines.ts";
import { type Match, matchLines } from "./match-lines.ts";
import { layoutTag } from "./tags.ts";

/** New lines, and where they go. With no `place`, that is below the details. */
export type Insertion = {
  lines: NoteLine[];
  place?: { side: "before" | "after" | "inside"; item: OutlineItem; nesting: number };
};

export type LinePlan = {
  insertions: Insertion[];
  updates: BlockUpdate[];
  removals: OutlineItem[];
  /** How many hand-written lines would have to be reworded, moved or removed. */
  keptCount: number;
};

/** The fewest writes that turn the lines on a page into `lines`. */
export function planLines(onPage: readonly PlacedLine[], lines: readonly NoteLine[], isReplacing: boolean): LinePlan {
  const { wanted, misplaced, unwanted } = matchLines(onPage, lines, isReplacing);
  const pairs = [...wanted, ...misplaced].flatMap(({ line, placed }) => (placed ? { line, placed } : []));
  const reworded = wanted.filter(({ line, placed }) => placed && !placed.ours && !isSameButStatus(placed.line, line));
  return {
    insertions: insertionsFor(wanted),
    updates: pairs.flatMap(({ line, placed }) => updateFor(placed, line) ?? []),
    removals: unwanted.filter(({ ours }) => ours).map(({ item }) => item),
    keptCount: reworded.length + misplaced.length + unwanted.filter(({ ours }) => !ours).length,
  };
}

function isSameButStatus(a: NoteLine, b: NoteLine): boolean {
  const comparable = (line: NoteLine): string =>
    JSON.stringify(isItem(line) ? noteLine.parse({ ...line, status: "open" }) : toWritten(toTagged(line)));
  return comparable(a) === comparable(b) && depthOf(a) === depthOf(b);
}

const depthOf = (line: NoteLine): number => ("depth" in line ? line.depth : 0);

function updateFor({ line: old, item, nesting, ours }: PlacedLine, line: NoteLine): BlockUpdate | undefined {
  const { block } = item;
  const isTodo = block.type === "to_do";
  if (ours && !isSameButStatus(old, line)) {
    const tagged = toTagged(line);
    if ("depth" in tagged && tagged.depth !== nesting) tagged.tags?.push(layoutTag("depth", tagged.depth));
    const { rich_text } = toWritten(tagged).content;
    return { block, content: { rich_text, ...(isTodo && isItem(line) && { checked: line.status !== "open" }) } };
  }
  if (!isItem(old) || !isItem(line) || old.status === line.status) return undefined;
  const update = statusUpdate(block, old.status, line.status);
  return isTodo ? update : { block, content: { rich_text: update.content.rich_text } };
}

/** Each run of new siblings, with what is nested in them, is one insertion. */
function insertionsFor(wanted: readonly Match[]): Insertion[] {
  const insertions: Insertion[] = [];
  let run: { first: Match; members: Set<Match | undefined>; lines: NoteLine[] } | undefined;
  for (const [at, match] of wanted.entries()) {
    if (match.placed) {
      run = undefined;
      continue;
    }
    if (!run || (match.parent !== run.first.parent && !run.members.has(match.parent))) {
      run = { first: match, members: new Set(), lines: [] };
      insertions.push({ lines: run.lines, place: placeFor(wanted, at) });
    }
    run.members.add(match);
    run.lines.push(match.line);
  }
  return insertions;
}

function placeFor(wanted: readonly Match[], at: number): Insertion["place"] {
  const parent = wanted[at]?.parent;
  let previous = wanted[at - 1];
  while (previous && previous !== parent && previous.parent !== parent) previous = previous.parent;
  const above = previous?.placed ?? wanted.slice(0, at).findLast(({ placed }) => placed)?.placed;
  const beside = above ?? wanted.find(({ placed }) => placed)?.placed;
  if (!beside) return undefined;
  const { item, nesting } = beside;
  const closed = outermostClosed(item);
  if (!above || closed) return { side: above ? "after" : "before", item: closed ?? item, nesting };
  if (above === parent?.placed && (isListItem(item.block) || item.block.has_children)) {
    return { side: "inside", item, nesting: nesting + 1 };
  }
  // The lines of a toggle follow it, so the next line goes in at its top.
  const isOpenToggle = item.block.has_children && !("depth" in above.line);
  return { side: isOpenToggle ? "inside" : "after", item, nesting };
}

/** Nothing is added inside a table, Notion's own meeting notes, or a synced block that other pages show. */
function outermostClosed({ parent }: OutlineItem): OutlineItem | undefined {
  if (!parent) return undefined;
  const isClosed = ["table", "meeting_notes", "synced_block"].includes(parent.block.type);
  return outermostClosed(parent) ?? (isClosed ? parent : undefined);
}
