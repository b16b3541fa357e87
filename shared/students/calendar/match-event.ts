import { foldedWords } from "../../base/text.ts";
import { isActive, type StudentFacts } from "../facts.ts";

export type CalendarStudent = { id: string; name: string; facts: StudentFacts };

/** Several `students` are a group if `isCertain`, and otherwise those whom the event may be for. */
export type EventMatch = { students: CalendarStudent[]; by: "attendee" | "title"; isCertain: boolean };

/** A first name alone is too common to trust, unless the title's other words are all like these. */
const SESSION_WORDS = new Set(
  foldedWords(`session sessions lesson lessons class tutoring tutorial tuition mentoring mentor mentorship coaching
    meeting call check in checkin catch up catchup weekly fortnightly biweekly monthly online zoom meet teams with w and
    x on one to for between min mins minute minutes hour first trial intro extra moved rescheduled canceled cancelled`),
);

const UNSPACED_LETTER = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
const wordsOf = (text: string): string[] => foldedWords(text.replace(/['’]s\b/gi, "").replace(UNSPACED_LETTER, " $& "));

export const addressesOf = ({ facts }: CalendarStudent): string[] =>
  facts.email?.toLowerCase().match(/[^\s,;:<>()[\]]+@[^\s,;:<>()[\]]+/g) ?? [];

/** A name's words, and whose it is. The mentor's has no student. */
type Name = { words: string[]; student?: CalendarStudent };

/** Finds whose an event is: by a guest's address, or else by a name or alias in its title. */
export function eventMatcher(
  roster: readonly CalendarStudent[],
  mentorNames: readonly string[],
): (title: string, addresses: readonly string[]) => EventMatch | undefined {
  const byAddress = new Map<string, CalendarStudent[]>();
  for (const student of roster) {
    for (const address of addressesOf(student)) byAddress.set(address, [...(byAddress.get(address) ?? []), student]);
  }
  const mentor: Name[] = mentorNames.map((name) => ({ words: wordsOf(name) }));
  const names = [...mentor, ...roster.flatMap(namesOf)].filter(({ words }) => words.length > 0);
  const mentorWords = new Set(mentor.flatMap(({ words }) => words));
  const firstNames = roster.map((student) => ({
    student,
    words: wordsOf(student.name),
    subject: wordsOf(`${student.facts.path ?? ""} ${student.facts.currentProject ?? ""}`),
  }));
  const givenNames = new Set(firstNames.map(({ words }) => words[0]));

  function inTitle(title: string, among: readonly CalendarStudent[]): CalendarStudent[] {
    const words = wordsOf(title);
    const found = namesIn(words, names);
    const named = found.flatMap(({ student }) => (student && among.includes(student) ? student : []));
    const rest = words.filter((_, at) => !found.some(({ student, from, to }) => !student && at >= from && at < to));
    const isFiller = (word: string): boolean => SESSION_WORDS.has(word) || mentorWords.has(word) || /^\d/.test(word);
    const telling = rest.filter((word) => !isFiller(word));
    const byFirstName = firstNames.filter(({ student, words: [given = "", ...others], subject }) => {
      if (!rest.includes(given) || !among.includes(student)) return false;
      // "Sam" beside a student's name is the mentor, whatever another student is called.
      if (mentorWords.has(given) && telling.length > 0) return false;
      const isTheirs = (word: string): boolean => others.some((other) => other === word || other[0] === word);
      return (
        among !== roster || telling.every((word) => givenNames.has(word) || subject.includes(word) || isTheirs(word))
      );
    });
    return preferActive([...new Set([...named, ...byFirstName.map(({ student }) => student)])]);
  }

  return (title, addresses) => {
    const invited = [...new Set(addresses)].flatMap((address) => {
      const sharing = byAddress.get(address);
      if (!sharing) return [];
      // Brothers and sisters often share a parent's address.
      const named = sharing.length > 1 ? inTitle(title, sharing) : [];
      return [named.length > 0 ? named : preferActive(sharing)];
    });
    if (invited.length > 0) {
      return {
        students: [...new Set(invited.flat())],
        by: "attendee",
        isCertain: invited.every(({ length }) => length === 1),
      };
    }
    const students = inTitle(title, roster);
    return students.length > 0 ? { students, by: "title", isCertain: students.length === 1 } : undefined;
  };
}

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

/** A student who has finished does not make every event of a new namesake doubtful. */
function preferActive(students: CalendarStudent[]): CalendarStudent[] {
  const current = students.filter(({ facts }) => facts.status !== "finished");
  return current.some(({ facts }) => isActive(facts)) ? current : students;
}
