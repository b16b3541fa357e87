import { isCalendarDate, isoDay, weekdayOf } from "../../base/dates.ts";
import { monthNumber } from "../../base/months.ts";
import { foldedWords } from "../../base/text.ts";
import { digitRunsIn, isNumberWord, readNumber, rounded } from "./numbers.ts";
import { spokenWeekday } from "./spoken-weekdays.ts";
import { isContentWord, splitSentences, stemOf, type Word, wordsOf } from "./words.ts";

/** A number, a date or a day that a text states. */
export type Fact = {
  kind: "number" | "date" | "weekday" | "month" | "day";
  /** As it was written. */
  said: string;
  /** The same for every way of saying it: `number 5`, `date 12-25`, `weekday 5`. */
  key: string;
  /** Other keys for the same value, such as 0.91 for 91%. */
  equivalents: string[];
  /** Keys that it implies: 25 December implies December and the number 25. */
  implies: string[];
  /** Stems of the nearest words that say what it is about. */
  about: string[];
  /** The stem of the word that it counts: the "fold" of "five folds". */
  unit?: string;
  /** Rare enough that finding it anywhere is no coincidence. */
  distinctive: boolean;
  /** "One", "first" and "second" are often not numbers at all: "the first thing", "one second". */
  maybeNotACount: boolean;
  isOrdinal?: boolean;
  isPercent?: boolean;
  year?: number;
};

export type FactIndex = {
  list: Fact[];
  /** For each fact's key, the stems of the words that it was said about. */
  subjects: ReadonlyMap<string, ReadonlySet<string>>;
  /** For finding names: every word's stem without accents, and each run of two or three words joined. */
  vocabulary: ReadonlySet<string>;
  /** The digits of each run of two or more spoken numbers: "five four three two" gives 5432, among others. */
  digitRuns: ReadonlySet<string>;
  /** The first letter of each word, for finding acronyms. */
  initials: string;
};

/** `next` is the index of the first word after the fact. */
type FactMatch = Pick<Fact, "kind" | "key"> & Partial<Fact> & { next: number };

const RELATIVE_DAYS = new Set(["tonight", "tomorrow", "yesterday"]);
/** Words that support a fact without stating it. */
const IMPLIED_BY_WORD = new Map(
  Object.entries({
    both: ["number 2"],
    couple: ["number 2"],
    pair: ["number 2"],
    twice: ["number 2"],
    fortnight: ["number 2", "number 14"],
    half: ["number 0.5", "number 50", "number 30"],
    quarter: ["number 0.25", "number 25", "number 15"],
    hour: ["number 60"],
    noon: ["number 12"],
    none: ["number 0"],
    evening: ["day tonight"],
  }),
);

function readDate(words: readonly Word[], at: number, text: string): FactMatch | undefined {
  const keyAt = (index: number): string => words[index]?.key ?? "";
  const date = (month: number, day: number, next: number, stated?: number): FactMatch => {
    const year = stated ?? (/^20\d\d$/.test(keyAt(next)) ? Number(keyAt(next)) : undefined);
    const implies = [`month ${month}`, `number ${day}`, ...(year ? [`number ${year}`] : [])];
    const full = year === undefined ? "" : isoDay(year, month, day);
    if (isCalendarDate(full)) implies.push(`weekday ${weekdayOf(full)}`);
    const end = year && !stated ? next + 1 : next;
    return { kind: "date", key: `date ${month}-${day}`, implies, distinctive: true, year, next: end };
  };
  const dayAt = (index: number) => {
    const day = readNumber(words, index, text);
    return day && Number.isInteger(day.value) && day.value >= 1 && day.value <= 31 ? day : undefined;
  };
  // "May" and "march" are verbs too.
  const monthAt = (index: number, isCertain: boolean): number | undefined =>
    isCertain || !/^(?:may|mar|march)$/.test(words[index]?.raw ?? "") ? monthNumber(keyAt(index)) : undefined;

  const from = words[at]?.from ?? 0;
  const iso = keyAt(at).length === 4 && /^(\d{4})-(\d\d)-(\d\d)(?!\d)/.exec(text.slice(from, from + 11));
  if (iso) return date(Number(iso[2]), Number(iso[3]), at + 3, Number(iso[1]));

  const dayFirst = dayAt(at);
  if (dayFirst) {
    const of = keyAt(dayFirst.next) === "of";
    const month = monthAt(dayFirst.next + Number(of), of);
    return month ? date(month, dayFirst.value, dayFirst.next + Number(of) + 1) : undefined;
  }
  if (!monthNumber(keyAt(at))) return undefined;
  const day = dayAt(keyAt(at + 1) === "the" ? at + 2 : at + 1);
  const introduced = /^(?:in|by|of|until|since|early|late|mid|next|last)$/.test(keyAt(at - 1));
  const month = monthAt(at, introduced || (!!day?.ordinal && day.value > 2));
  if (month && day) return date(month, day.value, day.next);
  return month && (introduced || keyAt(at).length > 3)
    ? { kind: "month", key: `month ${month}`, next: at + 1 }
    : undefined;
}

