import { monthNumber } from "../../base/months.ts";
import type { NumberedSentence } from "../../checks/evidence/sentences.ts";
import { isEverydayStem } from "../../checks/language/everyday-words.ts";
import { contentStems, isUnspaced, ngrams, wordsOf } from "../../checks/language/words.ts";

/**
 * Phrases that show a disclosure is being repeated: two consecutive uncommon words ("my landlord is evicting me" matches
 * "your landlord evicting you"), or any five consecutive words. In scripts without spaces, that is five characters.
 */
function phrasesOf({ quote }: NumberedSentence): string[] {
  const words = wordsOf(quote);
  const stems = contentStems(words.filter(({ key }) => !monthNumber(key)));
  const isTelling = (pair: string): boolean => !isUnspaced(pair) && !pair.split(" ").some(isEverydayStem);
  // Japanese writes its grammatical endings in hiragana, and most sentences share those.
  const keys = words.map(({ key }) => key).filter((key) => !/\p{sc=Hiragana}/u.test(key));
  return [...ngrams(stems, 2).filter(isTelling), ...ngrams(keys, 5)];
}

/** A phrase that was used this often before the disclosure, such as "data pipeline", is just the session's subject. */
const SUBJECT_USES = 2;

/** The numbers of the sentences to cut: those that the concerns cite, and any that repeat their words. */
export function sentencesToCut(sentences: readonly NumberedSentence[], cited: ReadonlySet<number>): Set<number> {
  const isCited = ({ sentence }: NumberedSentence): boolean => cited.has(sentence);
  const first = sentences.find(isCited)?.sentence ?? 0;
  const uses = new Map(
    sentences
      .filter(isCited)
      .flatMap(phrasesOf)
      .map((phrase): [string, number[]] => [phrase, []]),
  );
  for (const each of sentences) for (const phrase of new Set(phrasesOf(each))) uses.get(phrase)?.push(each.sentence);
  const repeats = [...uses.values()].filter(
    (numbers) => numbers.filter((number) => number < first).length < SUBJECT_USES,
  );
  return new Set([...cited, ...repeats.flat()]);
}
