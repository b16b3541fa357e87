import type { Notice } from "../../base/errors.ts";
import type { Attendance } from "../../base/names.ts";
import { ATTENDANCE_ANSWERS, NOT_HELD_MESSAGES } from "../../drafting/forms/wording.ts";
import { toBlock } from "../../students/notes/lines.ts";
import type { SavedAnswer, SessionContent } from "../../students/session.ts";

/** Until a report is sent, the answers that code gave follow the attendance and the minutes. Any others stay. */
export function reportAfterCorrection(current: SessionContent, next: SessionContent): SessionContent["report"] {
  if (current.reportSentAt) return current.report;
  return current.report?.map((saved) => ({ ...saved, answer: answerAfter(saved, current, next) }));
}

function answerAfter({ kind, answer }: SavedAnswer, current: SessionContent, next: SessionContent): string {
  const wordingsOf = ({ attendance, minutes }: SessionContent): string[] =>
    kind === "minutes" ? [String(minutes ?? (attendance === "held" ? "" : 0))] : attendanceWordings(kind, attendance);
  const at = wordingsOf(current).indexOf(answer);
  return at < 0 ? answer : (wordingsOf(next)[at] ?? "");
}

function attendanceWordings(kind: string | undefined, attendance: Attendance): string[] {
  if (attendance === "held") return kind === "attendance" ? ATTENDANCE_ANSWERS.held : [];
  return (kind === "message" ? NOT_HELD_MESSAGES : ATTENDANCE_ANSWERS)[attendance];
}

/** Saved answers no longer know which lines they rest on, so the mentor must compare them. */
export function unsentReportWarning(current: SessionContent, next: SessionContent): Notice[] {
  const told = ({ when, attendance, lines }: SessionContent): string =>
    JSON.stringify([when.date, attendance === "held", lines.map((line) => toBlock(line).text)]);
  if (!next.report?.length || next.reportSentAt || told(current) === told(next)) return [];
  const message = "The report was written before this correction. Check it, and its message, before you send it.";
  return [{ code: "report_to_check", message }];
}
