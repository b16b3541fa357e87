import type { When } from "../base/dates.ts";
import type { Attendance } from "../base/names.ts";
import { fold } from "../base/text.ts";
import type { NoteBlock } from "./notes/blocks.ts";
import type { Session, StudentSource } from "./source.ts";

type Held = { when: When; blocks: NoteBlock[] };

export type LatestNotes = {
  held?: Held;
  /** The session before `held`, if the open action items must be taken from there. */
  itemsFrom?: Held;
  /** Later sessions that were cancelled or missed, newest first. */
  notHeld: When[];
  incomplete: boolean;
};

/**
 * The notes of the latest held session before `before`, skipping cancelled and empty ones.
 * With `orApprovedThatDay`, approved notes of that same day count too: their session is over.
 */
export async function latestNotes(
  source: StudentSource,
  recordId: string,
  before: When,
  { orApprovedThatDay = false } = {},
): Promise<LatestNotes> {
  const listed = await source.sessions(recordId);
  const latest: LatestNotes = { notHeld: [], incomplete: listed.incomplete };
  const candidates = listed.sessions.filter(
    ({ when }) => isBefore(when, before) || (orApprovedThatDay && when.date === before.date),
  );
  let latestIsApproved = false;
  for (const session of newestFirst(candidates)) {
    const { blocks, savedBy, incomplete } = await source.notes(session);
    const isApproved = savedBy.length > 0;
    if (!isBefore(session.when, before) && !isApproved) continue;
    latest.incomplete ||= incomplete;
    if (!wasHeld(session.title, blocks)) {
      if (!latest.held) latest.notHeld.push(session.when);
    } else if (blocks.some(hasContent)) {
      const held = { when: session.when, blocks };
      if (latest.held) return isApproved || latestIsApproved ? { ...latest, itemsFrom: held } : latest;
      latest.held = held;
      latestIsApproved = isApproved;
      if (listsOpenItems(blocks)) break;
    }
  }
  return latest;
}

/**
 * True if these notes can be trusted to list every open item, as drafted notes do. A page with only an agenda cannot.
 */
const listsOpenItems = (blocks: NoteBlock[]): boolean =>
  blocks.some((block) => block.kind === "todo" || attendanceIn(block) !== undefined);

/** Without both times, a session of the same day may be the one at hand, so it does not count as earlier. */
const isBefore = (a: When, b: When): boolean =>
  a.date < b.date || (a.date === b.date && a.time !== undefined && b.time !== undefined && a.time < b.time);

function newestFirst(sessions: Session[]): Session[] {
  // If any session of a day has no time, that whole day is sorted by creation. Mixing the two would be inconsistent.
  const untimedDays = new Set(sessions.filter(({ when }) => !when.time).map(({ when }) => when.date));
  const slot = ({ when }: Session): string => (untimedDays.has(when.date) ? when.date : `${when.date} ${when.time}`);
  return sessions.toReversed().sort((a, b) => slot(b).localeCompare(slot(a)) || b.createdAt - a.createdAt);
}

const NOT_HELD = /\b(cancell?ed|no ?show|did not attend)\b/;
/** "Cancelled, travelling" and "Session cancelled by Maya", but not "Cancelled orders: how to count them". */
const ONLY_SAYS_NOT_HELD =
  /^\W*((the |this )?(session|student) )?(was )?(a )?(cancell?ed|no[ -]?show|did not attend)(\s*($|[^\w\s])| (by|due|because|for|at|again|today)\b)/i;

export const attendanceBlock = (attendance: Attendance): NoteBlock => ({
  kind: "paragraph",
  text: `Attendance: ${attendance}`,
});

export const attendanceIn = (block: NoteBlock): string | undefined => /^attendance\s*:(.*)/i.exec(block.text)?.[1];

const hasContent = (block: NoteBlock): boolean =>
  block.kind !== "heading" && block.text.trim() !== "" && attendanceIn(block) === undefined;

function wasHeld(title: string, blocks: NoteBlock[]): boolean {
  // A page can hold two sessions of one day. It counts as held if either was.
  const stated = blocks.flatMap((block) => attendanceIn(block) ?? []);
  if (stated.length > 0) return stated.some((attendance) => !NOT_HELD.test(fold(attendance)));
  const [only, second] = blocks.filter(hasContent);
  return !NOT_HELD.test(fold(title)) && !(only && !second && ONLY_SAYS_NOT_HELD.test(only.text));
}
