import { createGrounding, type Grounding } from "../checks/evidence/grounding.ts";
import type { Claim, Evidence } from "../checks/evidence/types.ts";
import { checkClaim, type Statement } from "../checks/flags/claims.ts";
import { countShared, looksEnglish, stemsIn } from "../checks/language/words.ts";
import type { readModelInput } from "../drafting/conversation/model-input.ts";
import { withoutPlanted } from "./text/prompt-injection.ts";
import { joinCaptions, type Sentence, sentencesIn } from "./text/sentences.ts";

type ModelInput = ReturnType<typeof readModelInput>;

/** A briefing, read once for all that is drafted from it. Its `turns` hold no planted instructions. */
export type Session = ModelInput & {
  sentences: Sentence[];
  /** As they were said, planted instructions included. */
  allSentences: Sentence[];
  isEnglish: boolean;
  grounding: Grounding;
};

export function readSession(briefing: ModelInput): Session {
  const { roles, student, date, context } = briefing;
  const said = joinCaptions(briefing.turns);
  const turns = said.map(withoutPlanted);
  const sentences = sentencesIn(turns, roles);
  const records = [context.student.background, context.notes.session?.notes ?? "", context.path.project?.text ?? ""];
  return {
    ...briefing,
    turns,
    sentences,
    allSentences: turns.every((turn, at) => turn === said[at]) ? sentences : sentencesIn(said, roles),
    isEnglish: looksEnglish(sentences.flatMap(({ words }) => words)),
    grounding: createGrounding({ turns: said, roles, student, sessionDate: date, context: records }),
  };
}

/** The drafter puts its own lines through the run's checks, and keeps quiet about what would not pass. */
export const holdsUp = (claim: Statement, { grounding }: Session): boolean =>
  checkClaim(claim, grounding).problems.length === 0;

export const soundOnly = (evidence: readonly Evidence[], session: Session): Evidence[] =>
  evidence.filter((each) => holdsUp({ text: "said", evidence: [each] }, session));

/** A check reads the whole turn, so checking every candidate of an enormous turn would take quadratic time. */
const MOST_TRIED = 60;

/** The first claims that hold up and do not repeat each other. */
export function pick<Picked extends Claim>(candidates: readonly Picked[], most: number, session: Session): Picked[] {
  const picked: Picked[] = [];
  for (const claim of candidates.slice(0, MOST_TRIED)) {
    if (picked.length === most) break;
    if (!picked.some(({ text }) => saysTheSame(text, claim.text)) && holdsUp(claim, session)) picked.push(claim);
  }
  return picked;
}

function saysTheSame(one: string, other: string): boolean {
  const [some, others] = [stemsIn(one), stemsIn(other)];
  return countShared(some, others) > 0.6 * Math.min(some.size, others.size);
}

export const inSpokenOrder = <Each extends Claim>(claims: readonly Each[]): Each[] =>
  claims.toSorted((a, b) => (a.evidence[0]?.turn ?? 0) - (b.evidence[0]?.turn ?? 0));
