import type { Turn } from "../../transcript/types.ts";
import { continuesInNextTurn } from "../language/subtitles.ts";
import { type Span, type Word, wordsOf } from "../language/words.ts";
import type { Evidence } from "./types.ts";

/** The part of one turn that a quote covers. */
export type Place = Span & { turn: number };

export type QuoteIndex = {
  /** Empty for a turn that does not exist. */
  wordsIn(turn: number): readonly Word[];
  /** Where a quote is, if it starts in the cited turn: one place, or several if it continues into the next cues. */
  locate(evidence: Evidence): Place[] | undefined;
  /** Every occurrence that starts in a turn. */
  within(turn: number, quote: string): Place[][];
  /** Every occurrence, whoever speaks, in order and without overlaps. */
  everywhere(quote: string): Generator<Place[]>;
};

/** Word keys joined without spaces. `starts[i]` is where word `i` begins, and a final entry marks the end. */
type JoinedWords = { text: string; starts: number[] };

/** Consecutive turns from `first`, joined. `firstWords` holds the index of each turn's first word. */
type JoinedTurns = JoinedWords & { first: number; words: Word[]; firstWords: number[] };

function joinWords(words: readonly Word[]): JoinedWords {
  const starts = [0];
  let text = "";
  for (const { key } of words) {
    // Numbers are bracketed, or "1 5" would match "15".
    text += /^[-.\d]/.test(key) ? `<${key}>` : key;
    starts.push(text.length);
  }
  return { text, starts };
}

/** The index of the last of the sorted values that is at most `value`. */
function floorIndex(sorted: readonly number[], value: number): number {
  let [low, high] = [0, sorted.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((sorted[middle] ?? 0) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function createQuoteIndex(turns: readonly Turn[]): QuoteIndex {
  const wordCache = new Map<number, Word[]>();

  function wordsIn(turn: number): Word[] {
    const words = wordCache.get(turn) ?? wordsOf(turns[turn - 1]?.text ?? "");
    wordCache.set(turn, words);
    return words;
  }

  const joinedCache = new Map<string, JoinedTurns>();

  function joinTurns(first: number, last: number): JoinedTurns {
    const cached = joinedCache.get(`${first}-${last}`);
    if (cached) return cached;
    const words: Word[] = [];
    const firstWords: number[] = [];
    for (let turn = first; turn <= last; turn++) {
      firstWords.push(words.length);
      for (const word of wordsIn(turn)) words.push(word);
    }
    const result = { ...joinWords(words), first, words, firstWords };
    joinedCache.set(`${first}-${last}`, result);
    return result;
  }

  function* search(within: JoinedTurns, needle: string): Generator<Place[]> {
    if (!needle) return;
    for (let at = within.text.indexOf(needle); at >= 0; ) {
      const [from, to] = [floorIndex(within.starts, at), floorIndex(within.starts, at + needle.length)];
      const wholeWords = within.starts[from] === at && within.starts[to] === at + needle.length;
      if (wholeWords) yield placesOf(within, from, to);
      at = within.text.indexOf(needle, within.starts[wholeWords ? to : from + 1]);
    }
  }

  function placesOf({ first, words, firstWords }: JoinedTurns, from: number, to: number): Place[] {
    const places: Place[] = [];
    for (let index = floorIndex(firstWords, from); (firstWords[index] ?? to) < to; index++) {
      const [start, end] = [Math.max(from, firstWords[index] ?? 0), Math.min(to, firstWords[index + 1] ?? to)];
      if (start < end) places.push({ turn: first + index, from: words[start]?.from ?? 0, to: words[end - 1]?.to ?? 0 });
    }
    return places;
  }

  function* startingIn(turn: number, quote: string): Generator<Place[]> {
    if (!turns[turn - 1]) return;
    const needle = joinWords(wordsOf(quote)).text;
    let last = turn;
    for (let ahead = 0; ahead < needle.length && continuesInNextTurn(turns, last); )
      ahead += wordsIn(++last).length || 1;
    for (const places of search(joinTurns(turn, last), needle)) if (places[0]?.turn === turn) yield places;
  }

  return {
    wordsIn,
    locate: ({ turn, quote }) => startingIn(turn, quote).next().value,
    within: (turn, quote) => [...startingIn(turn, quote)],
    everywhere: (quote) => search(joinTurns(1, turns.length), joinWords(wordsOf(quote)).text),
  };
}
