import { dayInWords, formatWhen, type When } from "../../base/dates.ts";
import type { Attendance } from "../../base/names.ts";

// What code writes in a report. Each answer has its wordings from the longest to the shortest, for a tight limit.

export const ATTENDANCE_ANSWERS: Record<Attendance, string[]> = {
  held: ["The student attended.", "Attended"],
  cancelled: ["The session was cancelled.", "Cancelled"],
  "late-cancelled": ["The session was cancelled at short notice.", "Cancelled late"],
  "no-show": ["No-show: the student did not attend.", "No-show"],
  rescheduled: ["The session was rescheduled.", "Rescheduled"],
};

const SEE_YOU = "I look forward to our next session.";

/** To the student, who may have had a good reason. */
export const NOT_HELD_MESSAGES: Record<Exclude<Attendance, "held">, string[]> = {
  cancelled: [`No problem about the cancelled session. ${SEE_YOU}`, SEE_YOU],
  "late-cancelled": [`I'm sorry we couldn't meet, and I hope all is well with you. ${SEE_YOU}`, SEE_YOU],
  "no-show": [`I'm sorry we missed each other, and I hope all is well with you. ${SEE_YOU}`, SEE_YOU],
  rescheduled: [`Our session has moved, and we'll pick up where we left off. ${SEE_YOU}`, SEE_YOU],
};

export const whenAnswers = (when: When): string[] => [
  `${dayInWords(when.date)}${when.time ? ` at ${when.time}` : ""}`,
  formatWhen(when),
  when.date,
];
