import { groupBy } from "../../base/group-by.ts";
import type { Turn } from "../../transcript/types.ts";
import { continuesInNextCue } from "../language/subtitles.ts";
import { sentenceSpans } from "../language/words.ts";

/** What one turn holds of a sentence. Subtitles spread a sentence over several turns. */
type Fragment = { turn: number; text: string };

export type NumberedSentence = { sentence: number; turn: number; quote: string; fragments: Fragment[] };

/** A transcript as a model cites it. Sentences that were cut are missing, and the others keep their numbers. */
export type Speech = { turns: readonly Turn[]; sentences: readonly NumberedSentence[] };

/** In characters. Speech recognition can produce pages without a full stop. */
const MAX_LENGTH = 260;
const MIN_PIECE_LENGTH = 60;
const NEW_THOUGHT = / (?=(?:and|but|so|okay|ok|yeah|um|uh|well|anyway) (?:i|you|we|the|so|then|now|what|how)\b)/gi;
const SENTENCE_END = /[.?!:。？！]["”')]?$/;

/** Where to end the first piece of a long text: before a new thought, or else between words. */
function firstBreakIn(text: string): number {
  const ahead = text.slice(0, MAX_LENGTH);
  const thought = [...ahead.matchAll(NEW_THOUGHT)].find(({ index }) => index >= MIN_PIECE_LENGTH);
  const space = ahead.lastIndexOf(" ");
  const wholeCharacters = ahead.replace(/[\ud800-\udbff]$/, "").length;
  return thought?.index ?? (space >= MIN_PIECE_LENGTH ? space : wholeCharacters);
}

function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  for (const { from, to } of sentenceSpans(text)) {
    let start = from;
    while (to - start > MAX_LENGTH) {
      const end = start + firstBreakIn(text.slice(start, start + MAX_LENGTH));
      pieces.push(text.slice(start, end));
      start = end;
    }
    pieces.push(text.slice(start, to));
  }
  return pieces.map((piece) => piece.trim()).filter(Boolean);
}

/** Slow speech, and a long pause. */
const [SECONDS_PER_CHARACTER, PAUSE_SECONDS] = [0.15, 10];

/** After a silence the words are a new sentence, with a time of their own. */
const followsAtOnce = (before: Turn | undefined, start: number): boolean =>
  before?.start !== undefined && start - before.start <= before.text.length * SECONDS_PER_CHARACTER + PAUSE_SECONDS;

export function numberSentences(turns: readonly Turn[]): Speech {
  const sentences: NumberedSentence[] = [];
  turns.forEach(({ text, start = 0 }, index) => {
    const turn = index + 1;
    piecesOf(text).forEach((piece, at) => {
      const last = sentences.at(-1);
      const continuesLast =
        last &&
        at === 0 &&
        continuesInNextCue(turns, turn - 1) &&
        !SENTENCE_END.test(last.quote) &&
        followsAtOnce(turns[index - 1], start);
      if (continuesLast && last.quote.length + piece.length < MAX_LENGTH) {
        last.quote += ` ${piece}`;
        last.fragments.push({ turn, text: piece });
      } else sentences.push({ sentence: sentences.length + 1, turn, quote: piece, fragments: [{ turn, text: piece }] });
    });
  });
  return { turns, sentences };
}

/** A turn that loses all its sentences stays, with no text, so that the turns keep their numbers too. */
export function withoutSentences({ turns, sentences }: Speech, cut: ReadonlySet<number>): Speech {
  const kept = sentences.filter(({ sentence }) => !cut.has(sentence));
  const fragmentsOf = groupBy(
    kept.flatMap(({ fragments }) => fragments),
    ({ turn }) => turn,
  );
  const textOf = (turn: number): string => (fragmentsOf.get(turn) ?? []).map(({ text }) => text).join(" ");
  return { turns: turns.map((turn, index) => ({ ...turn, text: textOf(index + 1) })), sentences: kept };
}
