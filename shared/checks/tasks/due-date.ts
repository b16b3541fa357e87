import type { Grounding } from "../evidence/grounding.ts";
import type { Place } from "../evidence/quotes.ts";
import { type Claim, citesInstructions, firstAndLast } from "../evidence/types.ts";
import type { Clause } from "../language/clauses.ts";
import { duePhrasesIn, findDueWords, stemsWithoutDueWords, timeMeantBy } from "../language/due-phrases.ts";
import { dayMeantBy, dayPhrasesIn } from "../language/spoken-dates.ts";
import { countShared, overlaps, stemsIn, wordsOf } from "../language/words.ts";
import { findLaterChange } from "./later-change.ts";

/** What the sources show of a task's due words. Words that name no single day ("soon") have no `date`. */
export type DueDate = ReturnType<typeof dayMeantBy> & {
  words: string;
  /** Where the words were said. `elsewhere` is in a turn that the task does not cite. */
  said: "of this task" | "of another task" | "of the next meeting" | "elsewhere" | "nowhere";
  /** The turn that moves it to another day. */
  changedAt?: number;
};

export function findDueDate(words: string, task: Claim, grounding: Grounding): DueDate {
  const evidence = firstAndLast(task.evidence, MAX_QUOTES);
  const { sessionDate, instructions = "" } = grounding;
  const asGiven = (said: DueDate["said"]): DueDate => ({ words, said, ...dayMeantBy(words, sessionDate) });
  if (citesInstructions(evidence) && wordingsIn(instructions, words, sessionDate).length > 0)
    return asGiven("of this task");

  const cited = evidence.flatMap((each) => grounding.quotes.locate(each) ?? []);
  const found = [...new Set(cited.map(({ turn }) => turn))].flatMap((turn) => {
    const verbatim = grounding.quotes.within(turn, words);
    if (verbatim.length > 0) return verbatim;
    const wordings = wordingsIn(grounding.turns[turn - 1]?.text ?? "", words, sessionDate);
    return wordings.flatMap((wording) => grounding.quotes.within(turn, wording));
  });
  if (found.length === 0) return wasSaidAnywhere(words, grounding) ? asGiven("elsewhere") : { words, said: "nowhere" };

  const said = found.filter(([place]) => place && !isFarewell(place, grounding));
  if (said.length === 0) return asGiven("of the next meeting");
  const isQuoted = (place: Place): boolean => cited.some((quote) => overlapInTurn(place, quote));
  const clausesQuoted = cited.flatMap((quote) =>
    grounding.clausesIn(quote.turn).flatMap((clause) => (overlaps(clause, quote) ? { turn: quote.turn, clause } : [])),
  );
  const quotedIn = (turn: number): Clause[] => clausesQuoted.flatMap((each) => (each.turn === turn ? each.clause : []));
  const own = [...said.filter((places) => places.some(isQuoted)), ...said]
    .slice(0, MAX_OCCURRENCES)
    .find(
      ([place]) =>
        place && !belongsToAnotherTask(place, task.text, { places: cited, clauses: quotedIn(place.turn) }, grounding),
    );
  if (!own) return asGiven("of another task");

  const qualified = withQualifiers(own, grounding);
  const day = dayMeantBy(qualified, sessionDate);
  const lastSaid = said.flat().findLast(isQuoted) ?? own.at(-1);
  const changedAt =
    evidence.find((each) => each.turn > (own[0]?.turn ?? 0) && namesAnotherDay(day.date, each.quote, grounding))
      ?.turn ??
    (lastSaid && findLaterChange(lastSaid, qualified, evidence, grounding));
  return { words, said: "of this task", ...day, changedAt };
}

// Limits on the work, for a phrase that is said or cited hundreds of times.
const MAX_QUOTES = 8;
const MAX_OCCURRENCES = 20;

const spacedKeys = (text: string): string =>
  ` ${wordsOf(text)
    .map(({ key }) => key)
    .join(" ")} `;

/** How `text` gives this time: in the same words, or in others, as "by, um, Friday" gives "by Friday". */
function wordingsIn(text: string, words: string, today: string): string[] {
  if (spacedKeys(text).includes(spacedKeys(words))) return [words];
  const phrases = new Set(duePhrasesIn(text).map(([phrase]) => phrase));
  return [...phrases].filter((phrase) => timeMeantBy(phrase, today) === timeMeantBy(words, today));
}

export function wasSaidAnywhere(words: string, { quotes, allSpeech, sessionDate }: Grounding): boolean {
  const time = timeMeantBy(words, sessionDate);
  return (
    !quotes.everywhere(words).next().done ||
    allSpeech().duePhrases.some((phrase) => timeMeantBy(phrase, sessionDate) === time)
  );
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

/** One turn, or one sentence, may set two tasks, each with its own due date. */
function belongsToAnotherTask(
  place: Place,
  task: string,
  { places: cited, clauses: quotedClauses }: { places: Place[]; clauses: Clause[] },
  grounding: Grounding,
): boolean {
  const containing = grounding.clausesIn(place.turn).find((clause) => overlaps(clause, place));
  if (containing && quotedClauses.includes(containing)) {
    const wanted = stemsWithoutDueWords(task);
    const fit = ({ body }: Clause): number => countShared(stemsWithoutDueWords(body), wanted);
    return (
      stemsWithoutDueWords(containing.body).size >= 2 &&
      quotedClauses.some((clause) => fit(clause) > 2 * fit(containing) && findDueWords(clause.body))
    );
  }
  if (quotedClauses.length === 0 || cited.some((quote) => overlapInTurn(place, quote))) return false;
  // A task with its own due date does not take an earlier one: "Monday is fine. I'll send my notes tonight."
  if (quotedClauses.every(({ from, body }) => place.to <= from && findDueWords(body))) return true;
  if (!containing) return false;
  const other = stemsWithoutDueWords(containing.body);
  return other.size >= 2 && quotedClauses.every(({ body }) => countShared(other, stemsIn(body)) < other.size / 2);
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
