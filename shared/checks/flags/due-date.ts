import type { Notice } from "../../base/errors.ts";
import type { Grounding } from "../evidence/grounding.ts";
import type { Place } from "../evidence/quotes.ts";
import type { Evidence } from "../evidence/types.ts";
import { findDueWords, stemsWithoutDueWords } from "../language/due-phrases.ts";
import { dayMeantBy, dayPhrasesIn } from "../language/spoken-dates.ts";
import { countShared, overlaps, quoted, stemsIn } from "../language/words.ts";
import { turnThatMoves } from "../tasks/later-change.ts";

/**
 * The date that a deadline's words name. Words that were said but name no single day give neither a date nor a problem,
 * and nor do empty words.
 */
export function resolveDue(
  words: string,
  evidence: Evidence[],
  grounding: Grounding,
): { date?: string; problems: Notice[] } {
  if (!/[\p{L}\p{N}]/u.test(words)) return { problems: [] };
  const problem = (code: string, what: string) => ({
    problems: [{ code, message: `The deadline ${quoted(words)} ${what}.` }],
  });

  const cited = evidence.flatMap((each) => grounding.quotes.locate(each) ?? []);
  const turns = new Set([...evidence, ...cited].map(({ turn }) => turn));
  const found = [...turns].flatMap((turn) => grounding.quotes.within(turn, words));
  if (found.length === 0) return problem("due_not_said", "is not in the cited turns, word for word");
  const said = found.filter(([place]) => place && !isFarewell(place, grounding));
  if (said.length === 0) return problem("due_of_other_task", "was said about the next meeting, not about this task");
  const own =
    said.find((places) => places.some((place) => cited.some((quote) => meet(place, quote)))) ??
    said.slice(0, 20).find(([place]) => place && !isAnotherTasks(place, cited, grounding));
  if (!own) return problem("due_of_other_task", "was said about another task than the one quoted");

  const { date, fault } = dayMeantBy(asSaid(own, grounding), grounding.sessionDate);
  if (fault === "impossible") return problem("due_impossible", "names a day that is not on the calendar");
  if (fault === "past") return problem("due_past", `is before the session on ${grounding.sessionDate}`);
  const lastSaid = said.flat().findLast((place) => cited.some((quote) => meet(place, quote))) ?? own.at(-1);
  const movedAt =
    evidence.find((each) => each.turn > (own[0]?.turn ?? 0) && movesAwayFrom(date, each.quote, grounding))?.turn ??
    (lastSaid && turnThatMoves(lastSaid, asSaid(own, grounding), evidence, grounding));
  if (movedAt) return problem("due_changed", `was changed in turn ${movedAt}`);
  return { ...(date && { date }), problems: [] };
}

/** "Can we say Monday instead", quoted for a task that is still given its first day. */
function movesAwayFrom(date: string | undefined, quote: string, { sessionDate }: Grounding): boolean {
  if (!date || !/\b(?:instead|make (?:it|that)|(?:we|let['’]s) say|moved?|push(?:ed)? (?:it|that|back))\b/i.test(quote))
    return false;
  const days = dayPhrasesIn(quote).flatMap((phrase) => dayMeantBy(phrase, sessionDate).date ?? []);
  return days.length > 0 && !days.includes(date);
}

const FAREWELL = /(?<!\b(?:i|we) )\b(?:see you|same time|speak to you|talk to you)(?: again| then)?(?: on)? $/i;

const isFarewell = ({ turn, from }: Place, { turns }: Grounding): boolean =>
  FAREWELL.test(turns[turn - 1]?.text.slice(Math.max(0, from - 30), from) ?? "");

const meet = (a: Place, b: Place): boolean => a.turn === b.turn && overlaps(a, b);

/** One turn may set two tasks, each with a deadline of its own. */
function isAnotherTasks(place: Place, cited: Place[], grounding: Grounding): boolean {
  const clauses = grounding.clausesIn(place.turn);
  const isCited = (clause: Place): boolean => cited.some((quote) => meet(clause, quote));
  const holder = clauses.find((clause) => overlaps(clause, place));
  const quotedClauses = clauses.filter((clause) => isCited({ ...clause, turn: place.turn }));
  if (quotedClauses.length === 0 || (holder && quotedClauses.includes(holder))) return false;
  // A task with a deadline of its own takes no other from before it: "Monday is fine. I'll send my notes tonight."
  if (quotedClauses.every(({ from, body }) => place.to <= from && findDueWords(body))) return true;
  if (!holder) return false;
  const task = stemsWithoutDueWords(holder.body);
  return task.size >= 2 && quotedClauses.every(({ body }) => countShared(task, stemsIn(body)) < task.size / 2);
}

/** The transcript's own words, with any neighbours that change the day: "Friday" out of "next Friday" is not Friday. */
function asSaid(places: Place[], { turns }: Grounding): string {
  return places
    .map(({ turn, from, to }) => {
      const text = turns[turn - 1]?.text ?? "";
      const before = /\b(?:next|last|day (?:after|before)|(?:\w+ )weeks? (?:from|on)|next week,?(?: on| by)?) $/i;
      const after = /^(?:,? (?:of )?next (?:week|month)| after next| the \d\d?(?:st|nd|rd|th)| of [A-Z][a-z]+)\b/;
      const lead = before.exec(text.slice(Math.max(0, from - 24), from))?.[0] ?? "";
      return lead + text.slice(from, to) + (after.exec(text.slice(to, to + 24))?.[0] ?? "");
    })
    .join(" ");
}
