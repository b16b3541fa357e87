import type { Notice } from "../../base/errors.ts";
import { fold, foldedWords } from "../../base/text.ts";
import { quoted } from "../messages.ts";
import { MENTOR_WORDS, SENTENCE_WORDS, STUDENT_WORDS, TOPIC_WORDS } from "./label-words.ts";

export const MAX_LABEL = 100;

const UNNAMED =
  /^(?:(?:(?:unknown|unidentified|unnamed|other|remote) )?(?:speaker|spk|spkr|participant|person|guest|user|caller|voice|channel|sprecher|orador|hablante|locuteur|intervenant|falante|说话人|話者|s) ?(?:\d{1,3}|[a-z]|unknown)?|me|them|you|others?|unknown|unidentified|anonymous|microphone|system(?: audio)?|host|audience|interviewer|interviewee|[a-z]|[\d ]*)$/;

/** A label that tells voices apart without saying whose they are: `Me`, `SPEAKER_01`, a phone number. */
export const isUnnamed = (label: string): boolean => UNNAMED.test(fold(label));

const AFFILIATION = /\s(?:at|from)\s\p{Lu}.*/u;

/** The name without what people add to it: pronouns, a company, a job. */
const nameIn = (label: string): string =>
  label
    .split(/\s?[([{（|•·]|\s[-–—/@]\s/, 1)[0]
    ?.replace(AFFILIATION, "")
    .trim() || label.replace(/[()[\]{}|•·]/g, " ").trim();

/**
 * How much a label looks like a person.
 * `sure` needs no more evidence; `word` is one capitalised word; `loose` could be a lower-case name or a phrase.
 */
export type Likeness = "sure" | "word" | "loose" | "phrase" | "topic" | "never";

const PARTICLE = /^(?:van|von|de[lnr]?|della|d[aiou]s?|l[ae]|bin|binti|ibn|al|el|te[nr]|y|e|&)$/;

/** "Data leakage", as a phrase is written and a name seldom is. */
export const isSentenceCase = (label: string): boolean => /^\p{Lu}\S* \p{Ll}/u.test(nameIn(label));

/** The colon of "Maya (pronouns: she/her)" is part of the name. It is hidden, and the text keeps its length. */
export const withoutBracketedColons = (text: string): string =>
  /^[^:：([]*[([]/.test(text) ? text.replace(/\([^()]*\)|\[[^[\]]*\]/g, (aside) => aside.replace(/[:：]/g, ";")) : text;

export function likenessOf(label: string): Likeness {
  if (label.length > MAX_LABEL || !/[\p{L}\p{N}\p{So}]/u.test(label)) return "never";
  if (label.includes("://") || /:\s/.test(withoutBracketedColons(label))) return "never";
  const name = nameIn(label);
  const words = foldedWords(name);
  const [first = ""] = words;
  if (!/\p{L}/u.test(label)) return /^\+?[\d *()-]{7,}$|\p{So}/u.test(label) ? "loose" : "never";
  if (isUnnamed(label) || (words.length === 1 && (MENTOR_WORDS.has(first) || STUDENT_WORDS.has(first)))) return "sure";
  const isTopical = (word: string): boolean => TOPIC_WORDS.has(word) || /^(?:\d+|to|do|up|key|main|last)$/.test(word);
  if (words.length > 0 && words.every(isTopical)) return "topic";
  if (/[?!。？！、，"“”=]|\p{Ll}{4}\.(?: |$)|,$/u.test(name) || words.length > 7) return "phrase";
  const parts = name.split(/[\s,]+/).filter((part) => !PARTICLE.test(part));
  const capitalised = parts.length > 0 && parts.every((part) => /^(?:\p{Ll}{1,2}['’-])?[\p{Lu}\p{Lo}]|^iP/u.test(part));
  const sentenceWords = words.filter((word) => SENTENCE_WORDS.has(word)).length;
  if (sentenceWords > (capitalised && words.length > 1 ? 1 : 0)) return mayBeNickname(name, words) ? "loose" : "phrase";
  if (!capitalised) return isSentenceCase(name) && hasTopicWord(name) ? "topic" : "loose";
  if (words.length > 1 && TOPIC_WORDS.has(first) && TOPIC_WORDS.has(words.at(-1) ?? "")) return "topic";
  // "Sam from Acme" is no surer than "Sam": "Quote from Maya" has the same form.
  return parts.length > 1 || name !== label.replace(AFFILIATION, "") ? "sure" : "word";
}

/** "you wu" or "the data guy", but not "The catch", "she said" or "the next step". */
function mayBeNickname(name: string, words: readonly string[]): boolean {
  const [opens, ends] = [words[0], words.at(-1)].map((word = "") => SENTENCE_WORDS.has(word));
  if (words.length > 4 || hasTopicWord(name)) return false;
  return opens ? !ends && !isSentenceCase(name) : !ends || words.at(-1) === "you";
}

export const looksLikeName = (label: string): boolean => ["sure", "word"].includes(likenessOf(label));

export const hasTopicWord = (label: string): boolean => foldedWords(label).some((word) => TOPIC_WORDS.has(word));

/** What an avatar shows for someone without a photo. */
export function areInitials(text: string, name: string): boolean {
  if (!/^[\p{Lu}\p{Lo}\d]{1,3}$/u.test(text)) return false;
  const initials = foldedWords(name).map((word) => word[0]);
  return [...foldedWords(text).join("")].every((letter) => initials.includes(letter));
}

export type Labelled = { label: string; said: string };

/** Splits `Name: words`. The colon of `3:1` or of a link is not a label's; one inside brackets is part of the name. */
export function splitLabel(text: string): Labelled | undefined {
  const head = text.slice(0, MAX_LABEL + 2);
  const colon = withoutBracketedColons(head).search(/：|:(?=\s|$)|(?<=\p{L}{2}):(?=\p{Lu}\p{Ll}|\p{Lo}|I\b)/u);
  if (colon < 1 || colon > MAX_LABEL) return undefined;
  const label = head
    .slice(0, colon)
    .trim()
    .replace(/^\[([^[\]]+)\]$/, "$1")
    .replace(/\s+/g, " ");
  return { label, said: text.slice(colon + 1).trim() };
}

export type Cast = { speakers: Set<string>; recurring: number; warnings: Notice[] };

/**
 * How much of a file is labelled. `by-tool`: a program labels all it writes, so an odd name that speaks once is a name
 * all the same. `all-lines`: no line lacks a label, so none is the wrapped end of a sentence.
 */
export type Labelling = "by-tool" | "all-lines" | "some-lines";

type Use = { count: number; lowerCase: number; likeness: Likeness };

/** Decides which of a file's `Label: words` are speakers, from how each looks and how it is used. */
export function chooseSpeakers(candidates: readonly Labelled[], labelling: Labelling): Cast {
  const uses = new Map<string, Use>();
  for (const { label, said } of candidates) {
    const use = uses.get(label) ?? { count: 0, lowerCase: 0, likeness: likenessOf(label) };
    use.count++;
    if (/^\p{Ll}/u.test(said)) use.lowerCase++;
    uses.set(label, use);
  }
  const likely = [...uses].filter(([label, use]) => isCertain(label, use, labelling));
  const recurring = likely.filter(([, use]) => use.count > 1).length;
  // Among people who take turns, two capitalised words that are used once may be a guest or "Stack Overflow".
  const isStranger = (label: string, { count }: Use): boolean =>
    count === 1 &&
    recurring > 1 &&
    labelling !== "by-tool" &&
    label.includes(" ") &&
    nameIn(label) === label &&
    !isUnnamed(label);
  const certain = likely.filter(([label, use]) => !isStranger(label, use));
  const speakers = new Set(certain.map(([label]) => label));

  // A turn opens with a capital where the others do; "Leakage: it means..." goes on in lower case.
  const capitalsExpected = certain.reduce((sum, [, use]) => sum + use.count - use.lowerCase * 2, 0) >= 0;
  const capitalsAlways = certain.every(([, use]) => use.lowerCase === 0);
  const lowerCaseNames = labelling === "all-lines" || certain.some(([label]) => /^\p{Ll}/u.test(label));
  const knownWords = new Set([...speakers].flatMap(foldedWords));
  const doubtful: string[] = [];
  for (const [label, { lowerCase, likeness }] of uses) {
    if (speakers.has(label) || likeness === "never" || likeness === "topic") continue;
    const words = foldedWords(nameIn(label));
    if (words.length > 4 && likeness !== "sure") continue;
    if (likeness === "phrase") {
      if (labelling === "by-tool") doubtful.push(label);
      continue;
    }
    const isKnown = words.every((word) => knownWords.has(word));
    const opensTurn =
      likeness === "sure" ? !(lowerCase && capitalsAlways) : !isSentenceCase(label) && !(lowerCase && capitalsExpected);
    if (isKnown || opensTurn || (lowerCaseNames && /^\p{Ll}/u.test(label))) speakers.add(label);
    if (!isKnown && certain.length > 1 && (speakers.has(label) || likeness !== "loose" || !lowerCase))
      doubtful.push(label);
  }
  const isGuest = (label: string): boolean => speakers.has(label) && uses.get(label)?.likeness === "sure";
  const unsure =
    doubtful.filter(isGuest).length >= ROUND_OF_GUESTS ? doubtful.filter((label) => !isGuest(label)) : doubtful;
  return { speakers, recurring, warnings: unsure.length > 0 ? [doubtWarning(unsure)] : [] };
}

/** So many full names that each open one turn are a group's members, not stray terms. */
const ROUND_OF_GUESTS = 4;

const mayBeName = (likeness: Likeness): boolean => likeness === "word" || likeness === "loose";

function isCertain(label: string, { count, lowerCase, likeness }: Use, labelling: Labelling): boolean {
  // "for instance: the..." recurs too, but never opens a sentence.
  const runsOn = count > 1 && lowerCase === count && foldedWords(label).some((word) => SENTENCE_WORDS.has(word));
  if (mayBeName(likeness)) return (count > 1 && !runsOn) || labelling === "by-tool";
  return likeness === "sure" || (labelling === "by-tool" && likeness !== "never" && count > 2);
}

export const doubtWarning = (labels: string[]): Notice => ({
  code: "speaker_uncertain",
  message: `${quoted(labels)} may or may not be a speaker. \`mentor transcript\` shows how it was read.`,
});
