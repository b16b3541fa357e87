import { monthNumber } from "../../base/months.ts";
import type { NumberedSentence } from "../evidence/sentences.ts";
import type { Claim } from "../evidence/types.ts";
import { isEverydayStem } from "../language/everyday-words.ts";
import { isNumberWord } from "../language/numbers.ts";
import { isTaskVerb } from "../language/verbs.ts";
import { isContentWord, stemOf, stemsIn, wordsOf } from "../language/words.ts";
import type { Problem } from "../levels.ts";

const MIN_WORD_LENGTH = 5;
/** A stem of this length is also found inside a word: "depress" in "antidepressants". */
const LONG_STEM = 7;

const telling = (text: string): string[] =>
  wordsOf(text)
    .filter(({ key }) => key.length >= MIN_WORD_LENGTH && isContentWord(key))
    .filter(({ key }) => !isTaskVerb(key) && !isNumberWord(key) && !monthNumber(key))
    .map(({ key }) => stemOf(key))
    .filter((stem) => !isEverydayStem(stem));

/**
 * The stems that would give a concern away: those of its first sentence, and those that its summary shares with the
 * others. A word that the session had already used, or that is in `records`, belongs to the work.
 */
export function concernStems(
  concerns: readonly Claim[],
  sentences: readonly NumberedSentence[],
  records: string[],
): string[] {
  const cited = new Set(concerns.flatMap(({ evidence }) => evidence.map(({ sentence }) => sentence)));
  const first = sentences.findIndex(({ sentence }) => cited.has(sentence));
  const work = stemsIn([...records, ...sentences.slice(0, Math.max(0, first)).map(({ quote }) => quote)].join(" "));
  const stems = concerns.flatMap(({ text, evidence }) => {
    const summary = stemsIn(text);
    return evidence.flatMap(({ quote }, at) => telling(quote).filter((stem) => at === 0 || summary.has(stem)));
  });
  return [...new Set(stems)].filter((stem) => !work.has(stem));
}

/** Flags a line that uses a concern's words, or rests on a sentence that does. The message does not repeat them. */
export function checkNoEcho(texts: readonly string[], stems: readonly string[]): Problem[] {
  const keys = texts.flatMap(wordsOf).map(({ key }) => key);
  const echoes = stems.some((stem) =>
    keys.some((key) => stemOf(key) === stem || (stem.length >= LONG_STEM && key.includes(stem))),
  );
  return echoes
    ? [{ code: "concern_echoed", message: "This may give away a concern: it uses some of the same words." }]
    : [];
}
