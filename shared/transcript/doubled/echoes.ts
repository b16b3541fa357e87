import { plural } from "../../base/text.ts";
import { quoted } from "../messages.ts";
import type { Speech, Turn } from "../types.ts";
import { lettersOf, secondsBetween, wordsOf } from "./compare.ts";

const MIN_ECHO_WORDS = 5;
const MAX_ECHO_SECONDS = 2;
const FASTEST_WORDS_PER_SECOND = 5;

/**
 * A microphone that hears the loudspeaker gives the other person's words a second speaker. An echo starts while the
 * words are still being said. Someone who repeats them starts afterwards.
 */
export function withoutEchoes(all: Turn[]): Speech {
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
  return {
    pieces,
    warnings: [{ code: "speech_doubled", message: `Left out as a loudspeaker's echo: ${what} (${quoted(echoes)}).` }],
  };
}

/** People do say these at the same moment. */
const GREETING = /\b(?:thanks?|bye|goodbye|hello|see you|talk to you|to meet you|have a (?:good|great|nice))\b/i;
const MAX_GREETING_WORDS = 10;

/** Who, whether, when and how many. A line that differs in one of these is an answer or a correction. */
const DECIDING_WORD = /\d|n['’]t\b|\b(?:i|you|we|not?|never|next|tomorrow|\w{2,6}day)\b/gi;
const decidingWordsOf = (text: string): string => lettersOf(text.match(DECIDING_WORD)?.join("") ?? "");

function isEcho(piece: Turn, said: Turn): boolean {
  if (piece.speaker === said.speaker || piece.speaker === null || said.speaker === null) return false;
  const delay = secondsBetween(said, piece);
  if (!(delay <= MAX_ECHO_SECONDS)) return false;
  if (said.text.length > piece.text.length * 2) return false;
  const words = wordsOf(said.text).length;
  if (words < MIN_ECHO_WORDS || delay >= words / FASTEST_WORDS_PER_SECOND) return false;
  if (words <= MAX_GREETING_WORDS && GREETING.test(said.text)) return false;
  const asksBack = piece.text.trimEnd().endsWith("?") && !said.text.includes("?");
  if (asksBack || decidingWordsOf(said.text) !== decidingWordsOf(piece.text)) return false;
  // The two copies are transcribed apart, so "README" in one may be "read me" in the other.
  const [one, other] = [trigramsOf(said.text), trigramsOf(piece.text)];
  return [...other].filter((trigram) => one.has(trigram)).length > Math.max(one.size, other.size) * 0.8;
}

function trigramsOf(text: string): Set<string> {
  const letters = lettersOf(text);
  return new Set(Array.from({ length: Math.max(0, letters.length - 2) }, (_, at) => letters.slice(at, at + 3)));
}
