import type { Turn } from "../../transcript/types.ts";
import { clausesOf } from "../language/clauses.ts";
import { findDueWords } from "../language/due-phrases.ts";
import { countShared, splitSentences, stemsIn } from "../language/words.ts";
import { verbOf } from "./task.ts";

/** `accepted` is a mere "okay", which people also say to show that they are listening. `postponed` refuses only the day. */
export type Reply = "promised" | "accepted" | "postponed" | "declined" | undefined;

const REFUSAL =
  /^(?:\w+, )?(?:no|nope|nah)\b(?!,? (?:problem|worries|prob|that['’]s (?:fine|ok|good)))|\b(?:rather not|prefer not|rather (?:stick|stay|keep|skip|leave)|(?:can['’]t|cannot|won['’]t)(?! wait| forget| get \w+ (?!done)| figure| believe| remember| be (?:a problem|hard)| take long)|don['’]t (?:think (?:so|i|that|we|you need)|want to|have (?:the )?time)|not (?:this week|now|yet|going to|for me|really)|no need|i['’]ll pass|too much)\b/i;
const WITHDRAWAL =
  /\b(?:never mind|scratch that|forget (?:that|it|about|the)|don['’]t (?:bother|worry about|do)|no need|(?:let['’]s|i['’]ll|you can|actually,?) (?:skip|drop|park)|skip (?:that|it)|hold off|let['’]s not|rather not|declined|said no)\b/i;
const PROMISE =
  /\b(?:will do|can do|i(?:['’]ll| will| can) (?:do|try|have|get|give)|i will[.!]|deal|on it[.!]|sounds good|good idea|that works|let['’]s do)/i;
const ASSENT =
  /^(?:\w+, )?(?:yes|yeah|yep|sure|ok|okay|alright|absolutely|definitely|of course|got it|no problem|great|perfect)\b/i;

const CHECKING = /\b(?:sounds?|good|work|works|doable|realistic|alright|manage|fair|agreed)\b/gi;

/** A reply comes at once, so only this many characters of a turn are read. */
const REACH = 300;

const sentencesIn = (text: string): string[] => splitSentences(text).map((sentence) => sentence.trim());

/** What became of a task in the speech that follows it. `asks` is false for a promise, which needs no answer. */
export function replyTo(
  said: { turn: number; to: number; task: string; asks: boolean },
  turns: readonly Turn[],
): Reply {
  const rest = turns[said.turn - 1]?.text.slice(said.to, said.to + REACH) ?? "";
  const following = turns.slice(said.turn, said.turn + 3).map(({ text }) => sentencesIn(text.slice(0, REACH)));
  const task = stemsIn(said.task);
  const isAboutIt = (sentence: string): boolean => countShared(stemsIn(sentence), task) > 0;
  // "Never mind" names nothing, so it takes back whatever came just before.
  const namesNothing = (sentence: string): boolean =>
    stemsIn(sentence.replace(WITHDRAWAL, "").replace(REFUSAL, "")).size <= 1;

  const [, ...after] = sentencesIn(rest).filter((each, index) => each || index === 0);
  // The next turn answers this task only if no other task or question came after it.
  const isLastWord =
    rest.length < REACH &&
    clausesOf(rest).length === 0 &&
    !after.some((each) => each.endsWith("?") && stemsIn(each.replace(CHECKING, "")).size > 0);
  const answer = following[0] ?? [];
  const atOnce = [after[0], isLastWord ? answer[0] : undefined];
  const withdrawn = [...after, ...following.flat()].some(
    (each) => WITHDRAWAL.test(each) && (isAboutIt(each) || (atOnce.includes(each) && namesNothing(each))),
  );
  if (withdrawn) return "declined";
  if (!said.asks) return undefined;

  const [first = "", second = ""] = answer;
  const opening = stemsIn(first).size === 0 ? `${first} ${second}` : first;
  const refusal = [isLastWord ? opening : "", ...answer.filter(isAboutIt)].find((each) => REFUSAL.test(each));
  const agreesFirst = /^(?:sure|yes|of course|absolutely)\b/i.test(first) && !/\bbut\b/i.test(opening);
  if (refusal && !agreesFirst && !PROMISE.test(opening)) {
    const day = findDueWords(refusal);
    return day && !/week|month/i.test(day) ? "postponed" : "declined";
  }
  if (!isLastWord && !answer.some(isAboutIt)) return undefined;
  const repeatsVerb = clausesOf(opening).some(
    ({ doer, body }) => doer === "speaker" && verbOf(body) === verbOf(said.task),
  );
  if (repeatsVerb || PROMISE.test(`${first} ${second}`)) return "promised";
  return ASSENT.test(first) ? "accepted" : undefined;
}
