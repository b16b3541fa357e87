import type { Turn } from "../../transcript/types.ts";
import { clausesOf } from "../language/clauses.ts";
import { findDueWords } from "../language/due-phrases.ts";
import { countShared, splitSentences, stemsIn } from "../language/words.ts";
import { verbOf } from "./task.ts";

/** `accepted` is only an "okay", which may just mean "I'm listening". `postponed` refuses the day but not the task. */
export type Reply = "promised" | "accepted" | "postponed" | "declined" | undefined;

const REFUSAL =
  /^(?:\w+, )?(?:no|nope|nah)\b(?!,? (?:problem|worries|prob|that['’]s (?:fine|ok|good)))|\b(?:rather not|prefer not|rather (?:stick|stay|keep|skip|leave)|(?:can['’]t|cannot|won['’]t)(?! wait| forget| get \w+ (?!done)| figure| believe| remember| be (?:a problem|hard)| take long)|don['’]t (?:think (?:so|i|that|we|you need)|want to|have (?:the )?time)|not (?:this week|now|yet|going to|for me|really)|no need|i['’]ll pass|too much)\b/i;
const WITHDRAWAL =
  /\b(?:never mind|scratch that|forget (?:that|it|about|the)|don['’]t (?:bother|worry about|do)|no need|(?:let['’]s|i['’]ll|you can|actually,?) (?:skip|drop|park)|skip (?:that|it)|hold off|let['’]s not|rather not|declined|said no)\b/i;
const PROMISE =
  /\b(?:will do|can do|i(?:['’]ll| will| can) (?:do|try|have|get|give)|i will[.!]|deal|on it[.!]|sounds good|good idea|that works|let['’]s do)/i;
const ASSENT =
  /^(?:\w+, )?(?:yes|yeah|yep|sure|ok|okay|alright|absolutely|definitely|of course|got it|no problem|great|perfect)\b/i;

/** "Does that sound good?" asks about the same task, so it is not a new question. */
const CONFIRMATION_WORDS = /\b(?:sounds?|good|work|works|doable|realistic|alright|manage|fair|agreed)\b/gi;

/** In characters. A reply comes straight away, so the rest of a long turn is not read. */
const MAX_REPLY_LENGTH = 300;

const sentencesIn = (text: string): string[] => splitSentences(text).map((sentence) => sentence.trim());

/** How the following speech responds to a task. A promise needs no answer, but can still be withdrawn. */
export function replyTo(
  said: { turn: number; to: number; task: string; needsAnswer: boolean },
  turns: readonly Turn[],
): Reply {
  const rest = turns[said.turn - 1]?.text.slice(said.to, said.to + MAX_REPLY_LENGTH) ?? "";
  const following = turns
    .slice(said.turn, said.turn + 3)
    .map(({ text }) => sentencesIn(text.slice(0, MAX_REPLY_LENGTH)));
  const task = stemsIn(said.task);
  const isAboutIt = (sentence: string): boolean => countShared(stemsIn(sentence), task) > 0;
  // "Never mind" names no task, so it withdraws whichever came just before.
  const namesNothing = (sentence: string): boolean =>
    stemsIn(sentence.replace(WITHDRAWAL, "").replace(REFUSAL, "")).size <= 1;

  const [, ...after] = sentencesIn(rest).filter((each, index) => each || index === 0);
  // The next turn answers this task only if no other task or question came after it.
  const isLastInTurn =
    rest.length < MAX_REPLY_LENGTH &&
    clausesOf(rest).length === 0 &&
    !after.some((each) => each.endsWith("?") && stemsIn(each.replace(CONFIRMATION_WORDS, "")).size > 0);
  const answer = following[0] ?? [];
  const immediate = [after[0], isLastInTurn ? answer[0] : undefined];
  const withdrawn = [...after, ...following.flat()].some(
    (each) => WITHDRAWAL.test(each) && (isAboutIt(each) || (immediate.includes(each) && namesNothing(each))),
  );
  if (withdrawn) return "declined";
  if (!said.needsAnswer) return undefined;

  const [first = "", second = ""] = answer;
  const opening = stemsIn(first).size === 0 ? `${first} ${second}` : first;
  const refusal = [isLastInTurn ? opening : "", ...answer.filter(isAboutIt)].find((each) => REFUSAL.test(each));
  const agreesFirst = /^(?:sure|yes|of course|absolutely)\b/i.test(first) && !/\bbut\b/i.test(opening);
  if (refusal && !agreesFirst && !PROMISE.test(opening)) {
    const day = findDueWords(refusal);
    return day && !/week|month/i.test(day) ? "postponed" : "declined";
  }
  if (!isLastInTurn && !answer.some(isAboutIt)) return undefined;
  const repeatsVerb = clausesOf(opening).some(
    ({ doer, body }) => doer === "speaker" && verbOf(body) === verbOf(said.task),
  );
  if (repeatsVerb || PROMISE.test(`${first} ${second}`)) return "promised";
  return ASSENT.test(first) ? "accepted" : undefined;
}
