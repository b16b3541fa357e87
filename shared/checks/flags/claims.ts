import type { Notice } from "../../base/errors.ts";
import type { Grounding } from "../evidence/grounding.ts";
import type { Place } from "../evidence/quotes.ts";
import { withoutKnownCounts } from "../evidence/tallies.ts";
import type { Claim, ShownEvidence } from "../evidence/types.ts";
import { runsOn } from "../language/subtitles.ts";
import { checkStatedDueDates } from "./due-dates-in-text.ts";
import { type Citation, checkQuotes } from "./quotes.ts";
import { type Sources, unsupportedIn } from "./unsupported-facts.ts";

/** How far from its quote, in characters, a turn vouches for any number or day: about a minute of speech in all. */
const NEAR = 500;

/** With `isTask` the text is work to be done, so any time that it names is a deadline. */
export type Statement = Claim & { isTask?: boolean };

/** With `evidence: "optional"` a claim may rest on the context alone. Whatever it does cite is still checked. */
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
      ...unsupportedIn(withoutKnownCounts(claim.text, grounding.tallies ?? []), sourcesOf(citations, grounding)),
    );
    // A day that is in no source has its flag already.
    if (!problems.some(({ code }) => code === "date_unsupported"))
      problems.push(...checkStatedDueDates(claim, grounding, claim.isTask ?? false));
  }

  const evidence = citations.map(({ turn, quote, places }): ShownEvidence => {
    const { speaker = null, start } = grounding.turns[turn - 1] ?? {};
    return { turn, quote, speaker, ...(start !== undefined && { start }), found: !!places };
  });
  return { problems, evidence };
}

function sourcesOf(citations: Citation[], grounding: Grounding): Sources {
  const { turns, sessionDate } = grounding;
  const textOf = (turn: number): string => turns[turn - 1]?.text ?? "";
  const near: string[] = [];
  const far = new Set<number>();
  for (const { turn, places = [{ turn, from: 0, to: 0 }] } of citations) {
    near.push(places.map((place) => around(textOf(place.turn), place)).join(" "));
    const last = places.at(-1)?.turn ?? turn;
    for (const place of places) if (textOf(place.turn).length > NEAR) far.add(place.turn);
    if (runsOn(turns, turn - 1)) far.add(turn - 1);
    if (runsOn(turns, last)) far.add(last + 1);
  }
  const where = citations.length ? "the cited turns or the student's records" : "the student's records";
  const quotes = citations.flatMap(({ quote, places }) => (places ? [quote] : []));
  return { quotes, near, far: () => [...[...far].map(grounding.factsIn), grounding.background()], sessionDate, where };
}

/** The words at the two edges are dropped, as they may be halves. */
function around(text: string, { from, to }: Place): string {
  const before = text.slice(Math.max(0, from - NEAR), from);
  const after = text.slice(to, to + NEAR);
  const head = from > NEAR ? before.replace(/^[\w.,-]*/, "") : before;
  const tail = to + NEAR < text.length ? after.replace(/[\w.,-]{0,30}$/, "") : after;
  return head + text.slice(from, to) + tail;
}
