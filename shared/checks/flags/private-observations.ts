import type { Grounding } from "../evidence/grounding.ts";
import { contentStems, ngrams, stemsIn, wordsOf } from "../language/words.ts";
import type { Problem } from "../levels.ts";

/** In content words. A long shared phrase is a copy. A short one is allowed if it was also said in the session. */
const PHRASE_LENGTH = { short: 3, long: 5 };

/** Flags report text that repeats a phrase from a private observation. */
export function checkNotPrivate(text: string, observations: readonly string[], grounding: Grounding): Problem[] {
  // Any two lines about the student share their name.
  const name = stemsIn(grounding.student ?? "");
  const stemsOf = (line: string): string[] => contentStems(wordsOf(line)).filter((stem) => !name.has(stem));
  const stems = stemsOf(text);
  const wasSaid = (phrase: string): boolean =>
    grounding.turns.some((_, at) => {
      const said = contentStems(grounding.quotes.wordsIn(at + 1));
      return phrase.split(" ").every((stem) => said.includes(stem));
    });
  const isRepeated = (observation: string): boolean => {
    const own = stemsOf(observation);
    const shared = (length: number): string[] =>
      ngrams(own, length).filter((phrase) => ngrams(stems, length).includes(phrase));
    const isCopied = own.length > 1 && shared(Math.min(own.length, PHRASE_LENGTH.long)).length > 0;
    return isCopied || !shared(PHRASE_LENGTH.short).every(wasSaid);
  };
  const message = "This repeats a private observation, and the student may read the report.";
  return observations.some(isRepeated) ? [{ code: "private_in_report", message }] : [];
}
