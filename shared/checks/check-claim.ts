import { dueDateProblems } from "./check-due-date.ts";
import { sourcesOf } from "./evidence/cited-sources.ts";
import type { Grounding } from "./evidence/grounding.ts";
import { withoutKnownCounts } from "./evidence/tallies.ts";
import type { Evidence, Statement } from "./evidence/types.ts";
import { findUnsupported } from "./evidence/unsupported-facts.ts";
import { checkHasEvidence, checkHasWords } from "./flags/evidence.ts";
import { flagUnsaid } from "./flags/unsaid-facts.ts";
import { checkQuoteLength, checkQuoteRelated } from "./hints/quotes.ts";
import { hintUncited } from "./hints/uncited-facts.ts";
import type { Problem } from "./levels.ts";
import { dueDatesInText } from "./tasks/due-dates-in-text.ts";

/** With `optional`, a claim may rely on the context alone. Anything that it does cite is still checked. */
export type EvidenceNeed = "required" | "optional";

/** For a line whose words are code's or the mentor's, so that only its evidence is in doubt. */
export const checkEvidence = (evidence: readonly Evidence[], need: EvidenceNeed = "required"): Problem[] => [
  ...(need === "required" ? checkHasEvidence(evidence) : []),
  ...checkQuoteLength(evidence),
];

/** The checks that apply to everything a model writes: its evidence, its numbers, dates and names, and its due dates. */
export function checkClaim(claim: Statement, grounding: Grounding, need: EvidenceNeed = "required"): Problem[] {
  const { text, evidence } = claim;
  const problems = [...checkHasWords(text), ...checkEvidence(evidence, need)];
  if (problems.some(({ code }) => code === "no_evidence")) return problems;
  if (problems.length === 0 && need === "required") problems.push(...checkQuoteRelated(claim));

  const unsupported = findUnsupported(
    withoutKnownCounts(text, grounding.tallies ?? []),
    sourcesOf(evidence, grounding),
  );
  problems.push(...unsupported.flatMap((each) => flagUnsaid(each, grounding) ?? hintUncited(each, grounding) ?? []));
  // Do not flag the same day twice.
  if (problems.some(({ code }) => code === "date_unsupported")) return problems;
  const dueProblems = dueDatesInText(claim, grounding).flatMap(dueDateProblems);
  return [...problems.filter(({ code }) => code !== "date_not_cited" || dueProblems.length === 0), ...dueProblems];
}
