import type { Notice } from "../../base/errors.ts";
import type { Grounding } from "../evidence/grounding.ts";
import type { Place } from "../evidence/quotes.ts";
import type { Evidence } from "../evidence/types.ts";
import { continuesInNextTurn } from "../language/subtitles.ts";
import { contentStems, isUnspaced, quoted, wordsOf } from "../language/words.ts";

/** A quote and where it was found. `places` is undefined if it is not in its turn. */
export type Citation = Evidence & { places: Place[] | undefined };

/** Flags each quote that is not in the turn it cites, or is too short to be evidence. */
export function checkQuotes(citations: Citation[], grounding: Grounding): Notice[] {
  const hasValidQuote = citations.some((each) => each.places && isLongEnough(each, grounding));
  return citations.flatMap((each) => quoteProblem(each, hasValidQuote, grounding) ?? []);
}

function isLongEnough({ turn, quote }: Evidence, { quotes }: Grounding): boolean {
  const words = wordsOf(quote);
  const contentWords = contentStems(words).length;
  if (words.length === quotes.wordsIn(turn).length && contentWords >= 2 && !isUnspaced(quote)) return true;
  // Two characters of Chinese or Japanese make about one word.
  const length = words.reduce((sum, { key }) => sum + (isUnspaced(key) ? 0.5 : 1), 0);
  return length >= (contentWords > 0 ? 3 : 6);
}

/** "Will do." proves nothing alone, but next to a longer quote it shows that a request was accepted. */
function isWholeReply({ turn, places }: Citation, { turns }: Grounding): boolean {
  const text = turns[turn - 1]?.text ?? "";
  const { from = 0, to = 0 } = places?.[0] ?? {};
  return /(?:^|[.?!,。])\s*$/.test(text.slice(Math.max(0, from - 3), from)) && /^(?:$|[.?!,。])/.test(text.slice(to));
}

function quoteProblem(citation: Citation, hasValidQuote: boolean, grounding: Grounding): Notice | undefined {
  const { turn, quote, places } = citation;
  const tooShort = {
    code: "quote_too_short",
    message: `The quote ${quoted(quote)} from turn ${turn} is too short to show anything; it needs a whole phrase.`,
  };
  if (places) {
    return isLongEnough(citation, grounding) || (hasValidQuote && isWholeReply(citation, grounding))
      ? undefined
      : tooShort;
  }

  const elsewhere = isLongEnough(citation, grounding) ? nearestTurnWith(quote, turn, grounding) : undefined;
  if (!grounding.turns[turn - 1]) {
    const range = grounding.turns.length
      ? `the transcript has turns 1 to ${grounding.turns.length}`
      : "there is no transcript";
    const hint = elsewhere ? `the quote is in turn ${elsewhere}` : range;
    return { code: "no_such_turn", message: `There is no turn ${turn}; ${hint}.` };
  }
  if (wordsOf(quote).length === 0) return tooShort;
  return elsewhere
    ? { code: "wrong_turn", message: `The quote ${quoted(quote)} is in turn ${elsewhere}, not in turn ${turn}.` }
    : { code: "quote_not_found", message: `The quote ${quoted(quote)} is not in turn ${turn}, word for word.` };
}

/** The turn nearest to `cited` in which the quote would be found. */
function nearestTurnWith(quote: string, cited: number, { quotes, turns }: Grounding): number | undefined {
  let nearest: number | undefined;
  for (const places of quotes.everywhere(quote)) {
    const [first = 0, last = 0] = [places[0]?.turn, places.at(-1)?.turn];
    if (!turns.slice(first - 1, last - 1).every((_, index) => continuesInNextTurn(turns, first + index))) continue;
    if (nearest === undefined || Math.abs(first - cited) < Math.abs(nearest - cited)) nearest = first;
    if (first > cited) break;
  }
  return nearest;
}
