import type { Roles, Turn } from "../../transcript/types.ts";
import { createGrounding, type Grounding } from "../evidence/grounding.ts";
import type { Evidence, Span } from "../evidence/types.ts";
import { type Owner, ownerOf } from "../flags/owner.ts";
import type { Clause } from "../language/clauses.ts";
import { findDueWords } from "../language/due-words.ts";
import { isHomeworkVerb, isTaskVerb } from "../language/verbs.ts";
import { countShared, overlaps, stemsIn } from "../language/words.ts";
import { type Reply, replyTo } from "./replies.ts";
import { type Task, taskIn } from "./task.ts";

export type Commitment = {
  turn: number;
  /** A clause of the turn, verbatim. */
  quote: string;
  /** The same as a short imperative, without its deadline. */
  task: string;
  owner: Owner;
  status: "agreed" | "suggested";
  dueWords?: string;
  /** Agreed and concrete: notes that leave it out have missed something. */
  clear: boolean;
};

type Found = Commitment & Span;

/** A loose form sets a task only with something more: a deadline, a promise in reply, or work that is plainly for later. */
function looseFormHolds({ doer, said }: Clause, { verb, dueWords = "", isLater }: Task, reply: Reply): boolean {
  // "We can…" and "let's…" mostly steer the call, or the next one.
  if (doer === "nobody") return isLater && (isTaskVerb(verb) || /^(?:by|before)/i.test(dueWords));
  if (isLater || reply === "promised") return true;
  if (doer === "speaker") return /^(?:send|email|forward|review|introduce)$/.test(verb);
  return /^you/i.test(said) && isHomeworkVerb(verb) && verb !== "read";
}

function commitmentOf(clause: Clause, turn: number, grounding: Grounding): Found | undefined {
  const task = taskIn(clause);
  if (!task) return undefined;
  const { doer, force, name = "", said, from, to } = clause;
  const speaker = grounding.turns[turn - 1]?.speaker ?? null;
  const answer = grounding.turns[turn]?.text.slice(0, 120) ?? "";
  const owner = ownerOf(clause, speaker, grounding);

  // "Goal: build a portfolio" and "Python will load the file" have the shape of "Maya will build a portfolio".
  const mayBeALabel = doer === "named" && owner === "unclear" && !/^(?:s?he|her|him)$/i.test(name) && !task.isLater;
  if (mayBeALabel && (speaker !== null || !/^\p{Lu}/u.test(name))) return undefined;

  const reply = replyTo({ turn, to, task: task.text, asks: doer !== "speaker" || force !== "firm" }, grounding.turns);
  if (reply === "declined" || (force === "loose" && !looseFormHolds(clause, task, reply))) return undefined;

  const isListed = doer === "named" || (doer === "nobody" && force === "firm");
  const isHomework =
    task.isLater || isListed || isHomeworkVerb(task.verb) || (reply === "promised" && !!findDueWords(answer));
  // A small request that is met with neither a yes nor a no was carried out on the spot.
  if (!isHomework && !reply && speaker && answer && /^(?:can|could|would|will) you/i.test(said)) return undefined;

  const isHedged = task.isHedged || /^(?:(?:you|i) could|(?:shall|should) i)\b/i.test(said);
  const binds =
    task.isLater || (force === "firm" && (isHomework || doer === "speaker")) || (reply === "accepted" && isHomework);
  const isAgreed = reply === "promised" || (binds && !isHedged);
  const isSomeones = !mayBeALabel && (doer !== "nobody" || isListed);
  return {
    turn,
    from,
    to,
    quote: said,
    task: task.text,
    owner,
    status: isAgreed ? "agreed" : "suggested",
    ...(task.dueWords && reply !== "postponed" && { dueWords: task.dueWords }),
    clear: isAgreed && isHomework && isSomeones && task.isConcrete && (task.isLater || force === "firm"),
  };
}

const findWithSpans = (grounding: Grounding): Found[] =>
  grounding.turns.flatMap((_, index) =>
    grounding.clausesIn(index + 1).flatMap((clause) => commitmentOf(clause, index + 1, grounding) ?? []),
  );

const withoutSpan = ({ from: _from, to: _to, ...commitment }: Found): Commitment => commitment;

/** English only. With the student's name, rough notes such as "Maya to rebuild…" get their owner. */
export const findCommitments = (turns: readonly Turn[], roles: Roles, student?: string): Commitment[] =>
  findWithSpans(createGrounding({ turns, roles, student, context: [], sessionDate: "" })).map(withoutSpan);

/** Tasks already accounted for. They are compared without their verbs: "get the pipeline done" restates "rebuild" it. */
function createLedger(): { add(task: string, owner: Owner): void; has(task: string, owner: Owner): boolean } {
  const byStem = new Map<string, { stems: Set<string>; owner: Owner }[]>();
  const objectOf = (task: string): Set<string> => stemsIn(task.replace(/^\S+/, ""));
  return {
    add(task, owner) {
      const stems = objectOf(task);
      // Bounded, so that a word in every task cannot make this quadratic.
      for (const stem of stems) byStem.set(stem, [...(byStem.get(stem) ?? []).slice(-20), { stems, owner }]);
    },
    has(task, owner) {
      const stems = objectOf(task);
      return [...stems]
        .flatMap((stem) => byStem.get(stem) ?? [])
        .filter((other) => other.owner === owner || other.owner === "unclear" || owner === "unclear")
        .some((other) => countShared(stems, other.stems) > Math.min(stems.size, other.stems.size) / 2);
    },
  };
}

/** Clear commitments that no action item cites, each once however often it was said. */
export function missedCommitments(cited: Evidence[], grounding: Grounding): Commitment[] {
  const found = findWithSpans(grounding);
  const covered = new Set<Found>();
  const ledger = createLedger();

  for (const place of cited.flatMap((each) => grounding.quotes.locate(each) ?? [])) {
    const quoted = found.filter((each) => each.turn === place.turn && overlaps(place, each));
    for (const each of quoted) covered.add(each);
    const words = grounding.turns[place.turn - 1]?.text.slice(place.from, place.to) ?? "";
    if (quoted.length === 0) ledger.add(words, "unclear");
    // "Yes, I'll do that by Friday" stands for the request that it answers.
    const request = found.findLast(({ turn }) => turn === place.turn - 1);
    if (request && stemsIn(words.replace(findDueWords(words) ?? "", "")).size <= 1) covered.add(request);
  }
  for (const { task, owner } of covered) ledger.add(task, owner);

  const missed: Commitment[] = [];
  for (const each of found) {
    if (!each.clear || covered.has(each) || ledger.has(each.task, each.owner)) continue;
    missed.push(withoutSpan(each));
    ledger.add(each.task, each.owner);
  }
  return missed;
}
