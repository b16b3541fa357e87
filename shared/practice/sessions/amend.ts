import { randomUUID } from "node:crypto";
import * as z from "zod";
import { formatWhen } from "../../base/dates.ts";
import { AppError, type Notice } from "../../base/errors.ts";
import { ATTENDANCES } from "../../base/names.ts";
import { readWhen } from "../../base/typed-date.ts";
import { minutesField, oneLine } from "../../drafting/request.ts";
import { readTypedNotes } from "../../runs/approve/approved-notes.ts";
import { reportEdits } from "../../runs/edits/schema.ts";
import { findItem, itemsOf } from "../../students/items.ts";
import { legacyBaseline, storedLegacyUntil } from "../../students/legacy.ts";
import { readEditedNotes } from "../../students/notes/edit.ts";
import { isItem, itemIdOf, peopleOf } from "../../students/notes/lines.ts";
import { fromMarkdown } from "../../students/notes/markdown.ts";
import { readRate } from "../../students/rate.ts";
import { contentOf, type SessionContent } from "../../students/session.ts";
import type { Practice } from "../practice.ts";
import {
  afterChange,
  assertSlotIsFree,
  type ChangedSession,
  type FoundSession,
  findSession,
  viewAfterChange,
} from "./find.ts";
import { reportLeftWarning, withReport } from "./sent-report.ts";
import { reportAfterCorrection, unsentReportWarning } from "./unsent-report.ts";

export const revisionField = z.string().describe("The revision that this change was made from.").optional();

export const amendRequest = z.strictObject({
  notes: z.string().describe("Markdown, in place of the session's notes.").optional(),
  date: oneLine(100).describe("The session's date. It keeps its time unless you give another.").optional(),
  attendance: z.enum(ATTENDANCES).optional(),
  minutes: minutesField.optional(),
  charge: z
    .union([z.number().min(0), z.string()])
    .describe("An amount to bill in place of the rate. Empty clears it.")
    .nullable()
    .optional(),
  report: reportEdits.optional(),
  sent: z
    .boolean()
    .describe("Whether the report has been sent. Needed to change the answers of one that was.")
    .optional(),
  revision: revisionField,
});
export type AmendRequest = z.output<typeof amendRequest>;

export async function amendSession(practice: Practice, id: string, request: AmendRequest): Promise<ChangedSession> {
  const { revision, ...changes } = request;
  if (Object.values(changes).every((value) => value === undefined)) {
    throw new AppError(
      "invalid_request",
      "Say what to change: notes, date, attendance, minutes, charge, report or sent.",
    );
  }
  const found = await findSession(practice, id, { revision });
  const { student, session } = found;
  const corrected: SessionContent = {
    ...contentOf(session),
    ...(changes.notes !== undefined && (await withNotes(practice, found, changes.notes))),
    ...(changes.date !== undefined && withDate(practice, found, changes.date)),
    ...(changes.attendance && { attendance: changes.attendance }),
    ...(changes.minutes !== undefined && { minutes: changes.minutes }),
    ...(changes.charge !== undefined && withCharge(session, changes.charge ?? "")),
  };
  const followed = { ...session, report: reportAfterCorrection(session, corrected) };
  const next = { ...corrected, ...withReport(followed, changes, practice.at.now) };
  const warnings = await practice.store.changeSession(student, session, next);
  warnings.push(...stillClosedWarnings(practice, found, next), ...reportLeftWarning(session, next));
  if (!changes.report) warnings.push(...unsentReportWarning(session, next));
  const isMoved = formatWhen(next.when) !== formatWhen(session.when);
  // Billing and the report are in no brief.
  const briefed = changes.notes !== undefined || changes.attendance || isMoved ? [student.id] : [];
  warnings.push(...(await afterChange(practice, session, briefed, isMoved ? { sessionChange: "moved" } : undefined)));
  return { ...(await viewAfterChange(practice, found, id)), warnings };
}

async function withNotes(
  { store, services }: Practice,
  { student, session }: FoundSession,
  notes: string,
): Promise<Pick<SessionContent, "lines" | "attendance">> {
  const blocks = fromMarkdown(readTypedNotes(notes));
  const people = peopleOf(await store.student(student), services.mentor.names);
  const edited = readEditedNotes(blocks, { before: session.lines, people, newId: () => itemIdOf(randomUUID()) });
  return { lines: edited.lines, attendance: edited.attendance ?? session.attendance };
}

/** A corrected item keeps its id, so a later session that closed it still does. The mentor may have meant a new task. */
function stillClosedWarnings({ today }: Practice, { session, others }: FoundSession, next: SessionContent): Notice[] {
  const texts = new Set(session.lines.filter(isItem).map(({ text }) => text));
  const items = itemsOf([...others, { ...session, ...next }], { today });
  return next.lines.filter(isItem).flatMap(({ id, text, status, copy }) => {
    const closed = !copy && status === "open" && !texts.has(text) ? findItem(items, id)?.status : undefined;
    if (!closed || closed === "open") return [];
    const message = `"${text}" counts as ${closed}, as it did in its old words. If it is still to do, reopen it in the student's items (${id}).`;
    return { code: "item_still_closed", message };
  });
}

function withDate(
  { at }: Practice,
  { student, session, others }: FoundSession,
  date: string,
): Pick<SessionContent, "when" | "legacyUntil"> {
  const when = { ...session.when, ...readWhen(date, { ...at, preferPast: true }) };
  if (formatWhen(when) !== formatWhen(session.when)) assertSlotIsFree(student, others, when);
  // The first release's latest notes must stay its latest, or the to-dos of the notes before them would come back.
  const all = [...others, session];
  const until = storedLegacyUntil(all);
  const passesIt = until !== undefined && when.date > until && legacyBaseline(all, until) === session;
  return { when, legacyUntil: passesIt ? when.date : session.legacyUntil };
}

function withCharge(
  { currency }: SessionContent,
  charge: number | string,
): Pick<SessionContent, "charge" | "currency"> {
  if (typeof charge === "number") return { charge, currency };
  if (charge.trim() === "") return { charge: undefined, currency };
  const read = readRate(charge, currency);
  if (read?.per === "session") return { charge: read.amount, currency: read.currency ?? currency };
  throw new AppError("invalid_request", `"${charge.slice(0, 60)}" is not an amount. Write it like 35, 17.50 or £35.`);
}
