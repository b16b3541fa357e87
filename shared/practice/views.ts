import * as z from "zod";
import { ATTENDANCES } from "../base/names.ts";
import { STATUSES, studentFacts } from "../students/facts.ts";
import type { Item } from "../students/items.ts";
import { ITEM_STATUSES, milestoneLine, OWNERS, toBlock } from "../students/notes/lines.ts";
import { toMarkdown } from "../students/notes/markdown.ts";
import { milestoneIn, oldestFirst, type Session, sessionContent } from "../students/session.ts";
import { type RosterEntry, type StudentContent, studentRevision } from "../students/store.ts";

// The public shapes of a student, a session and an item. Fields can be added to them, but never renamed or removed.

export const studentView = studentFacts.extend({
  id: z.string(),
  name: z.string(),
  status: z.enum(STATUSES),
  aliases: z.array(z.string()),
  background: z.string().describe("Markdown."),
  revision: z.string().describe("Name it in a change, which is then refused if the student has changed since."),
});
export type StudentView = z.output<typeof studentView>;

/** A student as far as the roster alone tells. */
export const listedStudentView = studentFacts.extend({ id: z.string(), name: z.string() });
export type ListedStudentView = z.output<typeof listedStudentView>;

export const sessionView = sessionContent
  .pick({ minutes: true, rate: true, currency: true, payer: true, charge: true, report: true, reportSentAt: true })
  .extend({
    id: z.string(),
    studentId: z.string(),
    date: z.string(),
    time: z.string().optional(),
    revision: z.string().describe("Name it in a change, which is then refused if the session has changed since."),
    attendance: z.enum(ATTENDANCES),
    percent: z.number().describe("Of the latest milestone, reached in this session or an earlier one.").optional(),
    notes: z.string().describe("Markdown, as an amendment takes it."),
  });
export type SessionView = z.output<typeof sessionView>;

export const itemView = z.object({
  id: z.string(),
  studentId: z.string(),
  sessionId: z.string().describe("The session in which it was agreed."),
  owner: z.enum(OWNERS),
  text: z.string(),
  due: z.string().optional(),
  since: z.string(),
  private: z.boolean().optional(),
  unconfirmed: z.boolean().describe("It was flagged in its draft, and approved as it was.").optional(),
  status: z.enum(ITEM_STATUSES),
});
export type ItemView = z.output<typeof itemView>;

export function viewOfStudent(id: string, student: StudentContent): StudentView {
  const { name, facts, background } = student;
  const { status = "active", aliases = [] } = facts;
  return { id, name, ...facts, status, aliases, background, revision: studentRevision(student) };
}

export const viewOfListed = ({ id, name, facts }: RosterEntry): ListedStudentView => ({ id, name, ...facts });

/** Give all of one student's sessions, since a percentage carries over from earlier ones. Returns them newest first. */
export function viewOfSessions(studentId: string, sessions: readonly Session[]): SessionView[] {
  let percent: number | undefined;
  const views = oldestFirst(sessions).map((session) => {
    percent = milestoneIn(session)?.percent ?? percent;
    return viewWith(studentId, session, percent);
  });
  return views.reverse();
}

/** `others` are the student's other sessions, from which a percentage may carry over. */
export function viewOfSession(studentId: string, session: Session, others: readonly Session[]): SessionView {
  const sessions = oldestFirst([...others, session]);
  const latest = sessions.slice(0, sessions.indexOf(session) + 1).findLast(milestoneIn);
  return viewWith(studentId, session, latest && milestoneIn(latest)?.percent);
}

function viewWith(studentId: string, session: Session, percent: number | undefined): SessionView {
  const { id, when, revision, attendance, minutes, rate, currency, payer, charge, report, reportSentAt } = session;
  const notes = toMarkdown(session.lines.map(toBlock));
  const billing = { rate, currency, payer, charge };
  return { id, studentId, ...when, revision, attendance, minutes, percent, ...billing, notes, report, reportSentAt };
}

export const milestoneView = milestoneLine.omit({ kind: true }).extend({ date: z.string() });
export type MilestoneView = z.output<typeof milestoneView>;

/** Oldest first. */
export const viewOfMilestones = (sessions: readonly Session[]): MilestoneView[] =>
  oldestFirst(sessions).flatMap((session) => {
    const reached = milestoneIn(session);
    return reached
      ? { date: session.when.date, project: reached.project, name: reached.name, percent: reached.percent }
      : [];
  });

export function viewOfItem(studentId: string, item: Item): ItemView {
  const { id, sessionId, owner, text, due, since, unconfirmed, status } = item;
  return { id, studentId, sessionId, owner, text, due, since, private: item.private, unconfirmed, status };
}
