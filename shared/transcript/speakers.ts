import type { Notice } from "../base/errors.ts";
import { fold, foldedWords } from "../base/text.ts";
import { quoted } from "./messages.ts";
import { MENTOR_WORDS, STUDENT_WORDS } from "./names/label-words.ts";
import { isUnnamed } from "./names/labels.ts";
import { bestFit, FIT, type Fit, namesInLabel, runTogether, wordsOfName } from "./names/name-match.ts";
import type { Role, Roles, Turn } from "./types.ts";

export type Speakers = {
  roles: Roles;
  warnings: Notice[];
  /** Set when the speakers name this other student, and not the one asked for. */
  otherStudent?: string;
};

/** A label with what it says of its owner: `fit` is to the student, and `rival` is the other student it fits best. */
type Voice = { label: string; names: string[][]; stated?: Role; fit: Fit; rival?: { name: string; fit: Fit } };

const BOT = /\b(?:note ?taker|otter\.?(?:ai|pilot)|fireflies|read\.ai|tl;?dv|meeting (?:assistant|notes))\b/i;
const isRoleWord = (word: string): boolean => MENTOR_WORDS.has(word) || STUDENT_WORDS.has(word);

/** Says who is the student and who the mentor, only as far as the labels show it. */
export function identifySpeakers(
  turns: readonly Turn[],
  roster: { student: string; otherStudents: readonly string[] },
): Speakers {
  const student = wordsOfName(roster.student);
  const rivalOf = indexOf(roster.otherStudents);
  const voices: Voice[] = [];
  const unnamed: string[] = [];
  for (const label of new Set(turns.flatMap((turn) => turn.speaker ?? []))) {
    const names = namesInLabel(label)
      .map((words) => words.filter((word) => !isRoleWord(word)))
      .filter((words) => words.length > 0 && !isUnnamed(words.join(" ")));
    const stated = statedRole(label);
    if (BOT.test(label)) continue;
    if (names.length === 0 && !stated) unnamed.push(label);
    else voices.push({ label, names, stated, fit: bestFit(names, student), rival: rivalOf(names) });
  }

  const possible = voices.filter((voice) => voice.stated !== "mentor");
  const own = studentVoices(possible, voices.length + unnamed.length);
  const otherStudent = otherStudentIn(possible, own, unnamed);
  const roles = new Map<string, Role>();
  for (const { label, stated } of voices) if (stated === "mentor") roles.set(label, stated);
  if (otherStudent) return { roles, warnings: [], otherStudent };

  const rest = possible.filter((voice) => !own.includes(voice));
  for (const { label } of own) roles.set(label, "student");
  if (own.length > 0 && roles.size === own.length && isOnePerson(rest) && !rest.some(isAnotherStudent)) {
    for (const { label } of rest) roles.set(label, "mentor");
  }
  const warnings = [unnamedWarning(turns, unnamed), studentWarning(roster.student, own, rest)];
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
function indexOf(students: readonly string[]): (names: string[][]) => Voice["rival"] {
  const byWord = new Map<string, { name: string; words: string[] }[]>();
  for (const name of students) {
    const entry = { name, words: wordsOfName(name) };
    for (const key of new Set([...entry.words, ...runTogether(entry.words)])) {
      if (!byWord.get(key)?.push(entry)) byWord.set(key, [entry]);
    }
  }
  return (names) => {
    let best: Voice["rival"];
    const keys = names.flatMap((words) => [...words, words.join("")]);
    for (const { name, words } of new Set(keys.flatMap((key) => byWord.get(key) ?? []))) {
      const fit = bestFit(names, words);
      if (fit > (best?.fit ?? FIT.none)) best = { name, fit };
    }
    return best;
  };
}

const isAnotherStudent = (voice: Voice): boolean => (voice.rival?.fit ?? FIT.none) >= FIT.fullName;

function studentVoices(voices: readonly Voice[], speakers: number): Voice[] {
  const fitting = voices.filter((voice) => voice.fit > FIT.none && voice.fit >= (voice.rival?.fit ?? FIT.none));
  const stated = voices.filter((voice) => voice.stated === "student");
  if (fitting.length === 0) return stated.length === 1 ? stated : [];
  const top = fitting.reduce<number>((best, voice) => Math.max(best, voice.fit), FIT.none);
  const surest = fitting.filter((voice) => voice.fit === top);
  const strangers = voices.filter((voice) => !fitting.includes(voice));
  // If every label fits, one is a mentor who shares the student's name.
  if (fitting.length === speakers && speakers > 1) return surest.length === 1 ? surest : [];
  // A first name that also fits someone else in the room could be either of them.
  const isShared = (voice: Voice): boolean =>
    strangers.some((other) => bestFit(voice.names, other.names[0] ?? []) > FIT.none);
  return fitting.filter((voice) => voice.fit > FIT.oneName || !isShared(voice));
}

function otherStudentIn(
  voices: readonly Voice[],
  own: readonly Voice[],
  unnamed: readonly string[],
): string | undefined {
  const ownFit = own.reduce<number>((best, voice) => Math.max(best, voice.fit), FIT.none);
  const [surest] = voices
    .filter((voice) => voice.rival && voice.rival.fit > voice.fit)
    .sort((a, b) => (b.rival?.fit ?? 0) - (a.rival?.fit ?? 0));
  if (!surest?.rival) return undefined;
  // A lone first name proves little beside another student's full one: it may be the mentor's.
  if (surest.rival.fit >= FIT.fullName) return ownFit <= FIT.oneName ? surest.rival.name : undefined;
  if (own.length > 0) return ownFit === FIT.none && own.includes(surest) ? surest.rival.name : undefined;
  // With one first name and an unnamed voice, the name may be the mentor's and the voice the student's.
  const mayBeMentor = voices.length === 1 && unnamed.some((label) => !["me", "you", "host"].includes(fold(label)));
  return mayBeMentor && surest.rival.fit === FIT.oneName ? undefined : surest.rival.name;
}

/** "Dana Whitfield", "Dana" and "Dana's iPhone" are one person. */
function isOnePerson(voices: readonly Voice[]): boolean {
  const fullest = voices.map((voice) => voice.names[0] ?? []).sort((a, b) => b.length - a.length)[0] ?? [];
  return voices.every((voice) => voice.stated === undefined && bestFit(voice.names, fullest) > FIT.none);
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

function studentWarning(student: string, own: readonly Voice[], rest: readonly Voice[]): Notice | undefined {
  if (own.length === 0 && rest.length > 0) {
    const labels = quoted(rest.map((voice) => voice.label));
    return {
      code: "student_not_identified",
      message: `No speaker (${labels}) is clearly ${student}. Check that this is their session, and the owner of each action item.`,
    };
  }
  // The other student is not named: this warning is shown with this student's draft.
  if (own.length === 0 || !own.every((voice) => voice.rival && voice.rival.fit >= voice.fit)) return undefined;
  return {
    code: "speaker_name_shared",
    message: `${quoted(own.map((voice) => voice.label))} is taken to be ${student}, but fits another of your students too. Check that this is the right file.`,
  };
}
