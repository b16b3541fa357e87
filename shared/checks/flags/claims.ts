import type { Notice } from "../../base/errors.ts";
import type { Grounding } from "../evidence/grounding.ts";
import { type Place, runsOn } from "../evidence/quotes.ts";
import { withoutKnownCounts } from "../evidence/tallies.ts";
import type { Claim, Evidence, ShownEvidence } from "../evidence/types.ts";
import { contentStems, isUnspaced, quoted, wordsOf } from "../language/words.ts";
import { checkStatedDueDates } from "./stated-due-dates.ts";
import { type Sources, unsupportedIn } from "./support.ts";

/** How far from its quote, in characters, a turn vouches for any number or day: about a minute of speech in all. */
const NEAR = 500;

type Citation = Evidence & { places: Place[] | undefined };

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
    const hasSoundQuote = citations.some((each) => each.places && meansSomething(each, grounding));
    problems.push(...citations.flatMap((each) => quoteProblem(each, hasSoundQuote, grounding) ?? []));
    problems.push(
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

function meansSomething({ turn, quote }: Evidence, { quotes }: Grounding): boolean {
  const words = wordsOf(quote);
  const substance = contentStems(words).length;
  if (words.length === quotes.wordsIn(turn).length && substance >= 2 && !isUnspaced(quote)) return true;
  // Two characters of Chinese or Japanese make about one word.
  const length = words.reduce((sum, { key }) => sum + (isUnspaced(key) ? 0.5 : 1), 0);
  return length >= (substance > 0 ? 3 : 6);
}

/** A bare "Will do." proves nothing alone, but beside the request it shows that the request was taken up. */
function isWholeReply({ turn, places }: Citation, { turns }: Grounding): boolean {
  const text = turns[turn - 1]?.text ?? "";
  const { from = 0, to = 0 } = places?.[0] ?? {};
  return /(?:^|[.?!,。])\s*$/.test(text.slice(Math.max(0, from - 3), from)) && /^(?:$|[.?!,。])/.test(text.slice(to));
}

function quoteProblem(citation: Citation, hasSoundQuote: boolean, grounding: Grounding): Notice | undefined {
  const { turn, quote, places } = citation;
  const tooShort = {
    code: "quote_too_short",
    message: `The quote ${quoted(quote)} from turn ${turn} is too short to show anything; it needs a whole phrase.`,
  };
  if (places) {
    return meansSomething(citation, grounding) || (hasSoundQuote && isWholeReply(citation, grounding))
      ? undefined
      : tooShort;
  }

  const elsewhere = meansSomething(citation, grounding) ? turnHolding(quote, turn, grounding) : undefined;
  if (!grounding.turns[turn - 1]) {
    const range = grounding.turns.length
      ? `the transcript has turns 1 to ${grounding.turns.length}`
      : "there is no transcript";
    const hint = elsewhere ? `the quote stands in turn ${elsewhere}` : range;
    return { code: "no_such_turn", message: `There is no turn ${turn}; ${hint}.` };
  }
  if (wordsOf(quote).length === 0) return tooShort;
  return elsewhere
    ? { code: "wrong_turn", message: `The quote ${quoted(quote)} stands in turn ${elsewhere}, not in turn ${turn}.` }
    : { code: "quote_not_found", message: `The quote ${quoted(quote)} is not in turn ${turn}, word for word.` };
}

/** The turn nearest to `cited` for which the quote would pass. */
function turnHolding(quote: string, cited: number, { quotes, turns }: Grounding): number | undefined {
  let nearest: number | undefined;
  for (const places of quotes.everywhere(quote)) {
    const [first = 0, last = 0] = [places[0]?.turn, places.at(-1)?.turn];
    if (!turns.slice(first - 1, last - 1).every((_, index) => runsOn(turns, first + index))) continue;
    if (nearest === undefined || Math.abs(first - cited) < Math.abs(nearest - cited)) nearest = first;
    if (first > cited) break;
  }
  return nearest;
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
