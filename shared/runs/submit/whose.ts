import { foldedWords } from "../../base/text.ts";
import type { RosterEntry } from "../../students/store.ts";
import {
  hasAlias,
  matchPerson,
  mentorNamed,
  type Person,
  personNamed,
  readLabel,
} from "../../transcript/names/known-names.ts";
import { MATCH } from "../../transcript/names/name-match.ts";
import type { Turn } from "../../transcript/types.ts";
import type { Clues } from "../record.ts";

/**
 * `how` and `why` are sentences for the mentor, and name nobody. `tookPart` means that the student is certainly a
 * speaker or an attendee, which a first name alone or the calendar alone does not show.
 */
export type Whose =
  | { kind: "student"; student: RosterEntry; how: string; tookPart: boolean }
  | { kind: "candidates"; candidates: RosterEntry[]; why: string }
  | { kind: "nobody"; why: string };

type Known = {
  roster: readonly RosterEntry[];
  mentorNames: readonly string[];
  /** The IDs of the students whom the calendar has at the time when the meeting started. */
  booked: readonly string[];
};

type Student = { entry: RosterEntry; person: Person };
type Participant = { role: "speaker" | "attendee"; name: string; email?: string };
/** The students whom one participant may be. */
type Fit = { students: RosterEntry[]; by: "address" | "name" | "first name"; role: Participant["role"] };

const ADDRESS = /[^\s<>()[\],;]+@[^\s<>()[\],;]+/;
const FIT_ORDER: Fit["by"][] = ["address", "name", "first name"];

/** Says whose session a transcript is. It never guesses between two students, and a title only suggests. */
export function whoseTranscript(turns: readonly Turn[], clues: Clues, { roster, mentorNames, booked }: Known): Whose {
  const students = roster.map((entry) => ({ entry, person: personNamed(entry.name, entry.facts.aliases) }));
  const mentor = mentorNamed(mentorNames);
  const speakers = [...new Set(turns.flatMap(({ speaker }) => speaker ?? []))];
  const addressOf = (speaker: string): string | undefined =>
    ADDRESS.exec(speaker)?.[0] ?? clues.attendees.find(({ name }) => name === speaker)?.email;
  const participants: Participant[] = [
    ...speakers.map((name) => ({ role: "speaker" as const, name, email: addressOf(name) })),
    ...clues.attendees.map(({ name = "", email }) => ({ role: "attendee" as const, name, email })),
  ];
  const fits = participants
    .flatMap((participant) => fitOf(participant, students, mentor) ?? [])
    .sort((a, b) => FIT_ORDER.indexOf(a.by) - FIT_ORDER.indexOf(b.by));
  const isBooked = ({ id }: RosterEntry): boolean => booked.includes(id);
  const named = speakers.map(readLabel).filter(({ names }) => names.length > 0);
  const others = named.filter((label) => matchPerson(label, mentor) === MATCH.none);
  // Until the mentor is recognised, one named speaker may be the mentor.
  const hasStranger = others.length > (others.length === named.length ? 1 : 0);
  const [best] = fits;

  if (best) {
    const fitEveryone = best.students.filter((student) => fits.every((fit) => fit.students.includes(student)));
    const [student, another] = fitEveryone.length > 1 ? fitEveryone.filter(isBooked) : fitEveryone;
    if (!student || another) {
      const candidates = fitEveryone.length > 1 ? fitEveryone : [...new Set(fits.flatMap((fit) => fit.students))];
      return { kind: "candidates", candidates, why: `The people in it fit ${candidates.length} of your students.` };
    }
    // Attendees are those who were invited, and a parent may have come in the student's place.
    if (hasStranger && fits.every(({ role }) => role === "attendee")) {
      return { kind: "candidates", candidates: [student], why: "A student was invited, but someone else speaks." };
    }
    const needsCalendar = fitEveryone.length > 1 || best.by === "first name";
    const how = `Found by ${best.role === "speaker" ? "a speaker's" : "an attendee's"} ${best.by}`;
    if (!needsCalendar) return { kind: "student", student, how: `${how}.`, tookPart: true };
    if (isBooked(student)) return { kind: "student", student, how: `${how} and your calendar.`, tookPart: true };
    // If nobody else is named, that first name may be the mentor's own.
    return named.length > 1 && booked.length === 0
      ? { kind: "student", student, how: `${how}.`, tookPart: false }
      : { kind: "candidates", candidates: [student], why: "Only a first name fits one of your students." };
  }

  const inTitle = studentsInTitles(clues.titles, students, mentor);
  const [student, another] = roster.filter(isBooked);
  if (student && !another && !hasStranger && (inTitle.length === 0 || inTitle.includes(student))) {
    return { kind: "student", student, how: "Found by your calendar.", tookPart: false };
  }
  const candidates = [...new Set([...roster.filter(isBooked), ...inTitle])];
  const why = "No speaker or attendee is one of your students.";
  if (candidates.length === 0) return { kind: "nobody", why };
  return {
    kind: "candidates",
    candidates,
    why: `${why} ${student ? "Your calendar" : "The title"} suggests who it may be.`,
  };
}

function fitOf({ role, name, email }: Participant, students: readonly Student[], mentor: Person): Fit | undefined {
  const address = email?.toLowerCase();
  const owners = address ? students.filter(({ entry }) => entry.facts.email?.trim().toLowerCase() === address) : [];
  if (owners.length > 0) return { role, by: "address", students: owners.map(({ entry }) => entry) };

  const label = readLabel(name);
  // One word fits everyone who has that name alike, even a student who has no other name.
  const isOneWord = label.names.every((words) => words.length === 1);
  const levelOf = (person: Person): number => {
    const match = matchPerson(label, person);
    return isOneWord && match === MATCH.withInitial ? MATCH.oneName : match;
  };
  const levels = students.map(({ person }) => levelOf(person));
  const top = Math.max(MATCH.none, ...levels);
  if (top <= levelOf(mentor) || hasAlias(mentor, name)) return undefined;
  const fitting = students.filter((_, at) => levels[at] === top);
  const isSure = top > MATCH.oneName || fitting.every(({ person }) => hasAlias(person, name));
  return { role, by: isSure ? "name" : "first name", students: fitting.map(({ entry }) => entry) };
}

/** Those whose whole name is in a title or, failing that, whose first name or alias is. */
function studentsInTitles(titles: readonly string[], students: readonly Student[], mentor: Person): RosterEntry[] {
  const text = ` ${titles.flatMap(foldedWords).join(" ")} `;
  const has = (words: readonly string[]): boolean => words.length > 0 && text.includes(` ${words.join(" ")} `);
  const isMentors = (word?: string): boolean => mentor.names.some(([first]) => first === word);
  const whole = students.filter(({ person }) => person.names.some(has));
  const byFirst = students.filter(({ person }) =>
    person.names.some((words) => has(words.slice(0, 1)) && !isMentors(words[0])),
  );
  return (whole.length > 0 ? whole : byFirst).map(({ entry }) => entry);
}
