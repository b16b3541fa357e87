import type { Notice } from "../base/errors.ts";
import { fold, foldedWords } from "../base/text.ts";
import { quoted } from "./messages.ts";
import {
  hasAlias,
  isRoleWord,
  type Label,
  matchPerson,
  mayBeShortFor,
  mentorNamed,
  type OtherStudent,
  type Person,
  personNamed,
  readLabel,
  type StudentMatch,
  studentFinder,
} from "./names/known-names.ts";
import { MENTOR_WORDS } from "./names/label-words.ts";
import { bestMatch, MATCH, type Match } from "./names/name-match.ts";
import type { Role, Roles, Turn } from "./types.ts";

export type People = {
  student: string;
  /** This student's other names, and labels that are always theirs. */
  aliases?: readonly string[];
  /** From `MENTOR_NAME`. */
  mentorNames?: readonly string[];
  otherStudents: readonly OtherStudent[];
};

export type Speakers = {
  roles: Roles;
  warnings: Notice[];
  /** Set when the speakers name this other student, and not the one asked for. */
  otherStudent?: string;
};

type Speaker = Label & {
  /** A role that the label itself gives, or that an alias or `MENTOR_NAME` gives to the whole label. */
  stated?: Role;
  /** How well the label matches the student. */
  match: Match;
  mentorMatch: Match;
  /** Its best match among the mentor's other students. */
  otherStudent?: StudentMatch;
};

const BOT = /\b(?:note ?taker|otter\.?(?:ai|pilot)|fireflies|read\.ai|tl;?dv|meeting (?:assistant|notes))\b/i;

/** What Granola and Meet's captions call the person who is recording. */
const isRecorder = ({ label }: Label): boolean => ["me", "you", "microphone"].includes(fold(label));

const isNameless = ({ names, stated }: Speaker): boolean => names.length === 0 && !stated;
const labelsOf = (speakers: readonly Speaker[]): string[] => speakers.map(({ label }) => label);

/** Says which speaker is the student and which the mentor, where the labels and the known names show it. It does not guess. */
export function identifySpeakers(turns: readonly Turn[], people: People): Speakers {
  const student = personNamed(people.student, people.aliases);
  const mentor = mentorNamed(people.mentorNames ?? []);
  const everyone = readSpeakers(turns, student, mentor, people.otherStudents);
  const asMentor = speakersMatchingMentor(everyone, student, mentor);
  const roles = new Map<string, Role>(asMentor.map(({ label }) => [label, "mentor"]));

  const others = everyone.filter(({ label }) => !roles.has(label));
  const possible = others.filter((speaker) => !isNameless(speaker));
  const named = new Set([
    ...speakersMatchingStudent(
      possible.filter((speaker) => !fitsBoth(speaker)),
      everyone.length,
    ),
    ...possible.filter(
      ({ label, names, stated }) => names.length === 0 && stated === "student" && hasAlias(student, label),
    ),
  ]);
  const otherStudent = otherStudentIn(possible, [...named], labelsOf(others.filter(isNameless)));
  if (otherStudent) return { roles, warnings: [], otherStudent };

  const isMentorKnown = asMentor.length > 0 && mentor.labels.size > 0;
  const asStudent = named.size === 0 && isMentorKnown ? onlyOtherPerson(others) : [...named];
  for (const { label } of asStudent) roles.set(label, "student");
  const rest = possible.filter(({ label }) => !roles.has(label));
  if (asStudent.length > 0 && asMentor.length === 0 && isOnePerson(rest) && !rest.some(isAnotherStudent)) {
    for (const { label } of rest) roles.set(label, "mentor");
  }
  const unnamed = others.filter((speaker) => isNameless(speaker) && !roles.has(speaker.label));
  const warnings = [unnamedWarning(turns, unnamed, people), studentWarning(people.student, student, asStudent, rest)];
  return { roles, warnings: warnings.filter((warning) => warning !== undefined) };
}

function readSpeakers(
  turns: readonly Turn[],
  student: Person,
  mentor: Person,
  otherStudents: readonly OtherStudent[],
): Speaker[] {
  const findOtherStudent = studentFinder(otherStudents);
  return [...new Set(turns.flatMap((turn) => turn.speaker ?? []))].flatMap((text): Speaker[] => {
    const [isStudents, isMentors] = [hasAlias(student, text), hasAlias(mentor, text)];
    if (BOT.test(text) && !isStudents && !isMentors) return [];
    const label = readLabel(text);
    // A name is weighed against everyone's names. Only a label such as "Them" or "Coach Tom" is settled here.
    const own = statedRole(text);
    const isSettled = isStudents !== isMentors && (label.names.length === 0 || own !== undefined);
    return [
      {
        ...label,
        stated: isSettled ? (isStudents ? "student" : "mentor") : own,
        match: matchPerson(label, student),
        mentorMatch: matchPerson(label, mentor),
        otherStudent: findOtherStudent(label),
      },
    ];
  });
}

/** "Mentor", "Dana (Tutor)" or "Student 1", but not "Maya (student teacher)" or a company with the word in its name. */
function statedRole(label: string): Role | undefined {
  const parts = label.split(/[()[\]|•·,]|\s[-–—/]\s/).map(foldedWords);
  const roles = parts.flatMap((words, at) => (words.length <= (at === 0 ? 2 : 1) ? words.filter(isRoleWord) : []));
  const [word] = roles;
  if (word === undefined || roles.length > 1) return undefined;
  return MENTOR_WORDS.has(word) ? "mentor" : "student";
}

