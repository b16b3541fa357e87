import { isSameSession, type When } from "../base/dates.ts";
import { fold } from "../base/text.ts";
import { attendanceIn, guessAttendance } from "./notes/attendance.ts";
import type { NoteBlock } from "./notes/blocks.ts";
import { isItem, type NoteLine, type People, readItem, readProse } from "./notes/lines.ts";
import { hasNotes, oldestFirst, type Session, type SessionContent } from "./session.ts";

// Format 1 had no item ids. Each draft copied the open items forward, and only the latest notes counted. Its notes, and
// pages written by hand, must still give the items that they gave then. So among them one session is the baseline:
// its to-dos count, as do those of later sessions, and earlier ones do not. The first save in a newer format fixes the
// baseline by storing `legacyUntil`. Until then it is the latest notes, as it always was.

/** `legacyUntil` for a student who had no earlier notes. */
const NO_LEGACY = "0001-01-01";

export type LegacyNotes = { title: string; blocks: readonly NoteBlock[]; wasApproved: boolean };

/** `idOf` gives the id of the item in the block at that index. It must give the same id on every read. */
export function readLegacyNotes(
  { title, blocks, wasApproved }: LegacyNotes,
  people: People,
  idOf: (index: number) => string,
): Pick<SessionContent, "attendance" | "lines" | "legacy"> {
  let isDraftedList = false;
  const lines = blocks.flatMap((block, at): NoteLine[] => {
    if (block.kind === "heading") isDraftedList = wasApproved && /^(earlier )?action items$/.test(fold(block.text));
    if (attendanceIn(block)) return [];
    // Drafts put the student's name before the student's items, and the mentor's name in the transcript before theirs.
    const isMentors = isDraftedList && /^\p{Lu}[\p{L}'’.-]+(?: \p{Lu}[\p{L}'’.-]*){1,3}: /u.test(block.text);
    const item = block.kind === "todo" && readItem(block, people, isMentors ? "mentor" : undefined);
    return [item ? { ...item, id: idOf(at), legacy: true } : readProse(block, blocks[at - 1])];
  });
  const statesAttendance = blocks.some(attendanceIn);
  return { attendance: guessAttendance(title, blocks), lines, legacy: { wasApproved, statesAttendance } };
}

/** True if these notes can be trusted to list every open item, as drafted notes do. A page with an agenda cannot. */
const listsOpenItems = ({ legacy, lines }: Session): boolean =>
  legacy?.statesAttendance === true || lines.some((line) => isItem(line) && line.legacy);

/** Newest first. */
const legacyNotes = (sessions: readonly Session[], until: string): Session[] =>
  oldestFirst(
    sessions.filter((session) => session.legacy && session.when.date <= until && hasNotes(session)),
  ).reverse();

/** The session from which format 1 would have taken the open items, looking no further than `until`. */
export function legacyBaseline(sessions: readonly Session[], until: string): Session | undefined {
  const [latest, previous] = legacyNotes(sessions, until);
  if (!latest || !previous || listsOpenItems(latest)) return latest;
  return latest.legacy?.wasApproved || previous.legacy?.wasApproved ? previous : latest;
}

export const storedLegacyUntil = (sessions: readonly Session[]): string | undefined =>
  sessions
    .flatMap(({ legacyUntil }) => legacyUntil ?? [])
    .sort()
    .at(-1);

/** The `legacyUntil` to store with a session that is being saved at `when`. */
export function legacyUntilFor(sessions: readonly Session[], when: When, today: string): string {
  // The page that is being written up, or a later one with only an agenda, must not hide the notes before it.
  const finished = sessions.filter(
    (session) =>
      session.legacy?.wasApproved ||
      (!isSameSession(session.when, when) && (session.when.date <= when.date || listsOpenItems(session))),
  );
  return storedLegacyUntil(sessions) ?? legacyNotes(finished, today)[0]?.when.date ?? NO_LEGACY;
}

export type LegacyOptions = {
  /** A page that was prepared for a later day holds no open items yet. */
  today: string;
  /** For a draft: the sessions before its own. The baseline is then chosen among these. */
  earlier?: readonly Session[];
};

/** The sessions, oldest first, with no legacy lines left: each either counts as an item, or has become a mere copy. */
export function withoutLegacy(sessions: readonly Session[], { today, earlier = sessions }: LegacyOptions): Session[] {
  const sorted = oldestFirst(sessions);
  const baseline = legacyBaseline(earlier, storedLegacyUntil(sessions) ?? today);
  const start = sorted.findIndex(({ id }) => id === baseline?.id);
  return sorted.map(({ legacy: _legacy, ...session }, at) => {
    const counts = at >= start && session.attendance === "held" && session.when.date <= today;
    const lines = session.lines.map((line): NoteLine => {
      if (!isItem(line) || !line.legacy) return line;
      const { legacy: _flag, ...item } = line;
      return counts ? item : { ...item, copy: true };
    });
    return { ...session, lines };
  });
}
