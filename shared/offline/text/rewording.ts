import { collapseSpace } from "../../base/text.ts";
import { isEverydayStem } from "../../checks/language/everyday-words.ts";
import {
  capitalised,
  isContentWord,
  stemOf,
  withoutHesitations,
  wordSet,
  wordsOf,
} from "../../checks/language/words.ts";
import type { Sentence } from "./sentences.ts";

const OPENERS =
  /^(?:[-*•] |\d\d?[.)] )?(?:(?:and|but|so|then|also|well|oh|ah|um+|uh+|erm?|okay|ok|yeah|yes|yep|sorry|actually|honestly|basically|anyway|i mean|you know)[, ]+|(?:no|right|like|now|good|great), |note: ){0,6}/i;

/** Removes a bullet, opening fillers ("so, um"), hesitations, stutters and the final full stop. */
export const cleanSpeech = (said: string): string =>
  collapseSpace(
    withoutHesitations(said.trim().replace(OPENERS, "")).replace(
      /\b(I|the|an?|and|to|my|we|so|but|of|in)(?:,? +\1\b)+/gi,
      "$1",
    ),
  ).replace(/(?:,? (?:too|as well)|, (?:though|sorry|actually|really|honestly))?[.,;:!…。 ]{0,4}$/i, "");

/** The clauses of a spoken sentence. One is enough for a note, which has the whole sentence as its evidence. */
export const mainClausesOf = (said: string): string[] =>
  cleanSpeech(said).split(/[,;] (?:and|but|so|which|because) |; /);

/** An acronym or a name such as GitHub keeps its capital. */
export const uncapitalised = (text: string): string =>
  text.replace(/^\p{Lu}(?=[\p{Ll}'’-]*(?: |$))/u, (first) => first.toLowerCase());

/** Lower-cases text that will follow a colon. A first word that may be a name, such as Docker, keeps its capital. */
export function midSentence(text: string): string {
  const first = wordsOf(text)[0]?.key ?? "";
  const mayBeAName = /^I\b/.test(text) || (isContentWord(first) && !isEverydayStem(stemOf(first)));
  return mayBeAName ? text : uncapitalised(text);
}

export const joinWithAnd = (items: readonly string[]): string =>
  items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;

const IRREGULAR_PAST = wordSet(`began bought broke brought built came caught chose did drew drove fell felt found gave
  got had kept knew learnt left lost made met put ran read rebuilt redid reran rewrote sat saw sent set spent split
  spoke taught thought told took understood was went won wrote`);
const isPast = (verb: string): boolean => IRREGULAR_PAST.has(verb) || /^\p{L}{2,}(?<!e)ed$/u.test(verb);

const THIRD_PERSON: Record<string, string> = {
  am: "is",
  have: "has",
  "haven't": "hasn't",
  "don't": "doesn't",
  do: "does",
  go: "goes",
};
const UNCHANGED = /^(?:can|cannot|could|will|would|should|might|may|must|\w+n't)$/;

function thirdPerson(verb: string): string {
  if (Object.hasOwn(THIRD_PERSON, verb)) return THIRD_PERSON[verb] ?? verb;
  if (isPast(verb) || UNCHANGED.test(verb)) return verb;
  return verb
    .replace(/(?<=[^aeiou])y$/, "ie")
    .replace(/(?<=s|sh|ch|x)$/, "e")
    .concat("s");
}

const PRONOUNS: [RegExp, string][] = [
  [/\bI(?:'m| am)\b/gi, "they're"],
  [/\bI was(n't)?\b/gi, "they were$1"],
  [/\b[Ii]\b(?![./-])/g, "they"],
  [/\bmyself\b/gi, "themselves"],
  [/\b(?:[Mm]y|[Oo]ur)\b/g, "their"],
  [/\bme\b/g, "them"],
  [/\bmine\b/g, "theirs"],
];

export const inThirdPerson = (said: string): string =>
  PRONOUNS.reduce((text, [first, third]) => text.replace(first, third), said.replaceAll("’", "'"));

const SUBJECT =
  /^I(?:('m|'ve|'d)| )\s?((?:(?:also|just|still|already|never|only|always|now|kind of|sort of|\w{3,}(?<!app|re|supp)ly) ){0,3})([a-z']+)/i;

/** "I'm stuck on my tests" becomes "Stuck on their tests": a note has no subject, and guesses nobody's gender. */
function asNote(said: string): string {
  const plain = cleanSpeech(said).replaceAll("’", "'");
  const withoutSubject = plain.replace(SUBJECT, (_, short: string | undefined, adverbs: string, verb: string) => {
    if (short === "'m") return `${/^(?:an?|the|in|at|on)$/.test(verb) ? "is " : ""}${adverbs}${verb}`;
    if (short === "'d") return `${isPast(verb) ? "had" : "would"} ${adverbs}${verb}`;
    if (short) return `has ${adverbs}${verb}`;
    return adverbs + thirdPerson(verb);
  });
  return capitalised(inThirdPerson(withoutSubject.replace(/^has got (?!to\b)/, "has ")));
}

/** Rewords the student's speech as a note, or quotes it if it is unclear who "I" or "you" is. */
export function asNoteOrQuote(said: string, { role }: Sentence): string {
  const isAmbiguous =
    /\b(?:you|your)\b/i.test(cleanSpeech(said)) || (role !== "student" && /\b(?:I|my|me)\b/i.test(said));
  return isAmbiguous ? `"${capitalised(cleanSpeech(said))}"` : asNote(said);
}
