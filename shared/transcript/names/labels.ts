import type { Notice } from "../../base/errors.ts";
import { fold, foldedWords } from "../../base/text.ts";
import { quoted } from "../messages.ts";
import { MENTOR_WORDS, SENTENCE_WORDS, STUDENT_WORDS, TOPIC_WORDS } from "./label-words.ts";

// A label is the text that stands where a speaker's name would, such as before a colon. It may not be a name at all.

export const MAX_LABEL = 100;

const UNNAMED =
  /^(?:(?:(?:unknown|unidentified|unnamed|other|remote) )?(?:speaker|spk|spkr|participant|person|guest|user|caller|voice|channel|sprecher|orador|hablante|locuteur|intervenant|falante|说话人|話者|s) ?(?:\d{1,3}|[a-z]|unknown)?|me|them|you|others?|unknown|unidentified|anonymous|microphone|system(?: audio)?|host|audience|interviewer|interviewee|[a-z]|[\d ]*)$/;

/** A label that tells speakers apart without naming them: `Me`, `SPEAKER_01`, a phone number. */
export const isUnnamed = (label: string): boolean => UNNAMED.test(fold(label));

const AFFILIATION = /\s(?:at|from)\s\p{Lu}.*/u;

/** The name without what people add to it: pronouns, a company, a job. */
const nameIn = (label: string): string =>
  label
    .split(/\s?[([{（|•·]|\s[-–—/@]\s/, 1)[0]
    ?.replace(AFFILIATION, "")
    .trim() || label.replace(/[()[\]{}|•·]/g, " ").trim();

/**
 * What a label looks like, before considering how the file uses it.
 * - `name`: clearly a person, such as "Maya Okafor", "Mentor" or "Speaker 2".
 * - `oneWord`: one capitalised word, which may be a first name.
 * - `maybeName`: a name in lower case, or a few ordinary words.
 * - `phrase`: part of a sentence.
 * - `topic`: a heading in notes, such as "Next steps".
 * - `notName`: too long, a link or a number.
 */
export type LabelKind = "name" | "oneWord" | "maybeName" | "phrase" | "topic" | "notName";

const NAME_PARTICLE = /^(?:van|von|de[lnr]?|della|d[aiou]s?|l[ae]|bin|binti|ibn|al|el|te[nr]|y|e|&)$/;

/** Only the first word has a capital, as in "Data leakage". Names are seldom written that way. */
export const isSentenceCase = (label: string): boolean => /^\p{Lu}\S* \p{Ll}/u.test(nameIn(label));

/**
 * Masks colons in brackets, as in "Maya (pronouns: she/her)", which are part of the name. The length stays the same.
 */
export const withoutBracketedColons = (text: string): string =>
  /^[^:：([]*[([]/.test(text) ? text.replace(/\([^()]*\)|\[[^[\]]*\]/g, (aside) => aside.replace(/[:：]/g, ";")) : text;

export function labelKind(label: string): LabelKind {
  if (label.length > MAX_LABEL || !/[\p{L}\p{N}\p{So}]/u.test(label)) return "notName";
  if (label.includes("://") || /:\s/.test(withoutBracketedColons(label))) return "notName";
  const name = nameIn(label);
  const words = foldedWords(name);
  const [first = ""] = words;
  if (!/\p{L}/u.test(label)) return /^\+?[\d *()-]{7,}$|\p{So}/u.test(label) ? "maybeName" : "notName";
  if (isUnnamed(label) || (words.length === 1 && (MENTOR_WORDS.has(first) || STUDENT_WORDS.has(first)))) return "name";
  const isTopical = (word: string): boolean => TOPIC_WORDS.has(word) || /^(?:\d+|to|do|up|key|main|last)$/.test(word);
  if (words.length > 0 && words.every(isTopical)) return "topic";
  if (/[?!。？！、，"“”=]|\p{Ll}{4}\.(?: |$)|,$/u.test(name) || words.length > 7) return "phrase";
  const parts = name.split(/[\s,]+/).filter((part) => !NAME_PARTICLE.test(part));
  const capitalised = parts.length > 0 && parts.every((part) => /^(?:\p{Ll}{1,2}['’-])?[\p{Lu}\p{Lo}]|^iP/u.test(part));
  const sentenceWords = words.filter((word) => SENTENCE_WORDS.has(word)).length;
  if (sentenceWords > (capitalised && words.length > 1 ? 1 : 0))
    return mayBeNickname(name, words) ? "maybeName" : "phrase";
  if (!capitalised) return isSentenceCase(name) && hasTopicWord(name) ? "topic" : "maybeName";
  if (words.length > 1 && TOPIC_WORDS.has(first) && TOPIC_WORDS.has(words.at(-1) ?? "")) return "topic";
  // "Sam from Acme" counts as one word, like "Sam", because "Quote from Maya" has the same form.
  return parts.length > 1 || name !== label.replace(AFFILIATION, "") ? "name" : "oneWord";
}

/** "you wu" or "the data guy", but not "The catch", "she said" or "the next step". */
function mayBeNickname(name: string, words: readonly string[]): boolean {
  const [opens, ends] = [words[0], words.at(-1)].map((word = "") => SENTENCE_WORDS.has(word));
  if (words.length > 4 || hasTopicWord(name)) return false;
  return opens ? !ends && !isSentenceCase(name) : !ends || words.at(-1) === "you";
}

export const looksLikeName = (label: string): boolean => ["name", "oneWord"].includes(labelKind(label));

export const hasTopicWord = (label: string): boolean => foldedWords(label).some((word) => TOPIC_WORDS.has(word));

/** What an avatar shows for someone without a photo. */
export function areInitials(text: string, name: string): boolean {
  if (!/^[\p{Lu}\p{Lo}\d]{1,3}$/u.test(text)) return false;
  const initials = foldedWords(name).map((word) => word[0]);
  return [...foldedWords(text).join("")].every((letter) => initials.includes(letter));
}

export type Labelled = { label: string; said: string };

/** Splits `Name: words`. A colon in `3:1`, in a link or inside brackets does not end a label. */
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

/** `recurring` counts the likely speakers who have more than one turn. */
export type ChosenSpeakers = { speakers: Set<string>; recurring: number; warnings: Notice[] };

/**
 * How a file is labelled.
 * - `by-tool`: a program labelled every turn, so even an odd label that is used once is a name.
 * - `all-lines`: every line has a label, so none is the rest of a wrapped sentence.
 * - `some-lines`: neither.
 */
export type Labelling = "by-tool" | "all-lines" | "some-lines";

type LabelUsage = { count: number; lowerCase: number; kind: LabelKind };

/** Decides which of a file's `Label: words` are speakers, from how each looks and how it is used. */
export function chooseSpeakers(candidates: readonly Labelled[], labelling: Labelling): ChosenSpeakers {
  const usages = new Map<string, LabelUsage>();
  for (const { label, said } of candidates) {
    const usage = usages.get(label) ?? { count: 0, lowerCase: 0, kind: labelKind(label) };
    usage.count++;
    if (/^\p{Ll}/u.test(said)) usage.lowerCase++;
    usages.set(label, usage);
  }
  const likely = [...usages].filter(([label, usage]) => isLikelySpeaker(label, usage, labelling));
  const recurring = likely.filter(([, usage]) => usage.count > 1).length;
  // Where other names recur, two capitalised words used only once may be a guest, or a term like "Stack Overflow".
  const isOneOff = (label: string, { count }: LabelUsage): boolean =>
    count === 1 &&
    recurring > 1 &&
    labelling !== "by-tool" &&
    label.includes(" ") &&
    nameIn(label) === label &&
    !isUnnamed(label);
  const certain = likely.filter(([label, usage]) => !isOneOff(label, usage));
  const speakers = new Set(certain.map(([label]) => label));

  // If the known speakers' turns start with a capital, a label followed by lower case ("Leakage: it means") is speech.
  const capitalsExpected = certain.reduce((sum, [, usage]) => sum + usage.count - usage.lowerCase * 2, 0) >= 0;
  const capitalsAlways = certain.every(([, usage]) => usage.lowerCase === 0);
  const lowerCaseNames = labelling === "all-lines" || certain.some(([label]) => /^\p{Ll}/u.test(label));
  const knownWords = new Set([...speakers].flatMap(foldedWords));
  const doubtful: string[] = [];
  for (const [label, { lowerCase, kind }] of usages) {
    if (speakers.has(label) || kind === "notName" || kind === "topic") continue;
    const words = foldedWords(nameIn(label));
    if (words.length > 4 && kind !== "name") continue;
    if (kind === "phrase") {
      if (labelling === "by-tool") doubtful.push(label);
      continue;
    }
    const isKnown = words.every((word) => knownWords.has(word));
    const opensTurn =
      kind === "name" ? !(lowerCase && capitalsAlways) : !isSentenceCase(label) && !(lowerCase && capitalsExpected);
    if (isKnown || opensTurn || (lowerCaseNames && /^\p{Ll}/u.test(label))) speakers.add(label);
    if (!isKnown && certain.length > 1 && (speakers.has(label) || kind !== "maybeName" || !lowerCase))
      doubtful.push(label);
  }
  const isGuest = (label: string): boolean => speakers.has(label) && usages.get(label)?.kind === "name";
  const unsure =
    doubtful.filter(isGuest).length >= MIN_GROUP_SIZE ? doubtful.filter((label) => !isGuest(label)) : doubtful;
  return { speakers, recurring, warnings: unsure.length > 0 ? [uncertainSpeakerWarning(unsure)] : [] };
}

/** This many full names, each used once, are taken for a group session and bring no warning. */
const MIN_GROUP_SIZE = 4;

const mayBeName = (kind: LabelKind): boolean => kind === "oneWord" || kind === "maybeName";

function isLikelySpeaker(label: string, { count, lowerCase, kind }: LabelUsage, labelling: Labelling): boolean {
  // A phrase like "for instance: the..." can recur too, but is always followed by lower case.
  const isMidSentence = count > 1 && lowerCase === count && foldedWords(label).some((word) => SENTENCE_WORDS.has(word));
  if (mayBeName(kind)) return (count > 1 && !isMidSentence) || labelling === "by-tool";
  return kind === "name" || (labelling === "by-tool" && kind !== "notName" && count > 2);
}

export const uncertainSpeakerWarning = (labels: string[]): Notice => ({
  code: "speaker_uncertain",
  message: `${quoted(labels)} may or may not be a speaker. \`mentor transcript\` shows how it was read.`,
});
