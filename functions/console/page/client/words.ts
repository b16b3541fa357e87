import { STUDENT_ID } from "../../../../shared/base/id-patterns.ts";
import { formatCount } from "../../../../shared/base/wording.ts";
import type { Run, WorkflowName } from "./api.ts";

export const WORKFLOW_TITLES: Record<WorkflowName, string> = {
  "post-session": "Session notes",
  "pre-session": "Brief",
  "new-student": "New student",
};

export function kindOf({ workflow, attendance }: Run): string {
  if (attendance === "cancelled") return "Cancelled session";
  return attendance === "no-show" ? "No-show" : WORKFLOW_TITLES[workflow];
}

/** A run that was started by ID has no name until the roster has been read. */
export const nameOf = ({ student }: Run): string => (STUDENT_ID.test(student.name) ? "Student" : student.name);

export const plural = (amount: number, noun: string): string =>
  `${formatCount(amount)} ${noun}${amount === 1 ? "" : "s"}`;

/** A calendar day is the mentor's, so the browser's time zone must not move it. */
export const dayName = (date: string, length: "short" | "long" = "short"): string =>
  new Date(`${date}T00:00:00Z`).toLocaleDateString(undefined, {
    timeZone: "UTC",
    weekday: length,
    day: "numeric",
    month: length,
    year: date.startsWith(String(new Date().getFullYear())) ? undefined : "numeric",
  });

export const sessionTime = ({ date, time }: Run): string => dayName(date) + (time ? `, ${time}` : "");

export const moment = (at: string): string =>
  new Date(at).toLocaleString(undefined, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });

/** For when the server cannot say what day it is. */
export function localToday(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Why a run failed. The API words a guard for a script, which lifts it by name; here a button does. */
export function failureOf(run: Run): string {
  const name = nameOf(run);
  switch (run.error?.code) {
    case "student_ambiguous":
      return `More than one student fits “${name}”.`;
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
