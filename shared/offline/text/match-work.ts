// Decides whether speech shows a to-do or a milestone to be finished. A wrong tick hides a task for good, and a wrong
// milestone goes into the report, so anything doubtful counts as not finished.

import { countShared, stemOf, stemsIn, wordsOf } from "../../checks/language/words.ts";
import type { DoneWork } from "./done-work.ts";
import { isQuestion, partsOf, type Sentence } from "./sentences.ts";

export const BASE_VERBS: Record<string, string> = {
  built: "build",
  rebuilt: "rebuild",
  wrote: "write",
  written: "write",
  rewrote: "rewrite",
  rewritten: "rewrite",
  drew: "draw",
  drawn: "draw",
  chose: "choose",
  chosen: "choose",
  made: "make",
  ran: "run",
  sent: "send",
  emailed: "send",
  shared: "send",
  share: "send",
  email: "send",
};

/** Stems, with irregular verbs and synonyms of "send" reduced to one form. */
export const baseStemsIn = (text: string): Set<string> =>
  stemsIn(
    wordsOf(text)
      .map(({ key }) => (Object.hasOwn(BASE_VERBS, key) ? BASE_VERBS[key] : key))
      .join(" "),
  );

/** "I finished it" completes a task with one of these verbs, but not one with "present", "test" or "publish". */
const MAKING_VERBS = new Set(
  "build rebuild write rewrite draw make create draft add finish complete implement fix run".split(" ").map(stemOf),
);

/** A piece of work, as a to-do or a milestone names it. */
export type Work = { verb: string | undefined; object: Set<string> };

export function showsFinished(
  { said, finished }: Pick<DoneWork, "said" | "finished">,
  { verb, object }: Work,
): boolean {
  const stems = baseStemsIn(said);
  const shared = countShared(object, stems);
  const isThatVerb = verb !== undefined && stems.has(verb);
  if (isThatVerb) return shared > 0 && shared >= object.size / 2;
  return finished && (verb === undefined || MAKING_VERBS.has(verb)) && shared > object.size / 2;
}

const DENIES =
  /\b(?:have|has|did)(?:n['’]t| not)\b|(?:n['’]t|\bnot) (?:yet|done|finished|started|working|ready)\b|\bstill (?:need|have to|working)/i;

/** The last sentence that says the work is not done. It must name the work at least as fully as `done` does. */
export function findDenial(
  sentences: readonly Sentence[],
  { object }: Work,
  done?: { said: string },
): Sentence | undefined {
  const minShared = Math.max(1, object.size / 2, countShared(object, baseStemsIn(done?.said ?? "")));
  const denies = (part: string): boolean => DENIES.test(part) && countShared(object, baseStemsIn(part)) >= minShared;
  return sentences.findLast((each) => DENIES.test(each.quote) && !isQuestion(each) && partsOf(each).some(denies));
}
