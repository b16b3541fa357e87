import { isActive } from "../facts.ts";
import type { Person } from "./ics/people.ts";
import { type CalendarStudent, titleMatcher, wordsOf } from "./match-title.ts";

/** Several `students` are a group. With a `doubt` they are those whom the event may be for, and it books nobody. */
export type EventMatch = { students: CalendarStudent[]; by: "attendee" | "title"; doubt?: "ambiguous" | "about" };

export const addressesOf = ({ facts }: CalendarStudent): string[] =>
  facts.email?.toLowerCase().match(/[^\s,;:<>()[\]]+@[^\s,;:<>()[\]]+/g) ?? [];

/** Finds whose an event is: by an address among its `people`, who exclude the mentor, or else by its title. */
export function eventMatcher(
  roster: readonly CalendarStudent[],
  mentorNames: readonly string[],
): (title: string, people: readonly Person[]) => EventMatch | undefined {
  const byAddress = new Map<string, CalendarStudent[]>();
  for (const student of roster) {
    for (const address of addressesOf(student)) byAddress.set(address, [...(byAddress.get(address) ?? []), student]);
  }
  const matchTitle = titleMatcher(roster, mentorNames);

  return (title, people) => {
    const guestNames = people.map(({ name }) => name).filter((name) => !name.includes("@"));
    const invited = [...new Set(people.map(({ address }) => address))].flatMap((address) => {
      const sharing = byAddress.get(address);
      if (!sharing) return [];
      // Brothers and sisters often share a parent's address.
      const named = sharing.length > 1 ? matchTitle(title, guestNames, sharing).students : [];
      return [preferActive(named.length > 0 ? named : sharing)];
    });
    if (invited.length > 0) {
      const doubt = invited.some(({ length }) => length > 1) ? "ambiguous" : undefined;
      return { students: [...new Set(invited.flat())], by: "attendee", doubt };
    }
    const { isPlain, isAbout, ...named } = matchTitle(title, guestNames);
    const students = preferActive(named.students);
    if (students.length === 0) return undefined;
    if (isAbout || (!isPlain && students.every((student) => isLeftOut(student, people)))) {
      return { students, by: "title", doubt: "about" };
    }
    return { students, by: "title", doubt: students.length > 1 ? "ambiguous" : undefined };
  };
}

/** Others are invited, and none has the student's address or any of their names. */
function isLeftOut(student: CalendarStudent, people: readonly Person[]): boolean {
  const theirs = wordsOf(student.name);
  const mayBeTheirs = ({ name, address }: Person): boolean =>
    wordsOf(`${name} ${address}`).some((word) => theirs.includes(word));
  return addressesOf(student).length > 0 && people.some(({ isGuest }) => isGuest) && !people.some(mayBeTheirs);
}

/** A student who has finished does not make every event of a new namesake doubtful. */
function preferActive(students: CalendarStudent[]): CalendarStudent[] {
  const current = students.filter(({ facts }) => facts.status !== "finished");
  return current.some(({ facts }) => isActive(facts)) ? current : students;
}
