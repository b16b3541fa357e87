import { resolveDue } from "../../checks/flags/due-date.ts";
import { checkOwner } from "../../checks/flags/owner.ts";
import { isHomeworkVerb, isTaskVerb } from "../../checks/language/verbs.ts";
import { capitalised, countShared } from "../../checks/language/words.ts";
import { type Commitment, findCommitments } from "../../checks/tasks/commitments.ts";
import { objectOf, verbOf } from "../../checks/tasks/task.ts";
import type { SessionAnswer } from "../../drafting/answer/session-schema.ts";
import { holdsUp, type Session, soundOnly } from "../input.ts";
import { tidy } from "../text/rewording.ts";
import { cite } from "../text/sentences.ts";
import { withSecondThoughts } from "./action-item-changes.ts";
import { promisesInOtherLanguages } from "./other-languages.ts";

export type ActionItem = SessionAnswer["actionItems"][number];

const MOST_AGREED = 30;
const MOST_SUGGESTED = 3;
/** Beyond this many, the last ones are kept: a session ends with its plan. */
const MOST_READ = 120;

export function findActionItems(session: Session): ActionItem[] {
  const { turns, roles, student, isEnglish } = session;
  const found = isEnglish
    ? findCommitments(turns, roles, student)
        .filter((commitment) => isWorthNoting(commitment, session))
        .map(toItem)
    : promisesInOtherLanguages(session);
  const items = withSecondThoughts(merged(found.slice(-MOST_READ)), session).flatMap(
    (item) => checked(spelledOut(item, session), session) ?? [],
  );
  return [
    ...items.filter(({ status }) => status === "agreed").slice(-MOST_AGREED),
    ...items.filter(({ status }) => status === "suggested").slice(-MOST_SUGGESTED),
  ];
}

const ADVICE = /^(?:you (?:could|might|should)|why don|i(?:['’]d| would)? (?:suggest|recommend))/i;

/** In the thick of a long call, "I'll make a new cell" and "can you print that?" are done on the spot. */
function isWorthNoting({ clear, dueWords, task, status, turn, quote }: Commitment, { turns }: Session): boolean {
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
  // A note is addressed to nobody.
  text: task.replace(/\byour\b(?! own)/g, "the").replace(/,? (?:instead(?: of \w+day)?|not \w+day|(?<=, )say)$/i, ""),
  owner,
  status,
  dueWords: dueWords ?? null,
  evidence: [{ turn, quote }],
});

/** Verbs that can stand for any other. "Write the tests" and "review the tests" are two tasks. */
export const ANY_WORK = /^(?:do|get|have|finish|complete|make|try|work|start)$/;
const HANDING_OVER = /^(?:send|email|share|forward)$/;

function restates(one: ActionItem, other: ActionItem): boolean {
  if (one.owner !== other.owner && one.owner !== "unclear" && other.owner !== "unclear") return false;
  const [some, others] = [objectOf(one.text), objectOf(other.text)];
  // "I'll do that by Friday" takes up what was just asked.
  if (others.size === 0) return (other.evidence[0]?.turn ?? 0) - (one.evidence.at(-1)?.turn ?? 0) === 1;
  const verbs = [verbOf(one.text), verbOf(other.text)];
  const shared = countShared(some, others);
  const isSameWork =
    verbs[0] === verbs[1] ||
    verbs.some((verb) => ANY_WORK.test(verb)) ||
    verbs.every((verb) => HANDING_OVER.test(verb));
  return isSameWork
    ? shared > Math.min(some.size, others.size) / 2
    : shared > Math.max(2, some.size, others.size) * 0.6;
}

const fullness = ({ text }: ActionItem): number => objectOf(text).size + (ANY_WORK.test(verbOf(text)) ? 0 : 1);

/** A task that is said again is one item, in its fullest words and with its last deadline. */
function merged(found: ActionItem[]): ActionItem[] {
  const items: ActionItem[] = [];
  for (const item of found) {
    const first = items.findLast((each) => restates(each, item));
    if (!first) {
      items.push({ ...item });
      continue;
    }
    if (fullness(item) > fullness(first)) first.text = item.text;
    if (first.owner === "unclear") first.owner = item.owner;
    if (item.status === "agreed") first.status = "agreed";
    first.dueWords = item.dueWords ?? first.dueWords;
    first.evidence = [...first.evidence, ...item.evidence];
  }
  return items;
}

/** "Do that" is no task to be reminded of, so the words around it are quoted instead. */
function spelledOut(item: ActionItem, { sentences }: Session): ActionItem {
  const { turn, quote = "" } = item.evidence[0] ?? {};
  if (objectOf(item.text).size > 0) return item;
  const own = sentences.find((each) => each.turn === turn && each.quote.includes(quote));
  const telling = [own, own && sentences[own.at - 1]].find((each) => each && each.stems.size >= 3);
  if (!telling) return item;
  return {
    ...item,
    text: `${item.text}: "${capitalised(tidy(telling.quote))}"`,
    evidence: [...item.evidence, ...(telling === own ? [] : [cite(telling)])],
  };
}

/** An owner or a deadline that the checks cannot bear out is left open, and the task is kept. */
function checked(item: ActionItem, session: Session): ActionItem | undefined {
  const { grounding } = session;
  // A bare "Friday?" is evidence only beside the quote that sets the task.
  const evidence = holdsUp(item, session) ? item.evidence : soundOnly(item.evidence, session);
  if (!holdsUp({ text: item.text, evidence, isTask: true }, session)) return undefined;
  const isOwned = checkOwner(item.owner, evidence, grounding, item.text).length === 0;
  const isDue = resolveDue(item.dueWords ?? "", evidence, grounding).problems.length === 0;
  return { ...item, evidence, owner: isOwned ? item.owner : "unclear", dueWords: isDue ? item.dueWords : null };
}
