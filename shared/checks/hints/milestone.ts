import type { Grounding } from "../evidence/grounding.ts";
import type { Evidence } from "../evidence/types.ts";
import { countShared, looksEnglish, quoted, shortStemsIn, wordsOf } from "../language/words.ts";
import type { Problem } from "../levels.ts";

/** Guides name their final milestones with one verb, and people use other words for them. */
const MILESTONE_SYNONYMS: [milestone: RegExp, words: string][] = [
  [/deploy|publish/i, "live online shipped launched hosted"],
  [/present/i, "showed demo talk slides"],
];

/** In characters. */
const MAX_QUESTION_LENGTH = 120;

/** A milestone puts a percentage in the report, so its quotes, or the question that they answer, should mention it. */
export function checkMilestone(name: string, evidence: Evidence[], { turns }: Grounding): Problem[] {
  const asked = evidence.map(
    ({ turn }) => /[^.?!]*\?$/.exec(turns[turn - 2]?.text.slice(-MAX_QUESTION_LENGTH) ?? "")?.[0],
  );
  const speech = [...evidence.map(({ quote }) => quote), ...asked].join(" ");
  if (evidence.length === 0 || !looksEnglish(wordsOf(speech))) return [];
  const names = [name, ...MILESTONE_SYNONYMS.flatMap(([milestone, words]) => (milestone.test(name) ? words : []))];
  if (countShared(shortStemsIn(speech), shortStemsIn(names.join(" "))) > 0) return [];
  return [{ code: "milestone_not_shown", message: `The quoted words do not mention the milestone ${quoted(name)}.` }];
}
