import type { Notice } from "../base/errors.ts";
import { plural } from "../base/text.ts";
import { quoted } from "./messages.ts";
import type { ParsedTranscript, Turn } from "./types.ts";

type Cleaned = Pick<ParsedTranscript, "pieces" | "warnings">;

/** Leaves out words that were said once and written twice. Only times can tell those from a real repetition. */
export function withoutDoubledSpeech(all: readonly Turn[]): Cleaned {
  const captions = withoutCarriedWords(withContinuationsJoined(all));
  const { pieces, warnings } = withoutEchoes(captions.pieces);
  return { pieces, warnings: [...captions.warnings, ...warnings] };
}

/** A named speaker's lines without a time belong to the timed line above them. */
function withContinuationsJoined(all: readonly Turn[]): Turn[] {
  const pieces: Turn[] = [];
  for (const piece of all) {
    if (!piece.text.trim()) continue;
    const last = pieces.at(-1);
    const continues = piece.speaker !== null && piece.start === undefined && last?.speaker === piece.speaker;
    if (continues) last.text += ` ${piece.text}`;
    else pieces.push({ ...piece });
  }
  return pieces;
}

const secondsBetween = (one: Turn, other: Turn): number =>
  Math.abs((other.start ?? Number.NaN) - (one.start ?? Number.NaN));
const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
const wordsOf = (text: string): string[] => text.trim().split(/\s+/);
const doubled = (message: string): Notice[] => [{ code: "speech_doubled", message }];

const MAX_CAPTION_SECONDS = 10;
const [MIN_OVERLAP, MAX_OVERLAP] = [3, 40];

/**
 * Live captions grow ("split the", "split the data"), or slide on by a few words. A person who restarts a sentence does
 * the same, so the words are left out only where over a third of the file's captions do it.
 */
function withoutCarriedWords(all: Turn[]): Cleaned {
  const overlaps = all.map((piece, at) => {
    const before = all[at - 1];
    const follows = before?.speaker === piece.speaker && secondsBetween(before, piece) <= MAX_CAPTION_SECONDS;
    return follows ? overlapOf(before.text, piece.text) : undefined;
  });
  const count = overlaps.filter(Boolean).length;
  if (count < 2 || count * 3 <= all.length) return { pieces: all, warnings: [] };

  const kept: { piece: Turn; words: string[] }[] = [];
  all.forEach((piece, at) => {
    const last = kept.at(-1);
    // A caption that has finished growing is often shown once more.
    const isFinalCopy =
      overlaps[at - 1] &&
      last?.piece.speaker === piece.speaker &&
      lettersOf(all[at - 1]?.text ?? "") === lettersOf(piece.text);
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
    warnings: doubled(`${count} captions began with the words of the one before. Those words are given once.`),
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

const MIN_ECHO_WORDS = 5;
const MAX_ECHO_SECONDS = 2;
const FASTEST_WORDS_PER_SECOND = 5;

/**
 * A microphone that hears the loudspeaker gives the other person's words a second speaker. An echo starts while the
 * words are still being said. Someone who repeats them starts afterwards.
 */
function withoutEchoes(all: Turn[]): Cleaned {
  const starts = all.flatMap(({ start }) => start ?? []);
  // Times in whole minutes, or shared by a block of turns, do not show who spoke at once.
  const areExact = new Set(starts).size * 2 > all.length && starts.some((start) => start % 60 !== 0);
  const pieces: Turn[] = [];
  const echoes: string[] = [];
  for (const piece of all) {
    if (areExact && pieces.slice(-2).some((said) => isEcho(piece, said))) echoes.push(piece.text.trim());
    else pieces.push(piece);
  }
  if (echoes.length === 0) return { pieces, warnings: [] };
  const what = `${plural(echoes.length, "line")} that another speaker was saying at that moment`;
  return { pieces, warnings: doubled(`Left out as a loudspeaker's echo: ${what} (${quoted(echoes)}).`) };
}

function isEcho(piece: Turn, said: Turn): boolean {
  if (piece.speaker === said.speaker || piece.speaker === null || said.speaker === null) return false;
  const delay = secondsBetween(said, piece);
  if (!(delay <= MAX_ECHO_SECONDS)) return false;
  if (said.text.length > piece.text.length * 2) return false;
  const words = wordsOf(said.text).length;
  if (words < MIN_ECHO_WORDS || delay >= words / FASTEST_WORDS_PER_SECOND) return false;
  if (said.text.replace(/\D+/g, "") !== piece.text.replace(/\D+/g, "")) return false;
  // The two copies are transcribed apart, so "README" in one may be "read me" in the other.
  const [one, other] = [trigramsOf(said.text), trigramsOf(piece.text)];
  return [...other].filter((trigram) => one.has(trigram)).length > Math.max(one.size, other.size) * 0.8;
}

function trigramsOf(text: string): Set<string> {
  const letters = lettersOf(text);
  return new Set(Array.from({ length: Math.max(0, letters.length - 2) }, (_, at) => letters.slice(at, at + 3)));
}
