import { isCalendarDate } from "../../../../shared/base/dates.ts";
import type { STUDENT_FIELDS } from "../../../../shared/practice/students.ts";
import type { Roster } from "../client/api.ts";
import type { StudentView } from "./api.ts";
import type { Field } from "./record-field.tsx";
import type { Version } from "./record-form.tsx";

export const STATUS_LABELS = { active: "Active", paused: "Paused", finished: "Finished" };

export const FACT_FIELDS: Record<(typeof STUDENT_FIELDS)[number], Omit<Field, "name">> = {
  name: { label: "Name", required: true },
  status: { label: "Status", options: STATUS_LABELS },
  meets: { label: "Meets", hint: "Like Tuesdays 4:30 PM, or every other Wednesday 7 PM from 2027-01-06" },
  nextSession: { label: "Next session", hint: "Only if it is not the usual slot. Like 5 January 4:30 PM" },
  sessionMinutes: { label: "Session length", hint: "Like 45, or 1 hour" },
  path: { label: "Learning path" },
  currentProject: { label: "Current project" },
  deadline: { label: "Project deadline" },
  email: { label: "Email", hint: "For the recap" },
  aliases: { label: "Other names", hint: "As in transcripts, with commas between" },
  rate: { label: "Rate", hint: "Like £35 for a session, or 40 EUR/hour" },
  payer: { label: "Payer" },
  form: { label: "Report form", hint: "A form’s name, or none. Empty means the usual form" },
  background: { label: "Background", hint: "Drafts are written from it", rows: 5 },
};

export function factFields(roster: Roster | undefined, student?: StudentView): Field[] {
  const more: Record<string, Partial<Field>> = {
    path: { suggestions: roster?.paths },
    form: { suggestions: [...(roster?.forms ?? []), "none"] },
    // A deadline that was typed in Notion can be any text, which a date field would show as empty.
    deadline: { type: !student?.deadline || isCalendarDate(student.deadline) ? "date" : undefined },
  };
  return Object.entries(FACT_FIELDS).map(([name, field]) => ({ name, ...field, ...more[name] }));
}

export function versionOfStudent(student: StudentView): Version {
  const names = Object.keys(FACT_FIELDS) as (keyof typeof FACT_FIELDS)[];
  const values = names.map((name) => [name, [student[name] ?? []].flat().join(", ")]);
  return { values: Object.fromEntries(values), revision: student.revision };
}
