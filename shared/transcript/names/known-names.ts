import { collapseSpace, fold, foldedWords } from "../../base/text.ts";
import { MENTOR_WORDS, STUDENT_WORDS } from "./label-words.ts";
import { isUnnamed } from "./labels.ts";
import { bestMatch, MATCH, type Match, namesInLabel, unspacedForms, wordsOfName } from "./name-match.ts";

// Matches speakers' labels to the people whom the mentor has named: themselves and their students.

/** `names` are the person's names, as words. `labels` are their aliases, each of which also matches a whole label. */
export type Person = { names: string[][]; labels: ReadonlySet<string> };

/** `names` is empty for a label that names nobody, such as `Them`, `iPhone` or `Mentor`. */
export type Label = { label: string; names: string[][] };

export type OtherStudent = string | { name: string; aliases?: readonly string[] };

export const isRoleWord = (word: string): boolean => MENTOR_WORDS.has(word) || STUDENT_WORDS.has(word);

export const readLabel = (label: string): Label => ({
  label,
  names: namesInLabel(label)
    .map((words) => words.filter((word) => !isRoleWord(word)))
    .filter((words) => words.length > 0 && !isUnnamed(words.join(" "))),
});

/** A label of emoji alone has no words to fold. */
const labelKey = (label: string): string => fold(label) || collapseSpace(label);

export function personNamed(name: string, aliases: readonly string[] = []): Person {
  const words = wordsOfName(name);
  const others = aliases
    .filter((alias) => readLabel(alias).names.length > 0)
    .map(wordsOfName)
    // A nickname stands for the first name, so "Tomek W." is Tomasz Wiśniewski and "Tomek Nowak" is not.
    .map((alias) => (alias.length === 1 ? [...alias, ...words.slice(1)] : alias));
  return { names: [words, ...others], labels: new Set(aliases.map(labelKey)) };
}

/** The mentor's names come in any order, so the longest is taken for the full name. */
export function mentorNamed(names: readonly string[]): Person {
  const [fullest = ""] = names
    .filter((name) => readLabel(name).names.length > 0)
    .sort((a, b) => wordsOfName(b).length - wordsOfName(a).length);
  return personNamed(fullest, names);
}

export const hasAlias = (person: Person, label: string): boolean => person.labels.has(labelKey(label));

export function matchPerson({ label, names }: Label, person: Person): Match {
  if (names.length === 0) return MATCH.none;
  const asWhole = foldedWords(label).length > 1 ? MATCH.exact : MATCH.oneName;
  const matches = person.names.map((name) => bestMatch(names, name));
  if (hasAlias(person, label)) matches.push(asWhole);
  return matches.sort((a, b) => b - a)[0] ?? MATCH.none;
}

export type StudentMatch = { name: string; match: Match };

/** Looks students up by word, so that the work does not grow with speakers times students. */
export function studentFinder(students: readonly OtherStudent[]): (label: Label) => StudentMatch | undefined {
  const byWord = new Map<string, { name: string; person: Person }[]>();
  for (const student of students) {
    const { name, aliases } = typeof student === "string" ? { name: student, aliases: [] } : student;
    const entry = { name, person: personNamed(name, aliases) };
    const words = entry.person.names.flatMap((each) => [...each, ...unspacedForms(each)]);
    for (const key of new Set([...words, ...entry.person.labels])) {
      if (!byWord.get(key)?.push(entry)) byWord.set(key, [entry]);
    }
  }
  return (label) => {
    let best: StudentMatch | undefined;
    const keys = [...label.names.flatMap((words) => [...words, words.join("")]), labelKey(label.label)];
    for (const { name, person } of new Set(keys.flatMap((key) => byWord.get(key) ?? []))) {
      const match = matchPerson(label, person);
      if (match > (best?.match ?? MATCH.none)) best = { name, match };
    }
    return best;
  };
}

/** Whether a label that does not match could still be short for the name: "Tomek W." for Tomasz Wiśniewski, or "MJ". */
export function mayBeShortFor({ names }: Label, person: Person): boolean {
  const fits = (word: string, full: string): boolean => full.startsWith(word.slice(0, word.length > 2 ? 3 : 1));
  const known = person.names.flat();
  return names.some((words) => words.every((word) => known.some((full) => fits(word, full))));
}
