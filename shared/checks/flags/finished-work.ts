import type { Grounding } from "../evidence/grounding.ts";
import type { Evidence } from "../evidence/types.ts";
import { countShared, overlaps, quoted, sentenceSpans, stemsIn } from "../language/words.ts";
import type { Problem } from "../levels.ts";

const DENIAL = new RegExp(
  [
    "\\b(?:(?:have|has|had|did|could)(?:n['’]?t| not)|['’]ve not|never)\\b(?! (?:\\w+ly |even )?(?:expect|think|thought|know|knew|reali[sz]e|believe|need|take|crash|fail|break|(?:have|had|hit|get) (?:any |much |an? )?(?:trouble|problem|issue|error)))",
    "(?:n['’]t|\\bnot) (?:quite |really )?(?:yet|done|finished|started|working|ready)\\b",
    "\\bstill (?:need|have to|working on)|\\bforgot (?:to|about)|\\bran out of time",
  ].join("|"),
  "i",
);
const FINISHED = /\b(?:finished|completed|done|did|wrote|built|fixed|got|works|working|running)\b/i;
const CLAUSE = /(?:(?!\b(?:but|though|although|and|so|because)\b)[^,;–—])+/gi;
/** In characters on each side of a quote: enough for the rest of its clause. */
const CLAUSE_MARGIN = 120;

/** The whole clauses that the quotes overlap, except questions. A quote alone may leave out the "never" before it. */
function clausesQuoted(evidence: Evidence[], { turns, quotes }: Grounding): string[] {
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

/** Flags `work` that is marked done when the cited words say that it is not. */
export function checkDone(work: string, evidence: Evidence[], grounding: Grounding): Problem[] {
  const about = stemsIn(work);
  const clauses = clausesQuoted(evidence, grounding).map((text) => ({ text, fit: countShared(stemsIn(text), about) }));
  const best = Math.max(...clauses.map(({ fit }) => fit));
  const verdicts = clauses.filter(({ text, fit }) =>
    DENIAL.test(text)
      ? fit === best && (fit > 0 || stemsIn(text.replace(DENIAL, "")).size <= 1)
      : FINISHED.test(text) && (fit === best || /\bit\b/i.test(text)),
  );
  // The last clause decides: "I hadn't started it on Monday, but I finished it last night".
  const last = verdicts.at(-1)?.text ?? "";
  return DENIAL.test(last)
    ? [{ code: "not_done", message: `The words ${quoted(last)} say that this is not done.` }]
    : [];
}
