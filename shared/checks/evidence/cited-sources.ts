import { continuesInNextTurn } from "../language/subtitles.ts";
import type { Grounding } from "./grounding.ts";
import type { Place } from "./quotes.ts";
import type { Evidence } from "./types.ts";
import type { FactSources } from "./unsupported-facts.ts";

/** Any number or day this close to a quote counts as supported. That is about a minute of speech in all. */
const NEARBY_CHARACTERS = 500;

/** What may support a claim with this evidence. The mentor's instructions support any claim. */
export function sourcesOf(evidence: readonly Evidence[], grounding: Grounding): FactSources {
  const { turns, sessionDate, instructions } = grounding;
  const textOf = (turn: number): string => turns[turn - 1]?.text ?? "";
  const near: string[] = [];
  const far = new Set<number>();
  for (const each of evidence) {
    const places = grounding.quotes.locate(each) ?? [];
    near.push(places.map((place) => surroundingText(textOf(place.turn), place)).join(" ") || each.quote);
    const last = places.at(-1)?.turn ?? each.turn;
    for (const place of places) if (textOf(place.turn).length > NEARBY_CHARACTERS) far.add(place.turn);
    if (continuesInNextTurn(turns, each.turn - 1)) far.add(each.turn - 1);
    if (continuesInNextTurn(turns, last)) far.add(last + 1);
  }
  return {
    quotes: evidence.map(({ quote }) => quote),
    near: instructions ? [...near, instructions] : near,
    far: () => [...[...far].map(grounding.factsIn), grounding.background()],
    citesNothing: evidence.length === 0,
    sessionDate,
  };
}

/** A quote with the text around it. The words at both edges are dropped, as they may be cut in half. */
function surroundingText(text: string, { from, to }: Place): string {
  const before = text.slice(Math.max(0, from - NEARBY_CHARACTERS), from);
  const after = text.slice(to, to + NEARBY_CHARACTERS);
  const head = from > NEARBY_CHARACTERS ? before.replace(/^[\w.,-]*/, "") : before;
  const tail = to + NEARBY_CHARACTERS < text.length ? after.replace(/[\w.,-]{0,30}$/, "") : after;
  return head + text.slice(from, to) + tail;
}
