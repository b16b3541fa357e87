import type { Notice } from "../base/errors.ts";
import { fold, foldedWords } from "../base/text.ts";
import { quoted } from "./messages.ts";
import { MENTOR_WORDS, STUDENT_WORDS } from "./names/label-words.ts";
import { isUnnamed } from "./names/labels.ts";
import { bestMatch, MATCH, type Match, namesInLabel, unspacedForms, wordsOfName } from "./names/name-match.ts";
import type { Role, Roles, Turn } from "./types.ts";

export type Speakers = {
  roles: Roles;
  warnings: Notice[];
  /** Set when the speakers name this other student, and not the one asked for. */
  otherStudent?: string;
};

/**
 * One speaker label. `stated` is a role that the label itself gives, `match` is how well it matches the student, and
 * `otherStudent` is its best match among the mentor's other students.
 */
type Speaker = {
  label: string;
  names: string[][];
  stated?: Role;
  match: Match;
  otherStudent?: { name: string; match: Match };
};

const BOT = /\b(?:note ?taker|otter\.?(?:ai|pilot)|fireflies|read\.ai|tl;?dv|meeting (?:assistant|notes))\b/i;
const isRoleWord = (word: string): boolean => MENTOR_WORDS.has(word) || STUDENT_WORDS.has(word);

/** Says which speaker is the student and which the mentor, where the labels show it. It does not guess. */
export function identifySpeakers(
  turns: readonly Turn[],
  roster: { student: string; otherStudents: readonly string[] },
): Speakers {
  const student = wordsOfName(roster.student);
  const findOtherStudent = studentFinder(roster.otherStudents);
  const speakers: Speaker[] = [];
  const unnamed: string[] = [];
  for (const label of new Set(turns.flatMap((turn) => turn.speaker ?? []))) {
    const names = namesInLabel(label)
      .map((words) => words.filter((word) => !isRoleWord(word)))
      .filter((words) => words.length > 0 && !isUnnamed(words.join(" ")));
    const stated = statedRole(label);
    if (BOT.test(label)) continue;
    if (names.length === 0 && !stated) unnamed.push(label);
    else
      speakers.push({ label, names, stated, match: bestMatch(names, student), otherStudent: findOtherStudent(names) });
  }

  const possible = speakers.filter((speaker) => speaker.stated !== "mentor");
  const asStudent = speakersMatchingStudent(possible, speakers.length + unnamed.length);
  const otherStudent = otherStudentIn(possible, asStudent, unnamed);
  const roles = new Map<string, Role>();
  for (const { label, stated } of speakers) if (stated === "mentor") roles.set(label, stated);
  if (otherStudent) return { roles, warnings: [], otherStudent };

  const rest = possible.filter((speaker) => !asStudent.includes(speaker));
  for (const { label } of asStudent) roles.set(label, "student");
  if (asStudent.length > 0 && roles.size === asStudent.length && isOnePerson(rest) && !rest.some(isAnotherStudent)) {
    for (const { label } of rest) roles.set(label, "mentor");
  }
  const warnings = [unnamedWarning(turns, unnamed), studentWarning(roster.student, asStudent, rest)];
  return { roles, warnings: warnings.filter((warning) => warning !== undefined) };
}

/** "Mentor", "Dana (Tutor)" or "Student 1", but not "Maya (student teacher)" or a company with the word in its name. */
function statedRole(label: string): Role | undefined {
  const parts = label.split(/[()[\]|•·,]|\s[-–—/]\s/).map(foldedWords);
  const roles = parts.flatMap((words, at) => (words.length <= (at === 0 ? 2 : 1) ? words.filter(isRoleWord) : []));
  const [word] = roles;
  if (word === undefined || roles.length > 1) return undefined;
  return MENTOR_WORDS.has(word) ? "mentor" : "student";
}

/** Looks students up by word, so that the work does not grow with speakers times students. */
function studentFinder(students: readonly string[]): (names: string[][]) => Speaker["otherStudent"] {
  const byWord = new Map<string, { name: string; words: string[] }[]>();
  for (const name of students) {
    const entry = { name, words: wordsOfName(name) };
    for (const key of new Set([...entry.words, ...unspacedForms(entry.words)])) {
      if (!byWord.get(key)?.push(entry)) byWord.set(key, [entry]);
    }
  }
  return (names) => {
    let best: Speaker["otherStudent"];
    const keys = names.flatMap((words) => [...words, words.join("")]);
    for (const { name, words } of new Set(keys.flatMap((key) => byWord.get(key) ?? []))) {
      const match = bestMatch(names, words);
      if (match > (best?.match ?? MATCH.none)) best = { name, match };
    }
    return best;
  };
}

