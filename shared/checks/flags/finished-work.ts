import type { Notice } from "../../base/errors.ts";
import type { Grounding } from "../evidence/grounding.ts";
import type { Evidence } from "../evidence/types.ts";
import { countShared, looksEnglish, overlaps, quoted, sentencesOf, stemsIn, wordsOf } from "../language/words.ts";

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
const REACH = 120;

/** The whole clauses that the quotes touch, questions apart: a quote may start just after its "never". */
function clausesQuoted(evidence: Evidence[], { turns, quotes }: Grounding): string[] {
  const places = evidence
    .flatMap((each) => quotes.locate(each) ?? [])
    .sort((a, b) => a.turn - b.turn || a.from - b.from);
  return places.flatMap((place) => {
    const start = Math.max(0, place.from - REACH);
    const text = turns[place.turn - 1]?.text.slice(start, place.to + REACH) ?? "";
    return sentencesOf(text).flatMap(({ from, to }) =>
      [...text.slice(from, to).matchAll(CLAUSE)].flatMap(({ 0: clause, index }) => {
        const at = start + from + index;
        return overlaps({ from: at, to: at + clause.length }, place) && !clause.endsWith("?") ? clause : [];
      }),
    );
  });
}

/** Whether the words that are cited to show `work` finished say that it is not. */
export function checkDone(work: string, evidence: Evidence[], grounding: Grounding): Notice[] {
  const about = stemsIn(work);
  const clauses = clausesQuoted(evidence, grounding).map((text) => ({ text, fit: countShared(stemsIn(text), about) }));
  const best = Math.max(...clauses.map(({ fit }) => fit));
  const verdicts = clauses.filter(({ text, fit }) =>
    DENIAL.test(text)
      ? fit === best && (fit > 0 || stemsIn(text.replace(DENIAL, "")).size <= 1)
      : FINISHED.test(text) && (fit === best || /\bit\b/i.test(text)),
  );
  // "I hadn't started it on Monday, but I finished it last night": the last word counts.
  const last = verdicts.at(-1)?.text ?? "";
  return DENIAL.test(last)
    ? [{ code: "not_done", message: `The words ${quoted(last)} say that this is not done.` }]
    : [];
}

/** How people speak of the last milestones, which guides name by a verb alone. */
const ALSO_SAID: [milestone: RegExp, words: string][] = [
  [/deploy|publish/i, "live online shipped launched hosted"],
  [/present/i, "showed demo talk slides"],
];

/** So that "deployment" meets "deployed". */
const rootsIn = (text: string): Set<string> => new Set([...stemsIn(text)].map((stem) => stem.slice(0, 5)));

/** A milestone puts a percentage in the report, so its quotes, or the question that they answer, must speak of it. */
export function checkMilestone(name: string, evidence: Evidence[], grounding: Grounding): Notice[] {
  const found = evidence.filter((each) => grounding.quotes.locate(each));
  const asked = found.map(({ turn }) => /[^.?!]*\?$/.exec(grounding.turns[turn - 2]?.text.slice(-REACH) ?? "")?.[0]);
  const speech = [...found.map(({ quote }) => quote), ...clausesQuoted(found, grounding), ...asked].join(" ");
  if (found.length === 0 || !looksEnglish(wordsOf(`${speech} ${grounding.turns[(found[0]?.turn ?? 0) - 1]?.text}`)))
    return [];
  const names = [name, ...ALSO_SAID.flatMap(([milestone, words]) => (milestone.test(name) ? words : []))];
  if (countShared(rootsIn(speech), rootsIn(names.join(" "))) > 0) return checkDone(name, found, grounding);
  return [{ code: "milestone_not_shown", message: `The quoted words do not speak of the milestone ${quoted(name)}.` }];
}
