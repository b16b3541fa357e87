import * as z from "zod";
import { addDays } from "../../base/dates.ts";
import type { Notice } from "../../base/errors.ts";
import type { Attendance } from "../../base/names.ts";
import { noticeSchema, whenSchema } from "../../base/schemas.ts";
import { fold, plural } from "../../base/text.ts";
import { skippedSessions } from "../../runs/bookings/record.ts";
import { type Booking, bookingProblems, calledOff, LOOK_AHEAD_DAYS, nextSessionOf } from "../../students/booked.ts";
import { calendarOf } from "../../students/calendar/sessions.ts";
import { calendarWarnings } from "../../students/calendar/warnings.ts";
import { isActive, type StudentFacts } from "../../students/facts.ts";
import type { Item } from "../../students/items.ts";
import type { MilestoneLine } from "../../students/notes/lines.ts";
import { hasNotes, milestoneIn, oldestFirst, type Session } from "../../students/session.ts";
import type { Practice } from "../practice.ts";

/** How a student is doing. It is worked out from their record each time, and never stored. */
export const standingView = z.object({
  attention: z.array(noticeSchema).describe("Why the student needs attention. Empty if they do not."),
  next: whenSchema.describe("Their next session, from the calendar, `nextSession` and `meets`.").optional(),
  lastMet: z.string().describe("The date of the latest session that was held.").optional(),
});
export type Standing = z.output<typeof standingView>;

const NOTHING_BOOKED: Notice = { code: "nothing_booked", message: "No next session is booked." };
const RECENT_SESSIONS = 4;
const ABSENCES_TO_NOTICE = 2;
const SESSIONS_WITHOUT_PROGRESS = 3;
const ABSENT: readonly Attendance[] = ["no-show", "cancelled", "late-cancelled"];

/** `id` is absent for a student who is not saved yet. */
type StudentRecord = { id?: string; facts: StudentFacts; sessions: readonly Session[] };

/** A session that was skipped, or called off in advance, is not the next one. */
export async function bookingOf(
  { services, calendar }: Practice,
  { id, facts, sessions }: StudentRecord,
): Promise<Required<Booking>> {
  return {
    facts,
    sessions,
    skipped: [...(id ? await skippedSessions(services, id) : []), ...calledOff(sessions)],
    calendar: calendarOf(await calendar(), id),
  };
}

/** A student who is paused or finished needs no attention. */
export async function standingOf(practice: Practice, record: StudentRecord, items: readonly Item[]): Promise<Standing> {
  const { at, today } = practice;
  const past = oldestFirst(record.sessions).filter(({ when }) => when.date <= today);
  const booking = await bookingOf(practice, record);
  const next = nextSessionOf(booking, at);
  const lastMet = past.findLast(hasNotes)?.when.date;
  if (!isActive(record.facts)) return { attention: [], lastMet };

  const problems = bookingProblems(booking, at);
  const unbooked = next || problems.length > 0 ? [] : [await whyUnbooked(practice, record.id)];
  const attention = [...absences(past), ...overdue(items, today), ...noProgress(past), ...unbooked, ...problems];
  return { attention, next, lastMet };
}

/** If the calendar could not be read, or an event of theirs could not, a session may well be booked. */
async function whyUnbooked({ calendar, store, today }: Practice, id: string | undefined): Promise<Notice> {
  const read = await calendar();
  const days = [today, addDays(today, LOOK_AHEAD_DAYS)] as const;
  const warnings = read ? calendarWarnings(read, await store.roster(), days, (each) => each === id) : [];
  const { code, message } = warnings.find(({ code }) => code !== "calendar_no_sessions") ?? NOTHING_BOOKED;
  return { code, message };
}

function absences(past: readonly Session[]): Notice[] {
  // A rescheduled session is counted where it was moved to, and an empty page says nothing.
  const recent = past.filter((each) => hasNotes(each) || ABSENT.includes(each.attendance)).slice(-RECENT_SESSIONS);
  const count = recent.filter(({ attendance }) => attendance !== "held").length;
  if (count >= ABSENCES_TO_NOTICE)
    return [{ code: "absences", message: `${count} of the last ${recent.length} sessions were missed or cancelled.` }];
  return recent.at(-1)?.attendance === "no-show" ? [{ code: "absences", message: "The last session was missed." }] : [];
}

function overdue(items: readonly Item[], today: string): Notice[] {
  const late = items.filter(({ status, due, unconfirmed }) => status === "open" && !unconfirmed && due && due < today);
  if (late.length === 0) return [];
  const yours = late.filter(({ owner }) => owner === "mentor").length;
  const whose = yours > 0 ? ` (${yours} of yours)` : "";
  return [{ code: "overdue", message: `${plural(late.length, "overdue item")}${whose}.` }];
}

/** Says nothing until a milestone has been reached, since some students have no project with milestones. */
function noProgress(past: readonly Session[]): Notice[] {
  let best: MilestoneLine | undefined;
  let sessionsSince = 0;
  for (const session of past.filter(hasNotes)) {
    const reached = milestoneIn(session);
    if (reached && (!best || fold(reached.project) !== fold(best.project) || reached.percent > best.percent)) {
      best = reached;
      sessionsSince = 0;
    } else sessionsSince++;
  }
  if (!best || best.percent >= 100 || sessionsSince < SESSIONS_WITHOUT_PROGRESS) return [];
  const message = `${best.project} has stayed at ${best.percent}% for ${sessionsSince} sessions.`;
  return [{ code: "no_progress", message }];
}
