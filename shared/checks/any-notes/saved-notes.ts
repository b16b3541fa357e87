import { ATTENDANCES } from "../../base/names.ts";
import { UNCONFIRMED } from "../../base/wording.ts";
import type { NoteLine } from "./note-lines.ts";

const ATTENDANCE = new RegExp(`^Attendance: (?:${ATTENDANCES.join("|")})$`);
const CARRIED_OVER = / \(open since \d{4}-\d\d-\d\d\)/;
const FROM_EARLIER_SESSION = / \((?:replaced|dropped)\)$|\d% \(.+\), as of \d{4}-\d\d-\d\d$/;
const MILESTONE = /^[^:]+: \d+% \((.+)\)$/;

/**
 * The part of each line that is about this session, or "". Notes that mentor-desk saved start with the attendance, and
 * include text from the guide and from earlier notes, which cannot be checked against this transcript.
 */
export function aboutThisSession(lines: NoteLine[]): string[] {
  const isSavedByUs = ATTENDANCE.test(lines[0]?.text ?? "");
  return lines.map(({ text, ticked }) => {
    const line = text.replace(UNCONFIRMED, "");
    if (ATTENDANCE.test(line) || CARRIED_OVER.test(line) || (isSavedByUs && FROM_EARLIER_SESSION.test(line))) return "";
    // A finished task's due date was set in an earlier session.
    if (ticked) return line.replace(/ \(due [^()]*\)/, "");
    return (isSavedByUs && MILESTONE.exec(line)?.[1]) || line;
  });
}