function readQuantity(words: readonly Word[], at: number, text: string): FactMatch | undefined {
  const [before, word] = [words[at - 1], words[at]];
  // The digit of F1 or S3 is part of a name, and the "00" of 16:00 is not a number of its own.
  if (before && before.to === word?.from && /[a-z]$/i.test(before.raw)) return undefined;
  if (word?.key === "00") return undefined;
  if (word && /^\d+(?:\.\d+){2}/.test(word.key))
    return { kind: "number", key: `version ${word.key}`, distinctive: true, next: at + 1 };
  const number = readNumber(words, at, text);
  if (!number) return undefined;
  const { value, next } = number;
  const after = text.slice(words[next - 1]?.to, (words[next - 1]?.to ?? 0) + 10);
  const slashed = /^\/(\d\d?)\b/.exec(after)?.[1];
  const equivalents: number[] = [];
  const isPercent = /^\s?(?:%|per ?cent)/i.test(after);
  if (isPercent) equivalents.push(rounded(value / 100));
  if (/^(?::\d\d)?\s?p\.?m\b/i.test(after) && value < 12) equivalents.push(value + 12);
  if (/^:\d\d/.test(after) && value > 12) equivalents.push(value - 12);
  if (/^(?:minus|negative)$/.test(before?.key ?? "")) equivalents.push(-value);
  return {
    kind: "number",
    key: `number ${value}`,
    equivalents: equivalents.map((each) => `number ${each}`),
    implies: slashed ? [`date ${value}-${Number(slashed)}`, `date ${Number(slashed)}-${value}`] : [],
    distinctive: !Number.isInteger(value) || value > 1000 || (value > 100 && value % 50 !== 0),
    isPercent,
    isOrdinal: number.ordinal,
    maybeNotACount: next === at + 1 && /^(?:one|first|second|zero)$/.test(word?.key ?? ""),
    next,
  };
}

function readFact(words: readonly Word[], at: number, text: string): FactMatch | undefined {
  const { key = "", raw = "" } = words[at] ?? {};
  if (RELATIVE_DAYS.has(key)) return { kind: "day", key: `day ${key}`, next: at + 1 };
  const weekday = spokenWeekday(raw.replace(/['’]s$/, ""));
  if (weekday !== undefined) return { kind: "weekday", key: `weekday ${weekday}`, next: at + 1 };
  return readDate(words, at, text) ?? readQuantity(words, at, text);
}

/** The stems of the nearest content word on each side. */
function subjectOf(words: readonly Word[], from: number, next: number): string[] {
  const isSubjectWord = ({ key }: Word): boolean => isContentWord(key) && !isNumberWord(key);
  const following = words.slice(next, next + 3).filter(isSubjectWord);
  // "Three written questions" counts questions.
  const counted = following.slice(0, /..(?:ed|en)$/.test(following[0]?.key ?? "") ? 2 : 1);
  const sides = [words.slice(Math.max(0, from - 4), from).findLast(isSubjectWord), ...counted];
  return sides.flatMap((word) => (word ? [stemOf(word.key)] : []));
}

function factsInSentence(text: string, words: readonly Word[]): Fact[] {
  const facts: Fact[] = [];
  for (let at = 0; at < words.length; at++) {
    const match = readFact(words, at, text);
    if (!match) continue;
    const { next, ...read } = match;
    const [from, to] = [words[at]?.from ?? 0, words[next - 1]?.to ?? 0];
    const following = words[next]?.key ?? "";
    const unit = isContentWord(following) ? stemOf(following) : undefined;
    const defaults = { equivalents: [], implies: [], distinctive: false, maybeNotACount: false };
    facts.push({ ...defaults, ...read, said: text.slice(from, to), about: subjectOf(words, at, next), unit });
    at = next - 1;
  }
  return facts;
}

/** How a name is compared: without case, accents or ending. */
export const nameKey = (key: string): string => stemOf(/^[a-z\d]+$/.test(key) ? key : foldedWords(key).join(""));

export function indexFacts(texts: readonly string[]): FactIndex {
  const list: Fact[] = [];
  const subjects = new Map<string, Set<string>>();
  const vocabulary = new Set<string>();
  const digitRuns = new Set<string>();
  let initials = "";
  const addSubjects = (key: string, about: string[]): void => {
    const known = subjects.get(key) ?? new Set();
    for (const stem of about) known.add(stem);
    subjects.set(key, known);
  };

  for (const sentence of texts.flatMap(splitSentences)) {
    const words = wordsOf(sentence);
    for (const fact of factsInSentence(sentence, words)) {
      list.push(fact);
      for (const key of [fact.key, ...fact.equivalents, ...fact.implies]) addSubjects(key, fact.about);
    }
    for (const digits of digitRunsIn(words, sentence)) digitRuns.add(digits);
    words.forEach(({ key, raw }, at) => {
      vocabulary.add(nameKey(/['’]s$/.test(raw) ? key.slice(0, -1) : key));
      const following = words[at + 1];
      if (following) vocabulary.add(key + following.key).add(key + following.key + (words[at + 2]?.key ?? ""));
      if (!/^(?:of|and|the)$/.test(key)) initials += key[0];
      for (const implied of IMPLIED_BY_WORD.get(key) ?? []) addSubjects(implied, subjectOf(words, at, at + 1));
    });
  }
  return { list, subjects, vocabulary, digitRuns, initials };
}

/** Whether a figure was said in pieces, as addresses, ports, versions and years are. */
export const isSpeltOut = ({ kind, said }: Fact, { digitRuns }: FactIndex): boolean =>
  kind === "number" && digitRuns.has(said.replace(/\D/g, ""));