/** Above zero if the label fits the mentor better than it fits someone else. One word fits all who have that name alike. */
function mentorsLead({ names, mentorMatch }: Speaker, other: Match = MATCH.none): number {
  const isOneWord = names.every((words) => words.length === 1);
  const level = (match: Match): number => (isOneWord && match === MATCH.withInitial ? MATCH.oneName : match);
  return level(mentorMatch) - level(other);
}

/** The label is a name that the mentor and the student share. */
const fitsBoth = (speaker: Speaker): boolean =>
  !speaker.stated && speaker.mentorMatch > MATCH.none && mentorsLead(speaker, speaker.match) === 0;

function speakersMatchingMentor(everyone: readonly Speaker[], student: Person, mentor: Person): Speaker[] {
  const stated = everyone.filter((speaker) => speaker.stated === "mentor");
  const matching = everyone.filter(
    (speaker) =>
      !speaker.stated &&
      mentorsLead(speaker, speaker.match) > 0 &&
      mentorsLead(speaker, speaker.otherStudent?.match) >= 0,
  );
  const sure = [...stated, ...matching.filter((speaker) => mentorsLead(speaker) > MATCH.oneName)];
  const byOneName = matching.filter((speaker) => !sure.includes(speaker));
  // A session has two people, so if every label has the mentor's name, one of them is somebody else's.
  const isEveryone = everyone.length > 1 && sure.length + byOneName.length === everyone.length;
  const found = isEveryone || !isOnePerson(byOneName) ? sure : [...sure, ...byOneName];
  if (found.length > 0 || matching.length > 0) return found;

  const nameless = everyone.filter(isNameless);
  // An alias that says which of "Me" and "Them" is the student also says which is the mentor.
  const isPair =
    everyone.length === 2 && everyone.every(({ names }) => names.length === 0) && everyone.some(isRecorder);
  if (isPair && everyone.some(({ label, stated }) => stated === "student" && hasAlias(student, label))) return nameless;
  const recorders = nameless.filter(isRecorder);
  return mentor.labels.size > 0 && recorders.length === 1
    ? recorders.filter(({ label }) => !hasAlias(student, label))
    : [];
}

/** The labels of the one person whom the mentor is talking to, unless they may be the mentor's own. */
function onlyOtherPerson(others: readonly Speaker[]): readonly Speaker[] {
  if (others.some((speaker) => mentorsLead(speaker, speaker.match) > 0)) return [];
  return others.length === 1 || isOnePerson(others) ? others : [];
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

const setAlias = (student: string): string => `\`mentor students set "${student}" aliases=...\``;

function unnamedWarning(turns: readonly Turn[], speakers: readonly Speaker[], people: People): Notice | undefined {
  const labels = labelsOf(speakers);
  const unnamed = new Set<string | null>([null, ...labels]);
  const count = turns.filter((turn) => unnamed.has(turn.speaker)).length;
  if (count === 0) return undefined;
  const which =
    count === turns.length
      ? "The speakers are not named"
      : `The speaker is not named in ${count} of ${turns.length} turns`;
  return {
    code: "speakers_unnamed",
    message: `${which}${labels.length > 0 ? ` (${quoted(labels)})` : ""}, so who said what is not guessed. Check the owner of each action item.${howToName(speakers, people)}`,
  };
}

function howToName(unnamed: readonly Speaker[], { student, mentorNames = [] }: People): string {
  if (unnamed.length === 0) return "";
  const [recorder, another] = unnamed.filter(isRecorder);
  const mentors =
    recorder && !another && mentorNames.length === 0
      ? `If ${quoted([recorder.label])} is you, set MENTOR_NAME to your name.`
      : "If a label is always yours, add it to MENTOR_NAME.";
  return ` ${mentors} If a label is always the student's, add it with ${setAlias(student)}.`;
}

function studentWarning(
  name: string,
  student: Person,
  asStudent: readonly Speaker[],
  rest: readonly Speaker[],
): Notice | undefined {
  if (asStudent.length === 0) {
    if (rest.length === 0) return undefined;
    return {
      code: "student_not_identified",
      message: `No speaker (${quoted(labelsOf(rest))}) is clearly ${name}. Check that this is their session, and the owner of each action item. To settle who is who, set MENTOR_NAME to your name, or add theirs with ${setAlias(name)}.`,
    };
  }
  const labels = quoted(labelsOf(asStudent));
  const hasAnotherName = (speaker: Speaker): boolean =>
    !speaker.stated && speaker.names.length > 0 && speaker.match === MATCH.none && !mayBeShortFor(speaker, student);
  if (asStudent.every(hasAnotherName)) {
    return {
      code: "student_not_identified",
      message: `${labels} is the only speaker besides you, so is taken to be ${name}. Check that this is their session. If it is, add that name with ${setAlias(name)}.`,
    };
  }
  // The other student is not named: this warning is shown with this student's draft.
  const isShared = ({ match, otherStudent }: Speaker): boolean => !!otherStudent && otherStudent.match >= match;
  if (!asStudent.every(isShared)) return undefined;
  return {
    code: "speaker_name_shared",
    message: `${labels} is taken to be ${name}, but fits another of your students too. Check that this is the right file.`,
  };
}
