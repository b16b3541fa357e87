import { isUnspaced, wordsOf } from "../../checks/language/words.ts";
import type { Turn } from "../../transcript/types.ts";

function countWords(text: string): number {
  return isUnspaced(text) ? wordsOf(text).length : (text.match(/\S+/g)?.length ?? 0);
}

/** Each labelled speaker's share of the words, in order of first speaking. Rounded so that the total is exactly 100. */
export function talkShare(turns: readonly Turn[]): { speaker: string; percent: number }[] {
  const counts = new Map<string, number>();
  for (const { speaker, text } of turns) {
    const words = speaker ? countWords(text) : 0;
    if (speaker && words > 0) counts.set(speaker, (counts.get(speaker) ?? 0) + words);
  }
  if (counts.size < 2) return [];

  const total = [...counts.values()].reduce((sum, count) => sum + count, 0);
  const shares = [...counts].map(([speaker, count]) => ({
    speaker,
    percent: Math.floor((count * 100) / total),
    remainder: (count * 100) % total,
  }));
  const spare = 100 - shares.reduce((sum, { percent }) => sum + percent, 0);
  for (const share of shares.toSorted((a, b) => b.remainder - a.remainder).slice(0, spare)) share.percent++;
  return shares.map(({ speaker, percent }) => ({ speaker, percent }));
}
