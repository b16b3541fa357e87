import type { Evidence } from "../../checks/evidence/types.ts";
import { continuesInNextCue, continuesInNextTurn } from "../../checks/language/subtitles.ts";
import { contentStems, sentenceSpans, type Word, wordsOf } from "../../checks/language/words.ts";
import type { Role, Roles, Turn } from "../../transcript/types.ts";

/** `quote` is verbatim and starts in `turn`. `at` is its index among the session's sentences. */
export type Sentence = Evidence & {
  at: number;
  speaker: string | null;
  /** `other` is a third person, in a call whose student is known. */
  role: Role | "other" | "unknown";
  words: Word[];
  stems: Set<string>;
};

export const cite = ({ turn, quote }: Evidence): Evidence => ({ turn, quote });
export const isQuestion = ({ quote }: Evidence): boolean => /[?？]["”']?$/.test(quote);
export const mayBeByStudent = ({ role }: Sentence): boolean => role === "student" || role === "unknown";

const SENTENCE_END = /[.?!:。？！]["”')]?$/;
const ENDS_MID_SENTENCE = /(?:\b(?:the|an?|and|to|of|in|for|with|my|your|is|that|i|you)|,)$/i;
const endOf = (text: string): string => text.slice(-12);

/**
 * The checks recognise subtitle cues by their timestamps, but a model is sent none. If many lines end mid-sentence (on
 * "the" or "and"), they must be subtitles, so each gets a dummy timestamp.
 */
export function markSubtitles(turns: readonly Turn[]): readonly Turn[] {
  const unfinished = turns.filter(
    ({ text }, at) => continuesInNextTurn(turns, at + 1) && ENDS_MID_SENTENCE.test(endOf(text)),
  ).length;
  return unfinished >= Math.max(2, turns.length / 15) ? turns.map((turn) => ({ ...turn, start: 0 })) : turns;
}

/** In characters. Speech recognition can produce pages without a full stop. */
const MAX_SENTENCE_LENGTH = 260;
const NEW_THOUGHT = / (?=(?:and|but|so|okay|ok|yeah|um|uh|well|anyway) (?:i|you|we|the|so|then|now|what|how)\b)/gi;

function* piecesOf(text: string): Generator<{ from: number; quote: string }> {
  for (const { from, to } of sentenceSpans(text)) {
    const sentence = text.slice(from, to);
    const breaks =
      sentence.length > MAX_SENTENCE_LENGTH ? [...sentence.matchAll(NEW_THOUGHT)].map(({ index }) => index) : [];
    let start = 0;
    for (const end of [...breaks, sentence.length]) {
      while (start < end) {
        const ahead = sentence.slice(start, Math.min(end, start + MAX_SENTENCE_LENGTH));
        const piece = end - start > MAX_SENTENCE_LENGTH ? ahead.replace(/(?<=\S)\s\S{0,40}$/, "") : ahead;
        yield { from: from + start + piece.length - piece.trimStart().length, quote: piece.trim() };
        start += piece.length;
      }
    }
  }
}

export function sentencesIn(turns: readonly Turn[], roles: Roles): Sentence[] {
  const sentences: Sentence[] = [];
  const defaultRole = [...roles.values()].includes("student") ? "other" : "unknown";
  const sentenceContinues = (turn: number): boolean =>
    continuesInNextCue(turns, turn) && !SENTENCE_END.test(endOf(turns[turn - 1]?.text ?? ""));

  for (let first = 1, last = 1; first <= turns.length; first = ++last) {
    while (sentenceContinues(last)) last++;
    const texts = turns.slice(first - 1, last).map(({ text }) => text);
    const speaker = turns[first - 1]?.speaker ?? null;
    const role = speaker === null ? "unknown" : (roles.get(speaker) ?? defaultRole);
    let [turn, offset] = [first, 0];
    for (const { from, quote } of piecesOf(texts.join(" "))) {
      while (turn < last && from > offset + (texts[turn - first]?.length ?? 0)) {
        offset += (texts[turn++ - first]?.length ?? 0) + 1;
      }
      const words = wordsOf(quote);
      if (words.length === 0) continue;
      sentences.push({ turn, quote, at: sentences.length, speaker, role, words, stems: new Set(contentStems(words)) });
    }
  }
  return sentences;
}

const CLAUSE_BREAK = /;\s|,? (?:but|though|although|whereas) |,? (?:and|so) (?=(?:then |now )?i\b)|\s[–—-]\s/i;

/** Splits into clauses, so that "I drew it, but I haven't tested it" is one thing done and one not. */
export const partsOf = ({ quote }: Sentence): string[] => quote.split(CLAUSE_BREAK);

/** A bare "Monday?" or "I'm pregnant." is too short to be evidence, so it is quoted with its neighbours in the turn. */
export function withEnoughWords(sentence: Sentence, sentences: readonly Sentence[]): Sentence {
  if (sentence.words.length >= 3) return sentence;
  const around = sentences.slice(Math.max(0, sentence.at - 1), sentence.at + 2);
  return { ...sentence, quote: around.flatMap(({ turn, quote }) => (turn === sentence.turn ? quote : [])).join(" ") };
}
