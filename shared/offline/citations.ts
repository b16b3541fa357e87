import { groupBy } from "../base/group-by.ts";
import type { Claim } from "../checks/evidence/types.ts";
import type { OfflineInput } from "./input.ts";

/** The drafter reasons about clauses, and must answer with the numbers of the sentences that hold them. */
export function citer({ speech }: OfflineInput) {
  const sentencesOf = groupBy(speech.sentences, ({ turn }) => turn);
  return <Cited extends Pick<Claim, "evidence">>({ evidence, ...rest }: Cited) => {
    const cites = evidence.flatMap(({ turn, sentence, quote }) => {
      if (sentence !== undefined) return sentence;
      const inTurn = sentencesOf.get(turn) ?? [];
      const holding = inTurn.find((each) => each.quote.includes(quote));
      // A clause can run over the end of a sentence that was cut for its length.
      const overlapping = (): (typeof inTurn)[number][] =>
        inTurn
          .filter((each) => each.quote.includes(quote.slice(0, EDGE)) || each.quote.includes(quote.slice(-EDGE)))
          .slice(0, 2);
      return (holding ? [holding] : overlapping()).map((each) => each.sentence);
    });
    return { ...rest, cites: [...new Set(cites)] };
  };
}

/** In characters. */
const EDGE = 15;
