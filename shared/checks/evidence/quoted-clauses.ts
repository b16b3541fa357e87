import { overlaps, sentenceSpans } from "../language/words.ts";
import type { Grounding } from "./grounding.ts";
import type { Evidence } from "./types.ts";

const CLAUSE = /(?:(?!\b(?:but|though|although|and|so|because)\b)[^,;–—])+/gi;
/** In characters on each side of a quote: enough for the rest of its clause. */
const CLAUSE_MARGIN = 120;

/** The whole clauses that the quotes overlap, except questions. A quote alone may leave out the "never" before it. */
export function clausesQuoted(evidence: Evidence[], { turns, quotes }: Grounding): string[] {
  const places = evidence
    .flatMap((each) => quotes.locate(each) ?? [])
    .sort((a, b) => a.turn - b.turn || a.from - b.from);
  return places.flatMap((place) => {
    const start = Math.max(0, place.from - CLAUSE_MARGIN);
    const text = turns[place.turn - 1]?.text.slice(start, place.to + CLAUSE_MARGIN) ?? "";
    return sentenceSpans(text).flatMap(({ from, to }) =>
      [...text.slice(from, to).matchAll(CLAUSE)].flatMap(({ 0: clause, index }) => {
        const at = start + from + index;
        return overlaps({ from: at, to: at + clause.length }, place) && !clause.endsWith("?") ? clause : [];
      }),
    );
  });
}
