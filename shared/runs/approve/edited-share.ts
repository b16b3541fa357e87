import { foldedWords } from "../../base/text.ts";

/** The share of words that the mentor added, removed or replaced: 0 is untouched, 1 is rewritten. Order is ignored. */
export function editedShare(drafted: string, approved: string): number {
  const [before, after] = [foldedWords(drafted), foldedWords(approved)];
  const unused = new Map<string, number>();
  for (const word of before) unused.set(word, (unused.get(word) ?? 0) + 1);
  let kept = 0;
  for (const word of after) {
    const left = unused.get(word) ?? 0;
    if (left > 0) kept++;
    unused.set(word, left - 1);
  }
  const longer = Math.max(before.length, after.length);
  return longer === 0 ? 0 : Math.round((1 - kept / longer) * 10_000) / 10_000;
}
