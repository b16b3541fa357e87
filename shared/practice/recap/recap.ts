import * as z from "zod";
import type { When } from "../../base/dates.ts";
import type { Notice } from "../../base/errors.ts";
import { noticeSchema } from "../../base/schemas.ts";
import { plural, withoutControls } from "../../base/text.ts";
import { NOT_DISCUSSED } from "../../drafting/render/report-text.ts";
import { nextSessionOf } from "../../students/booked.ts";
import type { FactName } from "../../students/facts.ts";
import { type Item, itemsOf } from "../../students/items.ts";
import { unconfirmedFactsIn } from "../../students/notes/fact-changes.ts";
import { withoutPrivateText } from "../../students/notes/sections.ts";
import { oldestFirst, type Session } from "../../students/session.ts";
import type { StudentContent } from "../../students/store.ts";
import { bookingOf } from "../attention/standing.ts";
import type { Practice } from "../practice.ts";
import { type FoundSession, findSession } from "../sessions/find.ts";
import { incompleteWarning } from "../students.ts";
import { isOneAddress, mailtoLink } from "./mailto.ts";
import { type RecapContent, recapSubject, recapText } from "./wording.ts";

export const recapView = z.object({
  to: z.string().describe("The student's email address, if it is known.").optional(),
  subject: z.string(),
  text: z.string().describe("Plain text, for the student to read."),
  mailto: z.string().describe("A link that opens it in a mail program."),
  mailtoHasText: z.boolean().describe("False if the text is too long for a link, and must be pasted in."),
  warnings: z.array(noticeSchema).describe("For the mentor: what was left out, and why."),
});
export type Recap = z.output<typeof recapView>;

const MAX_EARLIER_TASKS = 10;
const SCHEDULE_FACTS: readonly FactName[] = ["nextSession", "meets", "status"];

export type RecapSource = Omit<FoundSession, "student"> & {
  student: StudentContent & { id?: string };
  /** Facts that the session proposed to change, and that nobody has confirmed. */
  doubtfulFacts?: FactName[];
};

/** `doubtfulFacts` is as in `RecapSource`, for those that the saved notes do not show. */
export async function recapOfSession(
  practice: Practice,
  id: string,
  doubtfulFacts?: (session: Session) => FactName[],
): Promise<Recap> {
  const found = await findSession(practice, id, { reread: "working" });
  const student = { ...(await practice.store.student(found.student)), id: found.student.id };
  return makeRecap(practice, { ...found, student, doubtfulFacts: doubtfulFacts?.(found.session) });
}

export async function makeRecap(practice: Practice, source: RecapSource): Promise<Recap> {
  const { student, session } = source;
  const warnings: Notice[] = source.isIncomplete ? [incompleteWarning(student.name)] : [];
  const leaveOut = (message: string): void => void warnings.push({ code: "left_out", message });
  const content: RecapContent = {
    studentName: student.name,
    mentorName: practice.services.mentor.names[0],
    date: session.when.date,
    isAhead: session.when.date > practice.today,
    attendance: session.attendance,
    message: messageOf(session, leaveOut),
    ...tasksOf(source, practice.today, leaveOut),
    next: await nextOf(source, practice, leaveOut),
    timeZone: practice.at.timeZone,
  };
  const { email } = student.facts;
  const to = email && isOneAddress(email) ? email : undefined;
  if (email && !to) leaveOut("The student's email is not one address, so the mail is not addressed.");
  const mail = { to, subject: recapSubject(content), text: withoutControls(recapText(content)) };
  return { ...mail, ...mailtoLink(mail), warnings };
}

type LeaveOut = (why: string) => void;

/** A session that was not held has an opening of its own, and its report's message is not used. */
function messageOf({ attendance, report = [] }: Session, leaveOut: LeaveOut): string | undefined {
  if (attendance !== "held") return undefined;
  const messages = report.filter(({ kind, forStudent }) => kind === "message" && forStudent !== false);
  if (messages.some(({ unconfirmed }) => unconfirmed))
    leaveOut("The report's message may be wrong, so it is left out. Correct it in the session to include it.");
  return messages
    .filter(({ answer, unconfirmed }) => !unconfirmed && answer !== NOT_DISCUSSED)
    .map(({ answer }) => withoutPrivateText(answer).trim())
    .filter(Boolean)
    .join("\n\n");
}

/** The items that were agreed in this session or before it, and are open today. */
function tasksOf(
  { session, others }: RecapSource,
  today: string,
  leaveOut: LeaveOut,
): Pick<RecapContent, "tasks" | "earlierTasks"> {
  const sessions = oldestFirst([...others, session]);
  const later = new Set(sessions.slice(sessions.indexOf(session) + 1).map(({ id }) => id));
  const open = itemsOf(sessions, { today }).filter(
    (item) => item.status === "open" && !item.private && !later.has(item.sessionId),
  );
  const confirmed = open.filter(({ unconfirmed }) => !unconfirmed);
  if (confirmed.length < open.length)
    leaveOut(`Left out ${plural(open.length - confirmed.length, "task")} that the notes mark as unconfirmed.`);

  const agreedHere = new Set(session.lines.flatMap((line) => (line.kind === "item" && !line.copy ? line.id : [])));
  const isNew = ({ lineIds }: Item): boolean => lineIds.some((id) => agreedHere.has(id));
  const earlier = confirmed.filter((item) => !isNew(item));
  if (earlier.length > MAX_EARLIER_TASKS)
    leaveOut(`Left out ${plural(earlier.length - MAX_EARLIER_TASKS, "older task")}, to keep the recap short.`);
  return { tasks: confirmed.filter(isNew), earlierTasks: earlier.slice(-MAX_EARLIER_TASKS) };
}

async function nextOf(source: RecapSource, practice: Practice, leaveOut: LeaveOut): Promise<When | undefined> {
  const { student, session, others, doubtfulFacts = [] } = source;
  if ([...doubtfulFacts, ...unconfirmedFactsIn(session.lines)].some((name) => SCHEDULE_FACTS.includes(name))) {
    leaveOut("The session may have changed when you meet, and that is not confirmed, so the next session is left out.");
    return undefined;
  }
  const booking = await bookingOf(practice, { ...student, sessions: [...others, session] });
  // Notes can be written up before their own slot has passed.
  return nextSessionOf({ ...booking, skipped: [...booking.skipped, session.when] }, practice.at);
}
