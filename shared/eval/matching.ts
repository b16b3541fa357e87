import { fold } from "../base/text.ts";
import type { Expectations } from "./cases.ts";
import type { DraftedItem } from "./read-draft.ts";

export type ExpectedItem = NonNullable<Expectations["actionItems"]>[number];

/** Each entry of `words` must start a word of the text, ignoring case and accents. `a|b` offers a choice. */
export function hasWords(text: string, words: readonly string[]): boolean {
  const folded = ` ${fold(text)}`;
  // Some scripts, such as Japanese, put no spaces between words.
  const occurs = (choice: string): boolean => folded.includes(/^[a-z\d]/.test(choice) ? ` ${choice}` : choice);
  return words.every((choices) => choices.split("|").map(fold).some(occurs));
}

/**
 * Pairs as many expected items as it can, one to one. A repeated item is an extra, and two tasks in one count once.
 * The owner and the date only break ties: they are scored afterwards.
 */
export function pairItems(
  expected: readonly ExpectedItem[],
  drafted: readonly DraftedItem[],
): Map<DraftedItem, ExpectedItem> {
  const pairs = new Map<DraftedItem, ExpectedItem>();

  function candidatesFor(item: ExpectedItem): DraftedItem[] {
    const fit = ({ owner, due }: DraftedItem): number => 2 * Number(owner === item.owner) + Number(due === item.due);
    return drafted.filter(({ task }) => hasWords(task, item.words)).sort((a, b) => fit(b) - fit(a));
  }

  /** Pairs `item` with an unpaired candidate, or with one whose current pair can be moved to another. */
  function tryToPair(item: ExpectedItem, tried: Set<DraftedItem>): boolean {
    const canVacate = (candidate: DraftedItem): boolean => {
      const holder = pairs.get(candidate);
      if (!holder || item.optional || tried.has(candidate)) return false;
      return tryToPair(holder, tried.add(candidate));
    };
    const candidates = candidatesFor(item);
    const chosen = candidates.find((candidate) => !pairs.has(candidate)) ?? candidates.find(canVacate);
    if (chosen) pairs.set(chosen, item);
    return chosen !== undefined;
  }

  for (const item of expected.toSorted((a, b) => Number(a.optional) - Number(b.optional))) tryToPair(item, new Set());
  return pairs;
}
