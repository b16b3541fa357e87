import { ATTENDANCES, type Attendance } from "../../base/names.ts";
import { fold } from "../../base/text.ts";
import { type NoteBlock, withoutEmphasis } from "./blocks.ts";

export const attendanceBlock = (attendance: Attendance): NoteBlock => ({
  kind: "paragraph",
  text: `Attendance: ${attendance}`,
});

const valueIn = (block: NoteBlock): string | undefined =>
  block.kind === "code" ? undefined : /^attendance\s*:(.*)$/i.exec(withoutEmphasis(block.text))?.[1]?.trim();

const attendanceNamed = (words: string): Attendance | undefined =>
  ATTENDANCES.find((each) => fold(each) === fold(words).replace("canceled", "cancelled"));

/** The inverse of `attendanceBlock`. A line that says more, such as `Attendance: she cancelled twice`, is prose. */
export const attendanceIn = (block: NoteBlock): Attendance | undefined => attendanceNamed(valueIn(block) ?? "");

const NOT_HELD = /\b(cancell?ed|no ?show|did not attend)\b/;
/** "Cancelled, travelling" and "Session cancelled by Maya", but not "Cancelled orders: how to count them". */
const ONLY_SAYS_NOT_HELD =
  /^\W*((the |this )?(session|student) )?(was )?(a )?(cancell?ed|no[ -]?show|did not attend)(\s*($|[^\w\s])| (by|due|because|for|at|again|today)\b)/i;

const notHeldIn = (text: string): Attendance => (/cancel/i.test(text) ? "cancelled" : "no-show");

/** For notes that were written by hand or saved by format 1, where attendance is in the title or among the lines. */
export function guessAttendance(title: string, blocks: readonly NoteBlock[]): Attendance {
  const stated = blocks.flatMap((block) => {
    const value = valueIn(block) ?? "";
    if (/^(held|present|attended)\b/i.test(value)) return "held";
    return attendanceNamed(value) ?? (ONLY_SAYS_NOT_HELD.test(value) ? notHeldIn(value) : []);
  });
  // A page can hold two sessions of one day. It counts as held if either was.
  if (stated[0]) return stated.includes("held") ? "held" : stated[0];
  if (NOT_HELD.test(fold(title))) return notHeldIn(title);
  const [only, second] = blocks.filter(({ kind, text }) => kind !== "heading" && text.trim() !== "");
  return only && !second && ONLY_SAYS_NOT_HELD.test(only.text) ? notHeldIn(only.text) : "held";
}
