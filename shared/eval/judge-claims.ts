import * as z from "zod";
import { lenientEnum } from "../agent/json-schema.ts";
import type { Notice } from "../base/errors.ts";
import type { NotesCheck } from "../checks/any-notes/check-notes.ts";
import { createQuoteIndex, type QuoteIndex } from "../checks/evidence/quotes.ts";
import { inert } from "../drafting/inert.ts";
import type { Turn } from "../transcript/types.ts";
import { askJudge, type JudgeOptions, numberedTurns } from "./ask-judge.ts";

/** Keeps each answer far below the model's output limit, however long the notes are. */
const CLAIMS_PER_CALL = 40;

const ruling = z.object({
  claim: z.number(),
  evidence: z.array(z.object({ turn: z.number(), quote: z.string() })),
  reason: z.string(),
  verdict: lenientEnum(["supported", "unsupported", "contradicted", "no_claim"]),
});
type Ruling = z.output<typeof ruling>;
const answer = z.object({ rulings: z.array(ruling) });

/** Adds the judge's objections to those of the rule-based checks. The judge can raise a flag but never clear one. */
export async function judgeClaims(
  check: NotesCheck,
  turns: readonly Turn[],
  options: JudgeOptions,
): Promise<NotesCheck> {
  const quotes = createQuoteIndex(turns);
  const transcript = numberedTurns(turns);
  const claims: NotesCheck["claims"] = [];
  for (let from = 0; from < check.claims.length; from += CLAIMS_PER_CALL) {
    const batch = check.claims.slice(from, from + CLAIMS_PER_CALL);
    const material = { transcript, claims: batch.map(({ text }, at) => ({ claim: at + 1, text })) };
    const { rulings } = await askJudge({ rubric: "judge-claims", material, answer }, options);
    for (const [at, claim] of batch.entries()) {
      const claimRulings = rulings.filter((each) => each.claim === at + 1);
      const objections =
        claimRulings.length > 0 ? claimRulings.flatMap((each) => objectionIn(each, quotes) ?? []) : [NOT_JUDGED];
      const cited = claimRulings.flatMap(({ evidence }) =>
        evidence.flatMap((each) => (quotes.locate(each) ? each.turn : [])),
      );
      claims.push({
        ...claim,
        flagged: claim.flagged || objections.length > 0,
        reasons: [...claim.reasons, ...objections],
        turns: [...new Set([...cited, ...claim.turns])],
      });
    }
  }
  return { claims };
}

const NOT_JUDGED: Notice = { code: "not_judged", message: "The judge gave no verdict on this. Check it yourself." };

/** As for a draft, a claim counts as supported only if its quote is found in the transcript. */
function objectionIn({ verdict, reason, evidence }: Ruling, quotes: QuoteIndex): Notice | undefined {
  if (verdict === "no_claim") return undefined;
  if (verdict !== "supported") {
    return { code: `judge_${verdict}`, message: `The judge finds this ${verdict}. ${inert(reason)}`.trim() };
  }
  if (evidence.some((each) => quotes.locate(each))) return undefined;
  return { code: "judge_no_quote", message: "The judge accepts this, but gave no quote that is in the transcript." };
}
