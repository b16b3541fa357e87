import { monthNumber } from "../../base/months.ts";
import { createQuoteIndex, type QuoteIndex } from "../../checks/evidence/quotes.ts";
import type { Evidence } from "../../checks/evidence/types.ts";
import { spokenWeekday } from "../../checks/language/spoken-weekdays.ts";
import { continuesInNextCue } from "../../checks/language/subtitles.ts";
import { contentStems, isUnspaced, runsOf, type Word, wordsOf } from "../../checks/language/words.ts";
import type { Turn } from "../../transcript/types.ts";
import { aftermathOf } from "./follow-up.ts";

const TIME =
  /^(?:today|tonight|tomorrow|yesterday|last|next|(?:day|week|weekend|month|year|morning|afternoon|evening|night)s?)$/;

/** When something happened tells nothing of what it was, and homework has its days too. */
const tellingStems = (words: readonly Word[]): string[] =>
  contentStems(
    words.filter(({ key, raw }) => !TIME.test(key) && !monthNumber(key) && spokenWeekday(raw) === undefined),
  );

/**
 * What an echo is known by: two words of substance with only small words between them, so that "my landlord is evicting
 * me" is echoed by "your landlord evicting you"; or any five words in a row. Without spaces, four characters.
 */
function signsOf(words: readonly Word[]): string[] {
  const stems = tellingStems(words);
  const keys = words.map(({ key }) => key);
  return [...runsOf(stems, 2).filter((run) => !isUnspaced(run)), ...runsOf(stems, 4), ...runsOf(keys, 5)];
}

/** For each key of the disclosure, the turns not yet cut that hold it too. */
function holdersOf(keys: string[], keysIn: (turn: number) => string[], kept: number[]): number[][] {
  const holders = new Map(keys.map((key) => [key, new Set<number>()]));
  for (const turn of kept) for (const key of keysIn(turn)) holders.get(key)?.add(turn);
  return [...holders.values()].map((turns) => [...turns]);
}

function echoesOf(said: Word[][], cut: ReadonlySet<number>, turns: readonly Turn[], quotes: QuoteIndex): number[] {
  const kept = turns.map((_, index) => index + 1).filter((turn) => !cut.has(turn));
  const first = turns.findIndex((_, index) => cut.has(index + 1)) + 1;
  // A phrase that was in steady use before the disclosure, such as "data pipeline", is the session's subject.
  const isSubject = (holders: number[]): boolean => holders.filter((turn) => turn < first).length >= 3;
  const repeats = holdersOf(said.flatMap(signsOf), (turn) => signsOf(quotes.wordsIn(turn)), kept);

  // One word is enough in a direct reply, if the session has it nowhere else: "I'm sorry about the eviction."
  const longStems = (words: readonly Word[]): string[] =>
    tellingStems(words).flatMap((stem) => (stem.length >= 5 ? [stem.slice(0, 5)] : []));
  const replies = holdersOf(said.flatMap(longStems), (turn) => longStems(quotes.wordsIn(turn)), kept);
  return [
    ...repeats.filter((holders) => !isSubject(holders)),
    ...replies.filter((holders) => holders.every((turn) => cut.has(turn - 1))),
  ].flat();
}

/** The subtitle cues on either side that hold the rest of the same sentence. */
function restOfSentence(turns: readonly Turn[], turn: number): number[] {
  const breaksOff = (at: number): boolean =>
    continuesInNextCue(turns, at) && !/[.?!。？！]["”']?$/.test(turns[at - 1]?.text.slice(-2) ?? "");
  const rest: number[] = [];
  for (let at = turn; at < turn + 3 && breaksOff(at); at++) rest.push(at + 1);
  for (let at = turn - 1; at >= turn - 3 && breaksOff(at); at--) rest.push(at);
  return rest;
}

/**
 * Blanks every turn that holds, echoes or follows from a disclosure, and keeps the numbering. When `complete` is false a
 * passage could not be found, so the transcript is not safe to draft from.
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
  for (const turn of [...echoesOf(said, cut, turns, quotes), ...aftermathOf(cut, turns)]) cut.add(turn);

  return {
    turns: turns.map((turn, index) => (cut.has(index + 1) ? { ...turn, text: "" } : turn)),
    cut: [...cut].sort((a, b) => a - b),
    complete,
  };
}
