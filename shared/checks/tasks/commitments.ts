import type { Roles, Turn } from "../../transcript/types.ts";
import { createGrounding, type Grounding } from "../evidence/grounding.ts";
import type { Clause } from "../language/clauses.ts";
import { findDueWords } from "../language/due-phrases.ts";
import { isHomeworkVerb, isTaskVerb } from "../language/verbs.ts";
import type { Span } from "../language/words.ts";
import { type Owner, ownerOf } from "./owner.ts";
import { type Reply, replyTo } from "./replies.ts";
import { type Task, taskIn } from "./task.ts";

export type Commitment = {
  turn: number;
  /** A clause of the turn, verbatim. */
  quote: string;
  /** The quote as a short imperative, without its due date. */
  task: string;
  owner: Owner;
  status: "agreed" | "suggested";
  dueWords?: string;
  /** Agreed and specific enough that notes without it are incomplete. */
  clear: boolean;
};

export type LocatedCommitment = Commitment & Span;

/** A `loose` clause is a task only if it has a due date, gets a promise in reply, or is clearly work for later. */
function looseClauseIsTask({ doer, said }: Clause, { verb, dueWords = "", isLater }: Task, reply: Reply): boolean {
  // "We can…" and "let's…" usually plan this call or the next one.
  if (doer === "nobody") return isLater && (isTaskVerb(verb) || /^(?:by|before)/i.test(dueWords));
  if (isLater || reply === "promised") return true;
  if (doer === "speaker") return /^(?:send|email|forward|review|introduce)$/.test(verb);
  return /^you/i.test(said) && isHomeworkVerb(verb) && verb !== "read";
}

function commitmentOf(clause: Clause, turn: number, grounding: Grounding): LocatedCommitment | undefined {
  const task = taskIn(clause);
  if (!task) return undefined;
  const { doer, force, name = "", said, from, to } = clause;
  const speaker = grounding.turns[turn - 1]?.speaker ?? null;
  const answer = grounding.turns[turn]?.text.slice(0, 120) ?? "";
  const owner = ownerOf(clause, speaker, grounding);

  // "Goal: build a portfolio" and "Python will load the file" look like "Maya will build…", but name no person.
  const mayBeALabel = doer === "named" && owner === "unclear" && !/^(?:s?he|her|him)$/i.test(name) && !task.isLater;
  if (mayBeALabel && (speaker !== null || !/^\p{Lu}/u.test(name))) return undefined;

  const reply = replyTo(
    { turn, to, task: task.text, needsAnswer: doer !== "speaker" || force !== "firm" },
    grounding.turns,
  );
  if (reply === "declined" || (force === "loose" && !looseClauseIsTask(clause, task, reply))) return undefined;

  const isListed = doer === "named" || (doer === "nobody" && force === "firm");
  const isHomework =
    task.isLater || isListed || isHomeworkVerb(task.verb) || (reply === "promised" && !!findDueWords(answer));
  // A small request that gets neither a yes nor a no was probably carried out during the call.
  if (!isHomework && !reply && speaker && answer && /^(?:can|could|would|will) you/i.test(said)) return undefined;

  const isHedged = task.isHedged || /^(?:(?:you|i) could|(?:shall|should) i)\b/i.test(said);
  const isFirm =
    task.isLater || (force === "firm" && (isHomework || doer === "speaker")) || (reply === "accepted" && isHomework);
  const isAgreed = reply === "promised" || (isFirm && !isHedged);
  const hasDoer = !mayBeALabel && (doer !== "nobody" || isListed);
  return {
    turn,
    from,
    to,
    quote: said,
    task: task.text,
    owner,
    status: isAgreed ? "agreed" : "suggested",
    ...(task.dueWords && reply !== "postponed" && { dueWords: task.dueWords }),
    clear: isAgreed && isHomework && hasDoer && task.isConcrete && (task.isLater || force === "firm"),
  };
}

export const locateCommitments = (grounding: Grounding): LocatedCommitment[] =>
  grounding.turns.flatMap((_, index) =>
    grounding.clausesIn(index + 1).flatMap((clause) => commitmentOf(clause, index + 1, grounding) ?? []),
  );

export const withoutSpan = ({ from: _from, to: _to, ...commitment }: LocatedCommitment): Commitment => commitment;

/** English only. With the student's name, rough notes such as "Maya to rebuild…" get their owner. */
export const findCommitments = (turns: readonly Turn[], roles: Roles, student?: string): Commitment[] =>
  locateCommitments(createGrounding({ turns, roles, student, context: [], sessionDate: "" })).map(withoutSpan);