const isAnotherStudent = (speaker: Speaker): boolean => (speaker.otherStudent?.match ?? MATCH.none) >= MATCH.fullName;

function speakersMatchingStudent(speakers: readonly Speaker[], speakerCount: number): Speaker[] {
  const matching = speakers.filter(
    (speaker) => speaker.match > MATCH.none && speaker.match >= (speaker.otherStudent?.match ?? MATCH.none),
  );
  const stated = speakers.filter((speaker) => speaker.stated === "student");
  if (matching.length === 0) return stated.length === 1 ? stated : [];
  const top = matching.reduce<number>((best, speaker) => Math.max(best, speaker.match), MATCH.none);
  const closest = matching.filter((speaker) => speaker.match === top);
  const others = speakers.filter((speaker) => !matching.includes(speaker));
  // If every label matches the student, one of them is a mentor with the same name.
  if (matching.length === speakerCount && speakerCount > 1) return closest.length === 1 ? closest : [];
  // A first name that also matches another speaker could be either person.
  const isShared = (speaker: Speaker): boolean =>
    others.some((other) => bestMatch(speaker.names, other.names[0] ?? []) > MATCH.none);
  return matching.filter((speaker) => speaker.match > MATCH.oneName || !isShared(speaker));
}

function otherStudentIn(
  speakers: readonly Speaker[],
  asStudent: readonly Speaker[],
  unnamed: readonly string[],
): string | undefined {
  const studentMatch = asStudent.reduce<number>((best, speaker) => Math.max(best, speaker.match), MATCH.none);
  const [closest] = speakers
    .filter((speaker) => speaker.otherStudent && speaker.otherStudent.match > speaker.match)
    .sort((a, b) => (b.otherStudent?.match ?? 0) - (a.otherStudent?.match ?? 0));
  const other = closest?.otherStudent;
  if (!closest || !other) return undefined;
  // Another student's full name outweighs a match on one name only, which may be the mentor's name.
  if (other.match >= MATCH.fullName) return studentMatch <= MATCH.oneName ? other.name : undefined;
  if (asStudent.length > 0) return studentMatch === MATCH.none && asStudent.includes(closest) ? other.name : undefined;
  // With one first name and one unnamed speaker, the name may be the mentor's and the unnamed speaker the student.
  const mayBeMentor = speakers.length === 1 && unnamed.some((label) => !["me", "you", "host"].includes(fold(label)));
  return mayBeMentor && other.match === MATCH.oneName ? undefined : other.name;
}

/** "Dana Whitfield", "Dana" and "Dana's iPhone" are one person. */
function isOnePerson(speakers: readonly Speaker[]): boolean {
  const fullest = speakers.map((speaker) => speaker.names[0] ?? []).sort((a, b) => b.length - a.length)[0] ?? [];
  return speakers.every((speaker) => speaker.stated === undefined && bestMatch(speaker.names, fullest) > MATCH.none);
}

function unnamedWarning(turns: readonly Turn[], labels: readonly string[]): Notice | undefined {
  const unnamed = new Set<string | null>([null, ...labels]);
  const count = turns.filter((turn) => unnamed.has(turn.speaker)).length;
  if (count === 0) return undefined;
  const which =
    count === turns.length
      ? "The speakers are not named"
      : `The speaker is not named in ${count} of ${turns.length} turns`;
  return {
    code: "speakers_unnamed",
    message: `${which}${labels.length > 0 ? ` (${quoted(labels)})` : ""}, so who said what is not guessed. Check the owner of each action item.`,
  };
}

function studentWarning(student: string, asStudent: readonly Speaker[], rest: readonly Speaker[]): Notice | undefined {
  if (asStudent.length === 0 && rest.length > 0) {
    const labels = quoted(rest.map((speaker) => speaker.label));
    return {
      code: "student_not_identified",
      message: `No speaker (${labels}) is clearly ${student}. Check that this is their session, and the owner of each action item.`,
    };
  }
  // The other student is not named: this warning is shown with this student's draft.
  const isShared = ({ match, otherStudent }: Speaker): boolean => !!otherStudent && otherStudent.match >= match;
  if (asStudent.length === 0 || !asStudent.every(isShared)) return undefined;
  return {
    code: "speaker_name_shared",
    message: `${quoted(asStudent.map((speaker) => speaker.label))} is taken to be ${student}, but fits another of your students too. Check that this is the right file.`,
  };
}
