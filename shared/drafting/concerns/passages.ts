import { monthNumber } from "../../base/months.ts";
import { createQuoteIndex, type QuoteIndex } from "../../checks/evidence/quotes.ts";
import type { Evidence } from "../../checks/evidence/types.ts";
import { spokenWeekday } from "../../checks/language/spoken-weekdays.ts";
import { continuesInNextCue } from "../../checks/language/subtitles.ts";
import { contentStems, isUnspaced, ngrams, type Word, wordsOf } from "../../checks/language/words.ts";
import type { Turn } from "../../transcript/types.ts";
import { followUpTurns } from "./follow-up.ts";

const TIME_WORD =
  /^(?:today|tonight|tomorrow|yesterday|last|next|(?:day|week|weekend|month|year|morning|afternoon|evening|night)s?)$/;

/** Leaves out times and days: they do not reveal a disclosure, and matching them would cut homework too. */
const subjectStems = (words: readonly Word[]): string[] =>
  contentStems(
    words.filter(({ key, raw }) => !TIME_WORD.test(key) && !monthNumber(key) && spokenWeekday(raw) === undefined),
  );

/**
 * Phrases that show a disclosure is being repeated: two consecutive content words ("my landlord is evicting me" matches
 * "your landlord evicting you"), or any five consecutive words. In scripts without spaces, four characters.
 */
function fingerprintsOf(words: readonly Word[]): string[] {
  const stems = subjectStems(words);
  const keys = words.map(({ key }) => key);
  return [...ngrams(stems, 2).filter((run) => !isUnspaced(run)), ...ngrams(stems, 4), ...ngrams(keys, 5)];
}

/** For each key, the kept turns that contain it. */
function turnsContaining(keys: string[], keysIn: (turn: number) => string[], kept: number[]): number[][] {
  const containing = new Map(keys.map((key) => [key, new Set<number>()]));
  for (const turn of kept) for (const key of keysIn(turn)) containing.get(key)?.add(turn);
  return [...containing.values()].map((turns) => [...turns]);
}

function turnsRepeating(
  said: Word[][],
  cut: ReadonlySet<number>,
  turns: readonly Turn[],
  quotes: QuoteIndex,
): number[] {
  const kept = turns.map((_, index) => index + 1).filter((turn) => !cut.has(turn));
  const first = turns.findIndex((_, index) => cut.has(index + 1)) + 1;
  // A phrase that was used often before the disclosure, such as "data pipeline", is just the session's subject.
  const isSubject = (containing: number[]): boolean => containing.filter((turn) => turn < first).length >= 3;
  const repeats = turnsContaining(said.flatMap(fingerprintsOf), (turn) => fingerprintsOf(quotes.wordsIn(turn)), kept);

  // In a direct reply one word is enough, if it occurs nowhere else: "I'm sorry about the eviction."
  const longStems = (words: readonly Word[]): string[] =>
    subjectStems(words).flatMap((stem) => (stem.length >= 5 ? [stem.slice(0, 5)] : []));
  const replies = turnsContaining(said.flatMap(longStems), (turn) => longStems(quotes.wordsIn(turn)), kept);
  return [
    ...repeats.filter((containing) => !isSubject(containing)),
    ...replies.filter((containing) => containing.every((turn) => cut.has(turn - 1))),
  ].flat();
}

/** The subtitle cues on either side that hold the rest of the same sentence. */
function restOfSentence(turns: readonly Turn[], turn: number): number[] {
  const sentenceContinues = (at: number): boolean =>
    continuesInNextCue(turns, at) && !/[.?!。？！]["”']?$/.test(turns[at - 1]?.text.slice(-2) ?? "");
  const rest: number[] = [];
  for (let at = turn; at < turn + 3 && sentenceContinues(at); at++) rest.push(at + 1);
  for (let at = turn - 1; at >= turn - 3 && sentenceContinues(at); at--) rest.push(at);
  return rest;
}

/**
 * Blanks every turn that contains, repeats or follows up a disclosure, and keeps the numbering. If `complete` is false,
 * a quote could not be found, so the transcript is not safe to draft from.
 */
export function cutPassages(
  turns: readonly Turn[],
  evidence: Evidence[],
): { turns: Turn[]; cut: number[]; complete: boolean } {
  const quotes = createQuoteIndex(turns);
  const cut = new Set<number>();
  let complete = evidence.length > 0;

  for (const { turn, quote } of evidence) {
    if (turns[turn - 1]) cut.add(turn);
    const places = [...quotes.everywhere(quote)].flat();
    if (places.length === 0) complete = false;
    for (const place of places) for (const each of [place.turn, ...restOfSentence(turns, place.turn)]) cut.add(each);
  }
  const said = evidence.map(({ quote }) => wordsOf(quote));
  for (const turn of [...turnsRepeating(said, cut, turns, quotes), ...followUpTurns(cut, turns)]) cut.add(turn);

  return {
    turns: turns.map((turn, index) => (cut.has(index + 1) ? { ...turn, text: "" } : turn)),
    cut: [...cut].sort((a, b) => a - b),
    complete,
  };
}
