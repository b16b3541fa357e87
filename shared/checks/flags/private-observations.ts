import type { Notice } from "../../base/errors.ts";
import type { Grounding } from "../evidence/grounding.ts";
import { contentStems, runsOf, wordsOf } from "../language/words.ts";

/** In words of substance. A short run may be only the session's subject; a long one is a copy. */
const RUN = { short: 3, long: 5 };

/** Flags a text for sharing that repeats a run of a private observation's words. */
export function checkNotPrivate(text: string, observations: readonly string[], grounding: Grounding): Notice[] {
  const stems = contentStems(wordsOf(text));
  const wasSaid = (run: string): boolean =>
    grounding.turns.some((_, at) => {
      const said = contentStems(grounding.quotes.wordsIn(at + 1));
      return run.split(" ").every((stem) => said.includes(stem));
    });
  const isEchoed = (observation: string): boolean => {
    const own = contentStems(wordsOf(observation));
    const shared = (length: number): string[] =>
      runsOf(own, length).filter((run) => runsOf(stems, length).includes(run));
    const isCopied = own.length > 1 && shared(Math.min(own.length, RUN.long)).length > 0;
    return isCopied || !shared(RUN.short).every(wasSaid);
  };
  const message = "This repeats a private observation, and the student may read the report.";
  return observations.some(isEchoed) ? [{ code: "private_in_report", message }] : [];
}
