import { monthNumber } from "../../base/months.ts";
import type { NumberedSentence } from "../evidence/sentences.ts";
import type { Claim } from "../evidence/types.ts";
import { isEverydayStem } from "../language/everyday-words.ts";
import { isNumberWord } from "../language/numbers.ts";
import { isTaskVerb } from "../language/verbs.ts";
import { isContentWord, isUnspaced, stemOf, wordsOf } from "../language/words.ts";
import type { Problem } from "../levels.ts";

const MIN_WORD_LENGTH = 3;
/** A stem of this length is also found inside a word: "depress" in "antidepressants". */
const LONG_STEM = 7;
/** A word that this many other sentences use is the session's subject. */
const SUBJECT_USES = 3;

/** The stems of a text's uncommon words. Without spaces there are no words, so pairs of characters stand in for them. */
function termsIn(text: string): string[] {
  const keys = wordsOf(text).map(({ key }) => key);
  return keys.flatMap((key, at) => {
    if (isUnspaced(key))
      return isUnspaced(keys[at - 1] ?? "") && !/\p{sc=Hiragana}/u.test(key) ? keys[at - 1] + key : [];
    const isPlain =
      !isContentWord(key) || isTaskVerb(key) || isNumberWord(key) || monthNumber(key) || isEverydayStem(stemOf(key));
    return key.length < MIN_WORD_LENGTH || isPlain ? [] : stemOf(key);
  });
}

/** `work` is text that is about the work for certain, such as the guide. `notes` may hold an earlier disclosure. */
export type KnownTexts = { work: string[]; notes: string[] };

/**
 * The terms that would give a concern away: those of its sentences that do not belong to the work. A term that the
 * model's summary uses is the concern's, even if earlier notes or the rest of the session use it too.
 */
export function concernTerms(
  concerns: readonly Claim[],
  sentences: readonly NumberedSentence[],
  known: KnownTexts,
): string[] {
  const cited = new Set(concerns.flatMap(({ evidence }) => evidence.map(({ sentence }) => sentence)));
  const first = sentences.find(({ sentence }) => cited.has(sentence))?.sentence ?? 0;
  const work = new Set(known.work.flatMap(termsIn));
  const uses = new Map(known.notes.flatMap(termsIn).map((term) => [term, SUBJECT_USES]));
  for (const { sentence, quote } of sentences.filter((each) => !cited.has(each.sentence))) {
    for (const term of new Set(termsIn(quote)))
      uses.set(term, (uses.get(term) ?? 0) + (sentence < first ? SUBJECT_USES : 1));
  }
  const summarised = new Set(concerns.flatMap(({ text }) => termsIn(text)));
  const said = new Set(concerns.flatMap(({ evidence }) => evidence.flatMap(({ quote }) => termsIn(quote))));
  return [...said].filter((term) => !work.has(term) && (summarised.has(term) || (uses.get(term) ?? 0) < SUBJECT_USES));
}

export function echoes(text: string, terms: readonly string[]): boolean {
  const own = new Set(termsIn(text));
  return terms.some((term) => own.has(term) || (term.length >= LONG_STEM && text.toLowerCase().includes(term)));
}

/** Flags a line that uses a concern's words, or rests on a sentence that does. The message does not repeat them. */
export const checkNoEcho = (texts: readonly string[], terms: readonly string[]): Problem[] =>
  texts.some((text) => echoes(text, terms))
    ? [{ code: "concern_echoed", message: "This may give away a concern: it uses some of the same words." }]
    : [];
