import type { Notice } from "../../base/errors.ts";
import type { Grounding } from "../evidence/grounding.ts";
import type { Place } from "../evidence/quotes.ts";
import type { Evidence } from "../evidence/types.ts";
import { findDueWords, stemsWithoutDueWords } from "../language/due-phrases.ts";
import { dayMeantBy, dayPhrasesIn } from "../language/spoken-dates.ts";
import { countShared, overlaps, quoted, stemsIn } from "../language/words.ts";
import { findLaterChange } from "../tasks/later-change.ts";

/**
 * Checks a task's due words against the cited turns, and works out the date. Empty words, and words that were said but
 * name no single day ("soon"), give neither a date nor a problem.
 */
export function resolveDue(
  words: string,
  evidence: Evidence[],
  grounding: Grounding,
): { date?: string; problems: Notice[] } {
  if (!/[\p{L}\p{N}]/u.test(words)) return { problems: [] };
  const problem = (code: string, what: string) => ({
    problems: [{ code, message: `The due date ${quoted(words)} ${what}.` }],
  });

  const cited = evidence.flatMap((each) => grounding.quotes.locate(each) ?? []);
  const turns = new Set([...evidence, ...cited].map(({ turn }) => turn));
  const found = [...turns].flatMap((turn) => grounding.quotes.within(turn, words));
  if (found.length === 0) return problem("due_not_said", "is not in the cited turns, word for word");
  const said = found.filter(([place]) => place && !isFarewell(place, grounding));
  if (said.length === 0) return problem("due_of_other_task", "was said about the next meeting, not about this task");
  const own =
    said.find((places) => places.some((place) => cited.some((quote) => overlapInTurn(place, quote)))) ??
    said.slice(0, 20).find(([place]) => place && !belongsToAnotherTask(place, cited, grounding));
  if (!own) return problem("due_of_other_task", "was said about a different task from the one quoted");

  const { date, invalid } = dayMeantBy(withQualifiers(own, grounding), grounding.sessionDate);
  if (invalid === "impossible") return problem("due_impossible", "names a day that is not on the calendar");
  if (invalid === "past") return problem("due_past", `is before the session on ${grounding.sessionDate}`);
  const lastSaid = said.flat().findLast((place) => cited.some((quote) => overlapInTurn(place, quote))) ?? own.at(-1);
  const changedAt =
    evidence.find((each) => each.turn > (own[0]?.turn ?? 0) && namesAnotherDay(date, each.quote, grounding))?.turn ??
    (lastSaid && findLaterChange(lastSaid, withQualifiers(own, grounding), evidence, grounding));
  if (changedAt) return problem("due_changed", `was changed in turn ${changedAt}`);
  return { ...(date && { date }), problems: [] };
}

/** Whether a quote such as "Can we say Monday instead" reschedules the task to a day other than `date`. */
function namesAnotherDay(date: string | undefined, quote: string, { sessionDate }: Grounding): boolean {
  if (!date || !/\b(?:instead|make (?:it|that)|(?:we|let['’]s) say|moved?|push(?:ed)? (?:it|that|back))\b/i.test(quote))
    return false;
  const days = dayPhrasesIn(quote).flatMap((phrase) => dayMeantBy(phrase, sessionDate).date ?? []);
  return days.length > 0 && !days.includes(date);
}

const FAREWELL = /(?<!\b(?:i|we) )\b(?:see you|same time|speak to you|talk to you)(?: again| then)?(?: on)? $/i;

const isFarewell = ({ turn, from }: Place, { turns }: Grounding): boolean =>
  FAREWELL.test(turns[turn - 1]?.text.slice(Math.max(0, from - 30), from) ?? "");

const overlapInTurn = (a: Place, b: Place): boolean => a.turn === b.turn && overlaps(a, b);

/** One turn may set two tasks, each with its own due date. */
function belongsToAnotherTask(place: Place, cited: Place[], grounding: Grounding): boolean {
  const clauses = grounding.clausesIn(place.turn);
  const isCited = (clause: Place): boolean => cited.some((quote) => overlapInTurn(clause, quote));
  const containing = clauses.find((clause) => overlaps(clause, place));
  const quotedClauses = clauses.filter((clause) => isCited({ ...clause, turn: place.turn }));
  if (quotedClauses.length === 0 || (containing && quotedClauses.includes(containing))) return false;
  // A task with its own due date does not take an earlier one: "Monday is fine. I'll send my notes tonight."
  if (quotedClauses.every(({ from, body }) => place.to <= from && findDueWords(body))) return true;
  if (!containing) return false;
  const task = stemsWithoutDueWords(containing.body);
  return task.size >= 2 && quotedClauses.every(({ body }) => countShared(task, stemsIn(body)) < task.size / 2);
}

/** The words at `places`, plus any adjacent words that change the day, such as the "next" of "next Friday". */
function withQualifiers(places: Place[], { turns }: Grounding): string {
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
