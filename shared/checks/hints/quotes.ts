import type { Claim, Evidence } from "../evidence/types.ts";
import { contentStems, countShared, isUnspaced, looksEnglish, shortStemsIn, wordsOf } from "../language/words.ts";
import type { Problem } from "../levels.ts";

function saysSomething({ quote }: Evidence): boolean {
  const words = wordsOf(quote);
  const contentWords = contentStems(words).length;
  // Two characters of Chinese or Japanese make about one word.
  const length = words.reduce((sum, { key }) => sum + (isUnspaced(key) ? 0.5 : 1), 0);
  return length >= (contentWords > 0 ? 3 : 6) || (contentWords >= 2 && !isUnspaced(quote));
}

/** "Will do." proves nothing alone. Beside a longer quote, it shows that a request was accepted. */
export const checkQuoteLength = (evidence: readonly Evidence[]): Problem[] =>
  evidence.length === 0 || evidence.some(saysSomething)
    ? []
    : [{ code: "quote_too_short", message: "The quoted words are too few to show this." }];

/** A model that miscounts cites a sentence about something else. */
export function checkQuoteRelated({ text, evidence }: Claim): Problem[] {
  const speech = evidence.map(({ quote }) => quote).join(" ");
  const stems = shortStemsIn(text);
  const isComparable =
    evidence.length > 0 && stems.size >= 2 && looksEnglish(wordsOf(text)) === looksEnglish(wordsOf(speech));
  return isComparable && countShared(stems, shortStemsIn(speech)) === 0
    ? [{ code: "quote_unrelated", message: "The quoted words have no word in common with this." }]
    : [];
}
