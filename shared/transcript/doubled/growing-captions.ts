import type { Speech, Turn } from "../types.ts";
import { lettersOf, secondsBetween, wordsOf } from "./compare.ts";

const MAX_CAPTION_SECONDS = 10;
const MIN_CARRIED = 4;
const [MIN_OVERLAP, MAX_OVERLAP] = [3, 40];

/**
 * Live captions grow ("split the", "split the data"), or slide on by a few words. A person who restarts a sentence does
 * the same, so the words are left out only where over a third of the file's captions do it.
 */
export function withoutCarriedWords(all: Turn[]): Speech {
  const overlaps = all.map((piece, at) => {
    const before = all[at - 1];
    const follows = before?.speaker === piece.speaker && secondsBetween(before, piece) <= MAX_CAPTION_SECONDS;
    return follows ? overlapOf(before.text, piece.text) : undefined;
  });
  const count = overlaps.filter(Boolean).length;
  // In a short file, two people who start again ("No." "No, not that one.") are already a third.
  const isHabit = count >= MIN_CARRIED || overlaps.some((overlap, at) => overlap && overlaps[at - 1]);
  if (!isHabit || count * 3 <= all.length) return { pieces: all, warnings: [] };

  const kept: { piece: Turn; words: string[] }[] = [];
  all.forEach((piece, at) => {
    const last = kept.at(-1);
    const before = all[at - 1];
    // A caption that has finished growing is often shown once more.
    const isFinalCopy =
      overlaps[at - 1] &&
      before?.speaker === piece.speaker &&
      secondsBetween(before, piece) <= MAX_CAPTION_SECONDS &&
      lettersOf(before.text) === lettersOf(piece.text);
    const words = wordsOf(piece.text);
    const overlap = overlaps[at] ?? (isFinalCopy ? words.length : 0);
    if (last && overlap) {
      // The later caption has the corrected words.
      last.words.length = Math.max(0, last.words.length - overlap);
      for (const word of words) last.words.push(word);
    } else kept.push({ piece, words });
  });
  return {
    pieces: kept.map(({ piece, words }) => ({ ...piece, text: words.join(" ") })),
    warnings: [
      {
        code: "speech_doubled",
        message: `${count} captions began with the words of the one before. Those words are given once.`,
      },
    ],
  };
}

/** How many of a caption's last words the next one shows again, before words of its own. */
function overlapOf(earlier: string, later: string): number | undefined {
  // Most pairs are ruled out here, before the slower work on each word.
  const opening = /[\p{L}\p{N}]+/u.exec(later)?.[0].toLowerCase();
  if (!opening || !earlier.toLowerCase().includes(opening)) return undefined;
  const before = wordsOf(earlier).map(lettersOf);
  const after = wordsOf(later).map(lettersOf);
  const opensWith = (words: string[]): boolean => words.every((word, at) => word === after[at]);
  if (after.length > before.length) {
    // The last word of a growing caption is often a first guess, but not where it ended a sentence.
    const mayBeCorrected = before.length > MIN_OVERLAP && !/[.?!]\s*$/.test(earlier);
    if (opensWith(mayBeCorrected ? before.slice(0, -1) : before)) return before.length;
  }
  for (let size = Math.min(before.length - 1, after.length - 1, MAX_OVERLAP); size >= MIN_OVERLAP; size--) {
    if (before.at(-size) === after[0] && opensWith(before.slice(-size))) return size;
  }
  return undefined;
}
