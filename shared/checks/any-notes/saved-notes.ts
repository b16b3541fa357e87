import { UNCONFIRMED } from "../../base/wording.ts";
import type { NoteLine } from "./note-lines.ts";

const ATTENDANCE = /^Attendance: (?:held|cancelled|no-show)$/;
const CARRIED_OVER = / \(open since \d{4}-\d\d-\d\d\)/;
const REPLACED = / \(replaced\)$/;
const MILESTONE = /^[^:]+: \d+% \((.+)\)$/;

/**
 * The part of each line that speaks of this session. Notes saved by mentor-desk open with the attendance, and also hold
 * what came from the guide or from earlier notes, of which a transcript knows nothing.
 */
export function aboutThisSession(lines: NoteLine[]): string[] {
  const isOwn = ATTENDANCE.test(lines[0]?.text ?? "");
  return lines.map(({ text, ticked }) => {
    const line = text.replace(UNCONFIRMED, "");
    if (ATTENDANCE.test(line) || CARRIED_OVER.test(line) || (isOwn && REPLACED.test(line))) return "";
    // A finished task's deadline was set in an earlier session.
    if (ticked) return line.replace(/ \(due [^()]*\)/, "");
    return (isOwn && MILESTONE.exec(line)?.[1]) || line;
  });
}
