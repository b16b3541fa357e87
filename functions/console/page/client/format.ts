import type { When } from "../../../../shared/base/dates.ts";
import { STUDENT_ID } from "../../../../shared/base/id-patterns.ts";
import type { Attendance } from "../../../../shared/base/names.ts";
import { formatCount } from "../../../../shared/base/wording.ts";
import type { Run } from "./api.ts";
import { PAGE_WORKFLOWS } from "./workflows.ts";

export const NOT_HELD_TITLES: Record<Exclude<Attendance, "held">, string> = {
  cancelled: "Cancelled session",
  "late-cancelled": "Late cancellation",
  "no-show": "No-show",
  rescheduled: "Rescheduled session",
};

export const runTitle = ({ workflow, attendance = "held" }: Run): string =>
  attendance === "held" ? PAGE_WORKFLOWS[workflow].title : NOT_HELD_TITLES[attendance];

export const isOutOfDate = ({ warnings }: Pick<Run, "warnings">): boolean =>
  warnings.some(({ code }) => code === "out_of_date");

/** A run that was started by ID has no name until the roster has been read. */
export const studentNameOf = ({ student }: Run): string =>
  STUDENT_ID.test(student.name) ? "Student" : student.name || "Student not known yet";

export const plural = (amount: number, noun: string): string =>
  `${formatCount(amount)} ${noun}${amount === 1 ? "" : "s"}`;

/** `date` is already in the mentor's time zone, so the browser's zone must not shift it. */
export const formatDay = (date: string, length: "short" | "long" = "short"): string =>
  new Date(`${date}T00:00:00Z`).toLocaleDateString(undefined, {
    timeZone: "UTC",
    weekday: length,
    day: "numeric",
    month: length,
    year: date.startsWith(String(new Date().getFullYear())) ? undefined : "numeric",
  });

export const formatMonth = (month: string, options: Intl.DateTimeFormatOptions): string =>
  new Date(`${month}-01`).toLocaleDateString(undefined, { timeZone: "UTC", ...options });

export const formatSessionTime = ({ date, time }: When): string => formatDay(date) + (time ? `, ${time}` : "");

export const formatInstant = (at: string): string =>
  new Date(at).toLocaleString(undefined, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });

/** Why an unfinished run is late, and what happens next. */
export function delayMessage({ delay }: Run): string | undefined {
  if (!delay?.detail) return delay?.reason;
  if (!delay.nextTryAt) return `${delay.reason} Trying again now`;
  return `${delay.reason} Next try at ${new Date(delay.nextTryAt).toLocaleTimeString(undefined, { timeStyle: "short" })}`;
}

/** A fallback until the server has said what day it is. */
export function localToday(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Why a run failed. Where the API's message tells a script what to send next, the page uses its own wording. */
export function failureMessage(run: Run): string {
  const name = studentNameOf(run);
  if (!run.student.name) return run.error?.message ?? "";
  switch (run.error?.code) {
    case "student_ambiguous":
      return `More than one student matches “${name}”.`;
    case "student_not_found":
      return name === run.student.name ? `No student is called “${name}”.` : "That student is no longer on the roster.";
    case "student_exists":
      return `${name} is already one of your students.`;
    case "transcript_mismatch":
      return `The transcript’s speakers include ${run.error.candidates?.[0]?.name ?? "another student"}, and not ${name}.`;
    default:
      return run.error?.message ?? "";
  }
}
