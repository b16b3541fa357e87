import type { Notice } from "../../base/errors.ts";
import type { Grounding } from "../evidence/grounding.ts";
import type { Place } from "../evidence/quotes.ts";
import { withoutKnownCounts } from "../evidence/tallies.ts";
import type { Claim, ShownEvidence } from "../evidence/types.ts";
import { continuesInNextTurn } from "../language/subtitles.ts";
import { checkDueDatesInText } from "./due-dates-in-text.ts";
import { type Citation, checkQuotes } from "./quotes.ts";
import { checkFacts, type FactSources } from "./unsupported-facts.ts";

/** Any number or day this close to a quote counts as supported. That is about a minute of speech in all. */
const NEARBY_CHARACTERS = 500;

/** A claim to check. With `isTask` the text is work to be done, so any time that it names is a due date. */
export type Statement = Claim & { isTask?: boolean };

/**
 * Runs the checks that apply to every claim: its quotes, its numbers, dates and names, and its due dates. With
 * `evidence: "optional"` it may rely on the context alone, but anything that it does cite is still checked.
 */
export function checkClaim(
  claim: Statement,
  grounding: Grounding,
  options: { evidence?: "required" | "optional" } = {},
): { problems: Notice[]; evidence: ShownEvidence[] } {
  const citations = claim.evidence.map(({ turn, quote }) => ({
    turn,
    quote,
    places: grounding.quotes.locate({ turn, quote }),
  }));
  const problems: Notice[] = [];

  if (!/[\p{L}\p{N}]/u.test(claim.text)) problems.push({ code: "empty_text", message: "The statement is empty." });
  if (citations.length === 0 && options.evidence !== "optional") {
    problems.push({ code: "no_evidence", message: "The statement cites no turn and quote from the transcript." });
  } else {
    problems.push(
      ...checkQuotes(citations, grounding),
      ...checkFacts(withoutKnownCounts(claim.text, grounding.tallies ?? []), sourcesOf(citations, grounding)),
    );
    // Do not flag the same day twice.
    if (!problems.some(({ code }) => code === "date_unsupported"))
      problems.push(...checkDueDatesInText(claim, grounding, claim.isTask ?? false));
  }

  const evidence = citations.map(({ turn, quote, places }): ShownEvidence => {
    const { speaker = null, start } = grounding.turns[turn - 1] ?? {};
    return { turn, quote, speaker, ...(start !== undefined && { start }), found: !!places };
  });
  return { problems, evidence };
}

function sourcesOf(citations: Citation[], grounding: Grounding): FactSources {
  const { turns, sessionDate } = grounding;
  const textOf = (turn: number): string => turns[turn - 1]?.text ?? "";
  const near: string[] = [];
  const far = new Set<number>();
  for (const { turn, places = [{ turn, from: 0, to: 0 }] } of citations) {
    near.push(places.map((place) => surroundingText(textOf(place.turn), place)).join(" "));
    const last = places.at(-1)?.turn ?? turn;
    for (const place of places) if (textOf(place.turn).length > NEARBY_CHARACTERS) far.add(place.turn);
    if (continuesInNextTurn(turns, turn - 1)) far.add(turn - 1);
    if (continuesInNextTurn(turns, last)) far.add(last + 1);
  }
  const where = citations.length ? "the cited turns or the student's records" : "the student's records";
  const quotes = citations.flatMap(({ quote, places }) => (places ? [quote] : []));
  return { quotes, near, far: () => [...[...far].map(grounding.factsIn), grounding.background()], sessionDate, where };
}

/** A quote with the text around it. The words at both edges are dropped, as they may be cut in half. */
function surroundingText(text: string, { from, to }: Place): string {
  const before = text.slice(Math.max(0, from - NEARBY_CHARACTERS), from);
  const after = text.slice(to, to + NEARBY_CHARACTERS);
  const head = from > NEARBY_CHARACTERS ? before.replace(/^[\w.,-]*/, "") : before;
  const tail = to + NEARBY_CHARACTERS < text.length ? after.replace(/[\w.,-]{0,30}$/, "") : after;
  return head + text.slice(from, to) + tail;
}
