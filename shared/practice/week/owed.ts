import { addDays, formatWhen } from "../../base/dates.ts";
import { sha256 } from "../../base/text.ts";
import { hasNoForm } from "../../drafting/forms/forms.ts";
import { hasMarkedApproval } from "../../runs/approve/approvals.ts";
import { OWED_FOR_DAYS } from "../../runs/bookings/history.ts";
import type { RunRecord } from "../../runs/record.ts";
import { isSkipped } from "../../students/booked.ts";
import { itemsOf } from "../../students/items.ts";
import type { Practice } from "../practice.ts";
import { type BookedStudent, hasEnded, sessionsSinceKnown } from "./bookings.ts";
import type { Owed } from "./view.ts";
import { matchWriteUps } from "./write-ups.ts";

/** Give only a student whose sessions were all read, since any of them may settle something. */
export async function owedTo(
  practice: Practice,
  student: BookedStudent,
  drafts: readonly RunRecord[],
): Promise<Owed[]> {
  const owed = [
    ...writeUps(practice, student, drafts),
    ...(await reports(practice, student)),
    ...promises(practice, student),
  ];
  return owed.map((entry) => ({ ...entry, studentId: student.id, name: student.name }));
}

export const owedDraft = ({ id, student, when }: RunRecord): Owed => ({
  id,
  kind: "draft",
  ...when,
  studentId: student.id,
  name: student.name,
});

type Entry = Omit<Owed, "studentId" | "name">;

function writeUps({ at, today }: Practice, student: BookedStudent, drafts: readonly RunRecord[]): Entry[] {
  const booked = sessionsSinceKnown(student, [addDays(today, -OWED_FOR_DAYS), today], at).filter(
    (when) => !isSkipped(when, student.bookings.skipped),
  );
  const settled = matchWriteUps(booked, student, drafts);
  return booked
    .filter((when) => !settled.has(when) && hasEnded(student, when, at))
    .map((when) => ({
      id: `bkg_${sha256(`${student.id} ${formatWhen(when)}`).slice(0, 12)}`,
      kind: "write-up",
      ...when,
    }));
}

async function reports({ services }: Practice, { facts, sessions = [] }: BookedStudent): Promise<Entry[]> {
  if (hasNoForm(facts.form)) return [];
  const owed: Entry[] = [];
  for (const { id, when, report, reportSentAt, savedBy } of sessions) {
    if (report?.length && !reportSentAt && (await hasMarkedApproval(services, savedBy)))
      owed.push({ id, kind: "report", ...when });
  }
  return owed;
}

const promises = ({ today }: Practice, { sessions = [] }: BookedStudent): Entry[] =>
  itemsOf(sessions, { today })
    .filter(({ status, owner }) => status === "open" && owner === "mentor")
    .map(({ id, since, text, due, private: isPrivate }) => ({
      id,
      kind: "promise",
      date: since,
      text,
      due,
      private: isPrivate,
    }));
