import { isReworded } from "../../../notes/edit.ts";
import { isItem, type NoteLine, toBlock } from "../../../notes/lines.ts";
import { BLOCK_CHARS, MAX_DEPTH, toWritten } from "../write-blocks.ts";
import { type PlacedLine, toTagged } from "./lines.ts";

/** A line that is wanted, and the line on the page whose block will hold it. Without one, it needs a new block. */
export type Match = { line: NoteLine; placed?: PlacedLine; parent?: Match };

export type Matches = {
  /** The wanted lines in order, without `misplaced`. */
  wanted: Match[];
  /** Hand-written lines that are wanted in another place. They stay where they are. */
  misplaced: Required<Omit<Match, "parent">>[];
  unwanted: PlacedLine[];
};

/** What it is worth to pair two lines. A hand-written line cannot move, so keeping it in place is worth most. */
const WORTH = { sameByHand: 5, same: 4, rewordedByHand: 2, rewritten: 1, none: 0 };

/**
 * Pairs as much as it can without changing any order, since Notion cannot move a block.
 * With `isReplacing`, the wanted lines are new notes, and none is taken for a rewording of a hand-written line.
 */
export function matchLines(onPage: readonly PlacedLine[], lines: readonly NoteLine[], isReplacing: boolean): Matches {
  const olds = onPage.map((placed) => ({ placed, ...describe(placed.line) }));
  const news = lines.map((line) => ({ line, ...describe(line), type: toWritten(toTagged(line)).type }));

  function worth(old: (typeof olds)[number], next: (typeof news)[number]): number {
    const { ours, item, line } = old.placed;
    const isProse = !isItem(line) && !isItem(next.line);
    if (!ours) {
      if (old.identity === next.identity) return WORTH.sameByHand;
      const mayBeReworded = isProse && !isReplacing && old.shape === next.shape;
      return mayBeReworded && isReworded(old.text, next.text) ? WORTH.rewordedByHand : WORTH.none;
    }
    if (old.shape !== next.shape) return WORTH.none;
    if (isProse && old.identity === next.identity) return WORTH.same;
    // Notion cannot change a block's type. A to-do can hold any status, though.
    const fits = item.block.type === next.type || (item.block.type === "to_do" && isItem(next.line));
    if (!fits || next.text.length > BLOCK_CHARS) return WORTH.none;
    if (isProse) return WORTH.rewritten;
    return old.identity === next.identity ? WORTH.same : WORTH.none;
  }

  const pairs = bestPairs(olds, news, worth);
  const paired = new Set(pairs.values());
  const strays = olds.filter((old) => !old.placed.ours && !paired.has(old));
  const misplaced: Matches["misplaced"] = [];
  const wanted = news.flatMap((next): Match[] => {
    const { line } = next;
    const at = pairs.has(next) ? -1 : strays.findIndex(({ identity }) => identity === next.identity);
    const [stray] = at < 0 ? [] : strays.splice(at, 1);
    if (stray) misplaced.push({ line, placed: stray.placed });
    return stray ? [] : [{ line, placed: pairs.get(next)?.placed }];
  });

  // A block cannot change its parent either, so a line that does is written again.
  const [oldParents, newParents] = [parentsOf(onPage), parentsOf(wanted)];
  for (const match of wanted) {
    match.parent = newParents.get(match);
    const keepsParent = match.placed && oldParents.get(match.placed) === match.parent?.placed;
    if (match.placed?.ours && (!keepsParent || (match.parent && !match.parent.placed))) match.placed = undefined;
  }
  const kept = new Set([...wanted, ...misplaced].map(({ placed }) => placed));
  return { wanted, misplaced, unwanted: onPage.filter((placed) => !kept.has(placed)) };
}

/** `identity` is what makes two lines the same line. `shape` is what rewriting a block's text cannot change. */
function describe(line: NoteLine): { identity: string; shape: string; text: string } {
  const block = toBlock(line);
  const { text } = block;
  const kind = isItem(line) ? "item" : block.kind;
  const shape = [kind, "depth" in block && block.depth, "level" in block && block.level].join();
  const identity = isItem(line) ? [line.id, line.copy] : [shape, "start" in block ? block.start : undefined, text];
  return { identity: JSON.stringify(identity), shape, text };
}

function parentsOf<Entry extends { line: NoteLine }>(entries: readonly Entry[]): Map<Entry, Entry | undefined> {
  const parents = new Map<Entry, Entry | undefined>();
  const open: Entry[] = [];
  for (const entry of entries) {
    const block = toBlock(entry.line);
    open.splice("depth" in block ? Math.min(block.depth, MAX_DEPTH) : 0);
    parents.set(entry, open.at(-1));
    if ("depth" in block) open.push(entry);
  }
  return parents;
}

/** A longest common subsequence with weights. Equal ends are paired first, so a small edit to long notes is cheap. */
function bestPairs<Old, New>(olds: Old[], news: New[], worth: (old: Old, next: New) => number): Map<New, Old> {
  const pairs = new Map<New, Old>();
  const worthAt = (i: number, j: number): number => {
    const [old, next] = [olds[i], news[j]];
    return old && next ? worth(old, next) : WORTH.none;
  };
  const pair = (i: number, j: number): unknown => pairs.set(news[j] as New, olds[i] as Old);

  let [oldEnd, newEnd, start] = [olds.length, news.length, 0];
  while (worthAt(oldEnd - 1, newEnd - 1) >= WORTH.same) pair(--oldEnd, --newEnd);
  for (; start < Math.min(oldEnd, newEnd) && worthAt(start, start) >= WORTH.same; start++) pair(start, start);

  const width = newEnd - start + 1;
  const table = new Uint32Array((oldEnd - start + 1) * width);
  const cell = (i: number, j: number): number => (i - start) * width + j - start;
  const best = (i: number, j: number): number => table[cell(i, j)] ?? 0;
  for (let i = oldEnd - 1; i >= start; i--) {
    for (let j = newEnd - 1; j >= start; j--) {
      table[cell(i, j)] = Math.max(best(i + 1, j), best(i, j + 1), best(i + 1, j + 1) + worthAt(i, j));
    }
  }
  for (let [i, j] = [start, start]; i < oldEnd && j < newEnd; ) {
    const gain = worthAt(i, j);
    if (gain > 0 && best(i, j) === best(i + 1, j + 1) + gain) pair(i++, j++);
    else if (best(i, j) === best(i + 1, j)) i++;
    else j++;
  }
  return pairs;
}
