import { ATTENDANCES } from "../../../../shared/base/names.ts";
import { ATTENDANCE_LABELS } from "../forms/attendance-field.tsx";
import type { Field } from "../students/record-field.tsx";
import type { Values, Version } from "../students/record-form.tsx";
import type { AmendRequest, SessionView } from "./api.ts";

const answerField = (id: string): string => `answer ${id}`;

/** A time, a length and notes can be corrected but not removed. A sent report's answers are not offered. */
export const sessionFields = ({ time, minutes, notes, report = [], reportSentAt }: SessionView): Field[] => [
  { name: "date", label: "Date", type: "date", required: true },
  { name: "time", label: "Time", type: "time", required: time !== undefined },
  { name: "attendance", label: "Attendance", options: ATTENDANCE_LABELS },
  { name: "minutes", label: "Minutes", type: "number", required: minutes !== undefined },
  { name: "charge", label: "Charge", hint: "An amount to bill in place of the rate, like 17.50" },
  {
    name: "notes",
    label: "Notes",
    hint: "A line that starts with - [ ] is an action item, and ## starts a heading",
    rows: 14,
    required: notes !== "",
  },
  ...report.map(({ id, question }) => ({
    name: answerField(id),
    label: question,
    rows: 3,
    isClosed: reportSentAt !== undefined,
  })),
];

export function versionOfSession(session: SessionView): Version {
  const { date, time = "", attendance, minutes = "", charge = "", notes, report = [], revision } = session;
  const answers = Object.fromEntries(report.map(({ id, answer }) => [answerField(id), answer]));
  return {
    revision,
    values: { date, time, attendance, minutes: `${minutes}`, charge: `${charge}`, notes, ...answers },
  };
}

export function amendmentOf(session: SessionView, typed: Values): AmendRequest {
  const { date, time, minutes, charge, notes } = typed;
  const report = session.report?.flatMap(({ id }) => {
    const answer = typed[answerField(id)];
    return answer === undefined ? [] : { id, answer };
  });
  return {
    date: date || time ? `${date ?? session.date} ${time ?? ""}`.trim() : undefined,
    attendance: ATTENDANCES.find((each) => each === typed.attendance),
    minutes: minutes ? Number(minutes) : undefined,
    charge,
    notes,
    report: report?.length ? report : undefined,
  };
}
