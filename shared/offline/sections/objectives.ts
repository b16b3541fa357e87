import { countCodePoints } from "../../base/text.ts";
import { checkClaim } from "../../checks/check-claim.ts";
import type { Evidence } from "../../checks/evidence/types.ts";
import { checkObjective } from "../../checks/hints/objectives.ts";
import { objectOf, verbOf } from "../../checks/tasks/task.ts";
import { inert } from "../../drafting/inert.ts";
import type { OfflineInput } from "../input.ts";
import { cleanSpeech, inThirdPerson } from "../text/rewording.ts";
import { cite, isQuestion } from "../text/sentences.ts";
import type { ActionItem } from "./action-items.ts";

export type Objective = ActionItem & { doneWhen: string };

const MAX_OBJECTIVES = 3;

/** A "done when" for each kind of verb. It says where to see the result, and invents no target. */
const DEFAULT_DONE_WHEN: [verbs: RegExp, test: string][] = [
  [
    /^(?:write|rewrite|draft|outline|summari[sz]e|document|list|revise)$/,
    "there is a written version to read together",
  ],
  [
    /^(?:draw|sketch|plot|design|make|create|prepare|record|map|finish|complete|compare|calculate|compute|measure|test|tune|analy[sz]e)$/,
    "the result can be shown and talked through",
  ],
  [
    /^(?:build|rebuild|implement|add|fix|refactor|rework|redo|convert|replace|link|connect|clean|train|retrain|migrate|update|split|merge|group|move|remove|rerun|style|install|set|configure)$/,
    "the change can be shown working",
  ],
  [/^(?:send|email|submit|share|push|upload)$/, "it has arrived and can be opened"],
  [/^(?:deploy|publish)$/, "it can be opened from its public address"],
];

const ASKS_DONE_WHEN = /\bhow (?:will|would|do) (?:you|we|i) (?:know|tell|test|check)\b|\bwhat does done look like/i;
const STATES_DONE_WHEN = /\b(?:(?:done|finished) (?:when|means)|success (?:is|means)):? (.{10,})/i;

/** The "done when" that was agreed just after the task, if there was one. */
function statedDoneWhen(
  { evidence }: ActionItem,
  items: ActionItem[],
  { sentences }: OfflineInput,
): { test: string; evidence: Evidence[] } | undefined {
  const turn = evidence[0]?.turn ?? 0;
  const nextTask = Math.min(
    turn + 6,
    ...items.flatMap((each) => each.evidence.map((cited) => cited.turn)).filter((each) => each > turn),
  );
  const after = sentences.filter((each) => each.turn >= turn && each.turn < nextTask).slice(0, 20);
  if (items.filter((each) => each.evidence[0]?.turn === turn).length > 1) return undefined;
  for (const [at, sentence] of after.entries()) {
    const isAnswer = ASKS_DONE_WHEN.test(after[at - 1]?.quote ?? "") && /^when /i.test(cleanSpeech(sentence.quote));
    const test =
      STATES_DONE_WHEN.exec(sentence.quote)?.[1] ?? (isAnswer ? cleanSpeech(sentence.quote).slice(5) : undefined);
    if (test && !isQuestion(sentence)) return { test: inThirdPerson(cleanSpeech(test)), evidence: [cite(sentence)] };
  }
  return undefined;
}

/** The characters that rendering adds to an objective: "(due …). Done when: …". */
const FORMATTING_LENGTH = 35;

/** The same items, of which a few have gained a "done when". */
export function withObjectives(items: ActionItem[], input: OfflineInput): (ActionItem | Objective)[] {
  const limits = input.questions.filter(({ kind }) => kind === "objectives").map(({ limit }) => limit);
  let room = Math.min(...limits);
  const objectives = new Map<ActionItem, Objective>();

  for (const item of items) {
    const { text: deliverable, owner, status } = item;
    if (owner !== "student" || status !== "agreed" || objectOf(deliverable).size === 0) continue;
    const test = DEFAULT_DONE_WHEN.find(([verbs]) => verbs.test(verbOf(deliverable)))?.[1];
    const objective = [statedDoneWhen(item, items, input), test ? { test, evidence: [] } : undefined]
      .flatMap((each) => (each ? { ...item, doneWhen: each.test, evidence: [...item.evidence, ...each.evidence] } : []))
      .find((each) => lengthOf(each) <= room && passes(each, input));
    if (!objective) continue;
    room -= lengthOf(objective);
    if (objectives.set(item, objective).size === MAX_OBJECTIVES) break;
  }
  return items.map((item) => objectives.get(item) ?? item);
}

const lengthOf = ({ text, doneWhen, dueWords }: Objective): number =>
  countCodePoints(inert(text + doneWhen + (dueWords ?? ""))) + FORMATTING_LENGTH;

const passes = ({ text, doneWhen, evidence }: Objective, { grounding }: OfflineInput): boolean =>
  checkObjective({ deliverable: text, doneWhen }).length === 0 &&
  checkClaim({ text: doneWhen, evidence, isTask: true }, grounding, "optional").length === 0;
