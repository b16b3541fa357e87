import type { NumberedSentence } from "../evidence/sentences.ts";
import { type Evidence, INSTRUCTIONS } from "../evidence/types.ts";
import type { Problem } from "../levels.ts";

/** Gives the words of the sentences that a model cites, in spoken order. A number that no sentence has is a fault. */
export type CitationReader = (cites: readonly number[]) => { evidence: Evidence[]; problems: Problem[] };

export function citationReader(sentences: readonly NumberedSentence[], instructions?: string): CitationReader {
  const byNumber = new Map(sentences.map(({ sentence, turn, quote }) => [sentence, { turn, sentence, quote }]));
  if (instructions) byNumber.set(INSTRUCTIONS, { turn: INSTRUCTIONS, sentence: INSTRUCTIONS, quote: instructions });
  return (cites) => {
    const numbers = [...new Set(cites)].sort((a, b) => a - b);
    const missing = numbers.filter((number) => !byNumber.has(number));
    return {
      evidence: numbers.flatMap((number) => byNumber.get(number) ?? []),
      problems:
        missing.length > 0
          ? [
              {
                code: "no_such_sentence",
                message: `The transcript has no sentence ${missing.slice(0, 5).join(" or ")}.`,
              },
            ]
          : [],
    };
  };
}
