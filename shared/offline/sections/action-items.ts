import { resolveDue } from "../../checks/check-due-date.ts";
import type { Claim } from "../../checks/evidence/types.ts";
import { checkOwner } from "../../checks/hints/owner.ts";
import { isHomeworkVerb, isTaskVerb } from "../../checks/language/verbs.ts";
import { capitalised, countShared } from "../../checks/language/words.ts";
import { type Commitment, findCommitments } from "../../checks/tasks/commitments.ts";
import { objectOf, verbOf } from "../../checks/tasks/task.ts";
import type { SessionAnswer } from "../../drafting/answer/session-schema.ts";
import type { OfflineInput } from "../input.ts";
import { passesChecks } from "../select.ts";
import { cleanSpeech } from "../text/rewording.ts";
import { cite } from "../text/sentences.ts";
import { applyLaterChanges, withEvidence } from "./action-item-changes.ts";
import { promisesInOtherLanguages } from "./other-languages.ts";

export type ActionItem = Claim & Pick<SessionAnswer["actionItems"][number], "owner" | "status" | "dueWords">;

const MAX_AGREED = 30;
const MAX_SUGGESTED = 3;
/** If there are more, the last ones are kept, because a session ends with its plan. */
const MAX_CANDIDATES = 120;

export function findActionItems(input: OfflineInput): ActionItem[] {
  const { turns, roles, student, isEnglish } = input;
  const found = isEnglish
    ? findCommitments(turns, roles, student)
        .filter((commitment) => isWorthNoting(commitment, input))
        .map(toItem)
    : promisesInOtherLanguages(input);
  const distinct = [...new Map(found.map((item) => [JSON.stringify(item), item])).values()];
  const items = applyLaterChanges(mergeRepeats(distinct.slice(-MAX_CANDIDATES)), input).flatMap(
    (item) => withoutUnsupported(withContext(item, input), input) ?? [],
  );
  return [
    ...items.filter(({ status }) => status === "agreed").slice(-MAX_AGREED),
    ...items.filter(({ status }) => status === "suggested").slice(-MAX_SUGGESTED),
  ];
}

const ADVICE = /^(?:you (?:could|might|should)|why don|i(?:['’]d| would)? (?:suggest|recommend))/i;

/** In the middle of a long call, "I'll make a new cell" and "can you print that?" are done at once. */
function isWorthNoting({ clear, dueWords, task, status, turn, quote }: Commitment, { turns }: OfflineInput): boolean {
  // "We can go over that next time" plans the next call, and "let's make it Friday" moves another task.
  const isJoint = !clear && /^(?:we|let['’]s)\b/i.test(quote);
  if (isJoint && (objectOf(task).size === 0 || /^(?:Make|Move|Push|Say)\b(?! an? )/.test(task))) return false;
  if (clear || dueWords) return true;
  const verb = verbOf(task);
  if (task.split(" ").length > 20 || !isTaskVerb(verb)) return false;
  const isWrappingUp = turns.length - turn < Math.max(20, turns.length / 4);
  return isHomeworkVerb(verb) || (status === "agreed" ? isWrappingUp : ADVICE.test(quote));
}

const toItem = ({ task, owner, status, dueWords, turn, quote }: Commitment): ActionItem => ({
  // Notes do not address the reader as "you".
  text: task.replace(/\byour\b(?! own)/g, "the").replace(/,? (?:instead(?: of \w+day)?|not \w+day|(?<=, )say)$/i, ""),
  owner,
  status,
  dueWords: dueWords ?? null,
  evidence: [{ turn, quote }],
});

/** Verbs that can replace any other. Specific verbs cannot: "write the tests" and "review the tests" are two tasks. */
export const GENERIC_VERB = /^(?:do|get|have|finish|complete|make|try|work|start)$/;
const HANDING_OVER = /^(?:send|email|share|forward)$/;

function restates(one: ActionItem, other: ActionItem): boolean {
  if (one.owner !== other.owner && one.owner !== "unclear" && other.owner !== "unclear") return false;
  const [some, others] = [objectOf(one.text), objectOf(other.text)];
  // "I'll do that by Friday" accepts what was just asked.
  if (others.size === 0) return (other.evidence[0]?.turn ?? 0) - (one.evidence.at(-1)?.turn ?? 0) === 1;
  const verbs = [verbOf(one.text), verbOf(other.text)];
  const shared = countShared(some, others);
  const isSameWork =
    verbs[0] === verbs[1] ||
    verbs.some((verb) => GENERIC_VERB.test(verb)) ||
    verbs.every((verb) => HANDING_OVER.test(verb));
  return isSameWork
    ? shared > Math.min(some.size, others.size) / 2
    : shared > Math.max(2, some.size, others.size) * 0.6;
}

const detailOf = ({ text }: ActionItem): number => objectOf(text).size + (GENERIC_VERB.test(verbOf(text)) ? 0 : 1);

/** A repeated task becomes one item, with its most detailed wording and its last due date. */
function mergeRepeats(found: ActionItem[]): ActionItem[] {
  const items: ActionItem[] = [];
  for (const item of found) {
    const first = items.findLast((each) => restates(each, item));
    if (!first) {
      items.push({ ...item });
      continue;
    }
    if (detailOf(item) > detailOf(first)) first.text = item.text;
    if (first.owner === "unclear") first.owner = item.owner;
    if (item.status === "agreed") first.status = "agreed";
    first.dueWords = item.dueWords ?? first.dueWords;
    first.evidence = withEvidence(first, ...item.evidence);
  }
  return items;
}

/** "Do that" is useless as a reminder, so the surrounding sentence is quoted with it. */
function withContext(item: ActionItem, { sentences }: OfflineInput): ActionItem {
  const { turn, quote = "" } = item.evidence[0] ?? {};
  if (objectOf(item.text).size > 0) return item;
  const own = sentences.find((each) => each.turn === turn && each.quote.includes(quote));
  const informative = [own, own && sentences[own.at - 1]].find((each) => each && each.stems.size >= 3);
  if (!informative) return item;
  return {
    ...item,
    text: `${item.text}: "${capitalised(cleanSpeech(informative.quote))}"`,
    evidence: [...item.evidence, ...(informative === own ? [] : [cite(informative)])],
  };
}

/** Clears an owner or a due date that fails the checks. Drops the item only if its text fails. */
function withoutUnsupported(item: ActionItem, input: OfflineInput): ActionItem | undefined {
  const { grounding } = input;
  const { evidence } = item;
  if (!passesChecks({ text: item.text, evidence, isTask: true }, input)) return undefined;
  const ownerPasses = checkOwner(item.owner, evidence, grounding, item.text).length === 0;
  const duePasses = resolveDue(item.dueWords ?? "", item, grounding).problems.length === 0;
  return { ...item, owner: ownerPasses ? item.owner : "unclear", dueWords: duePasses ? item.dueWords : null };
}
