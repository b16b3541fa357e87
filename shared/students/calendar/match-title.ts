import { foldedWords } from "../../base/text.ts";
import type { StudentFacts } from "../facts.ts";

export type CalendarStudent = { id: string; name: string; facts: StudentFacts };

export type TitleMatch = {
  students: CalendarStudent[];
  /** It has nothing but names, their subjects and words such as "lesson". */
  isPlain: boolean;
  /** Its words say that the student is talked about, and not met. */
  isAbout: boolean;
};

const wordSet = (text: string): Set<string> => new Set(foldedWords(text));

/** A first name alone is too common to trust, unless the title's other words are all like these. */
const SESSION_WORDS = wordSet(`session sessions lesson lessons class tutoring tutorial tuition mentoring mentor
  mentorship coaching meeting call check in checkin catch up catchup weekly fortnightly biweekly monthly online zoom meet
  teams with w and x on one to for between min mins minute minutes hour first trial intro extra moved rescheduled
  canceled cancelled no`);

// Some words count only in one place, since "SAT prep" and "a lesson about fractions" are sessions.
const ABOUT_ANYWHERE = wordSet(`staff parent parents mum mom mother dad father guardian invoice birthday safeguarding
  supervision handover`);
const ABOUT_AT_START = wordSet("prep prepare write writeup send email");
const ABOUT_BEFORE_NAME = wordSet("about re regarding discuss");

const UNSPACED_LETTER = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
export const wordsOf = (text: string): string[] =>
  foldedWords(text.replace(/['’]s\b/gi, "").replace(UNSPACED_LETTER, " $& "));

/** A name's words, and whose it is. The mentor's has no student. */
type Name = { words: string[]; student?: CalendarStudent };

/** Finds the students whom a title names. Among the `invited`, a first name is always enough. */
export function titleMatcher(
  roster: readonly CalendarStudent[],
  mentorNames: readonly string[],
): (title: string, guestNames: readonly string[], invited?: readonly CalendarStudent[]) => TitleMatch {
  const mentor: Name[] = mentorNames.map((name) => ({ words: wordsOf(name) }));
  const names = [...mentor, ...roster.flatMap(namesOf)].filter(({ words }) => words.length > 0);
  const mentorWords = new Set(mentor.flatMap(({ words }) => words));
  const firstNames = roster.map((student) => ({ student, words: wordsOf(student.name), subject: subjectOf(student) }));
  const givenNames = new Set(firstNames.map(({ words }) => words[0]));
  const isFiller = (word: string): boolean => SESSION_WORDS.has(word) || mentorWords.has(word) || /^\d/.test(word);

  return (title, guestNames, invited) => {
    const words = wordsOf(title);
    const found = namesIn(words, names);
    const isCandidate = (student: CalendarStudent): boolean => invited?.includes(student) ?? true;
    const named = found.flatMap(({ student }) => (student && isCandidate(student) ? student : []));
    // A word of one person's full name is not another's first name: "Jordan Taylor" does not name Taylor Brooks.
    const taken = found.filter(({ student, from, to }) => !student || to - from > 1);
    const rest = words.filter((_, at) => !taken.some(({ from, to }) => at >= from && at < to));
    const telling = rest.filter((word) => !isFiller(word));
    const byFirstName = firstNames.filter(({ student, words: [given = "", ...others], subject }) => {
      if (!rest.includes(given) || !isCandidate(student)) return false;
      // "Sam" beside a student's name is the mentor, whatever another student is called.
      if (mentorWords.has(given) && telling.length + named.length > 0) return false;
      if (invited) return true;
      const isTheirs = (word: string): boolean => others.some((other) => other === word || other[0] === word);
      const isNamesake = ([first, ...family]: string[]): boolean =>
        first === given && others.length > 0 && family.length > 0 && !family.some(isTheirs);
      return (
        telling.every((word) => givenNames.has(word) || subject.includes(word) || isTheirs(word)) &&
        !guestNames.map(wordsOf).some(isNamesake)
      );
    });
    const students = [...new Set([...named, ...byFirstName.map(({ student }) => student)])];
    const own = students.flatMap((student) => [...wordsOf(student.name), ...subjectOf(student)]);
    const others = telling.filter(
      (word) => word.length > 1 && !own.includes(word) && !found.some((name) => name.words.includes(word)),
    );
    const isAbout =
      others.some((word) => ABOUT_ANYWHERE.has(word) || (word === words[0] && ABOUT_AT_START.has(word))) ||
      found.some(({ student, from }) => student && ABOUT_BEFORE_NAME.has(words[from - 1] ?? ""));
    return { students, isPlain: others.length === 0, isAbout };
  };
}

const subjectOf = ({ facts }: CalendarStudent): string[] =>
  wordsOf(`${facts.path ?? ""} ${facts.currentProject ?? ""}`);

/** The full name either way round, with and without middle names, and each alias. A name of one word is a first name. */
function namesOf(student: CalendarStudent): Name[] {
  const words = wordsOf(student.name);
  const [given, family] = [words.slice(0, 1), words.slice(-1)];
  const full = words.length > 1 ? [words, [...family, ...words.slice(0, -1)], [...given, ...family]] : [];
  return [...full, ...(student.facts.aliases ?? []).map(wordsOf)].map((each) => ({ words: each, student }));
}

/** Leaves out a name that is only part of a longer one there: "Ana Silva Costa" does not name Ana Silva. */
function namesIn(title: readonly string[], names: readonly Name[]): (Name & { from: number; to: number })[] {
  const found = title.flatMap((word, from) =>
    names
      .filter(({ words }) => words[0] === word && words.every((each, at) => title[from + at] === each))
      .map((name) => ({ ...name, from, to: from + name.words.length })),
  );
  return found.filter(
    (name) =>
      !found.some(
        (other) =>
          other.from <= name.from &&
          other.to >= name.to &&
          (other.words.length > name.words.length || (name.student && !other.student)),
      ),
  );
}
