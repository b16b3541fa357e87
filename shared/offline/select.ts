// The drafter runs the checks on its own lines, and leaves out any that would get a flag or a hint.

import { checkClaim, checkEvidence } from "../checks/check-claim.ts";
import type { Claim, Evidence, Statement } from "../checks/evidence/types.ts";
import { countShared, stemsIn } from "../checks/language/words.ts";
import type { OfflineInput } from "./input.ts";

export const passesChecks = (claim: Statement, { grounding }: OfflineInput): boolean =>
  checkClaim(claim, grounding).length === 0;

export const quotesPass = (evidence: readonly Evidence[]): boolean => checkEvidence(evidence).length === 0;

/** A check reads the whole turn, so checking every candidate from a very long turn would be quadratic. */
const MAX_TRIED = 60;

/** The first `limit` claims that pass the checks and do not repeat each other. */
export function pickClaims<Picked extends Claim>(
  candidates: readonly Picked[],
  limit: number,
  input: OfflineInput,
): Picked[] {
  const picked: Picked[] = [];
  for (const claim of candidates.slice(0, MAX_TRIED)) {
    if (picked.length === limit) break;
    if (!picked.some(({ text }) => saysTheSame(text, claim.text)) && passesChecks(claim, input)) picked.push(claim);
  }
  return picked;
}

function saysTheSame(one: string, other: string): boolean {
  const [some, others] = [stemsIn(one), stemsIn(other)];
  return countShared(some, others) > 0.6 * Math.min(some.size, others.size);
}

export const inSpokenOrder = <Each extends Claim>(claims: readonly Each[]): Each[] =>
  claims.toSorted((a, b) => (a.evidence[0]?.turn ?? 0) - (b.evidence[0]?.turn ?? 0));
