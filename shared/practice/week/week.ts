import { addDays } from "../../base/dates.ts";
import type { Notice } from "../../base/errors.ts";
import { readWhen } from "../../base/typed-date.ts";
import type { CalendarRequest } from "../../runs/bookings/calendar.ts";
import { bookingWarnings, isSkipped, needsSessions } from "../../students/booked.ts";
import { calendarOf } from "../../students/calendar/sessions.ts";
import { calendarWarnings } from "../../students/calendar/warnings.ts";
import { isActive } from "../../students/facts.ts";
import type { StudentRef } from "../../students/store.ts";
import { type LongRead, type Practice, studentNamed } from "../practice.ts";
import { allSessionsOf, damagedStudentWarnings, readEach } from "../read-each.ts";
import { incompleteWarning } from "../students.ts";
import {
  type BookedStudent,
  earliestFirst,
  hasEnded,
  readBookedStudent,
  sessionsToShow,
  viewOfBooked,
} from "./bookings.ts";
import { dismissedIds } from "./dismissed.ts";
import { owedDraft, owedTo } from "./owed.ts";
import { readWeekRuns, type WeekRuns } from "./runs.ts";
import { OWED_KINDS, type Owed, type Week } from "./view.ts";
import { matchWriteUps } from "./write-ups.ts";

/** `date` is the first day, as typed. `student` leaves out everyone else. `fresh` fetches the calendar anew. */
export type WeekRequest = { date?: string; student?: string; fresh?: boolean };

/** Seven days of sessions, and what the mentor owes now. */
export async function readWeek(practice: Practice, request: WeekRequest, read: LongRead = {}): Promise<Week> {
  const { services, store, at, today } = practice;
  const from = request.date === undefined ? today : readWhen(request.date, at).date;
  const only = request.student === undefined ? undefined : await studentNamed(practice, request.student);
  const roster = only ? [only] : await store.roster();
  const damaged = only ? [] : await damagedStudentWarnings(practice);
  const runs = await readWeekRuns(services);
  const dismissed = await dismissedIds(services);
  const shown = [from, addDays(from, 6)] as const;
  const { students, owed, complete, warnings } = await readStudents(practice, roster, runs, read, {
    days: shown,
    fresh: request.fresh,
  });
  const calendar = await practice.calendar();
  const isShown = (id: string): boolean => students.some((each) => each.id === id && isActive(each.facts));
  const doubts = calendar ? calendarWarnings(calendar, await store.roster(), shown, isShown) : [];

  const days = students.map((student) => sessionsOf(practice, student, runs, from));
  const entries = earliestFirst([
    ...owed,
    ...runs.toApprove.filter(({ student }) => !only || student.id === only.id).map(owedDraft),
  ]).sort((a, b) => OWED_KINDS.indexOf(a.kind) - OWED_KINDS.indexOf(b.kind));
  const unreadable = students
    .filter(({ facts, sessions }) => isActive(facts) && (sessions || !needsSessions(facts)))
    .flatMap((student) => bookingWarnings(student, student, at));
  return {
    from,
    today,
    timeZone: at.timeZone,
    studentCount: roster.length,
    sessions: earliestFirst(days.flatMap(({ sessions }) => sessions)),
    skipped: earliestFirst(days.flatMap(({ skipped }) => skipped)),
    owed: entries.filter(({ id }) => !dismissed.has(id)),
    dismissed: entries.filter(({ id }) => dismissed.has(id)),
    complete: complete && damaged.length === 0 && !calendar?.failure,
    warnings: [
      ...new Map([...damaged, ...doubts, ...warnings, ...unreadable].map((each) => [each.message, each])).values(),
    ],
  };
}

/** Everyone's facts come before anyone's sessions, which on Notion can take minutes, so a partial answer has the week. */
async function readStudents(
  practice: Practice,
  roster: readonly StudentRef[],
  runs: WeekRuns,
  read: LongRead,
  calendarRequest: CalendarRequest,
): Promise<{ students: BookedStudent[]; owed: Owed[]; complete: boolean; warnings: Notice[] }> {
  const facts = await readEach(practice, roster, read, async (listed, warnings) => {
    const student = await readBookedStudent(practice, listed);
    if (student.incomplete) warnings.push(incompleteWarning(student.name));
    return student;
  });
  // After the facts, since on Notion those tell the students' addresses.
  const calendar = await practice.calendar(calendarRequest);
  for (const student of facts.found) student.calendar = calendarOf(calendar, student.id);
  const sessions = await readEach(practice, facts.found, read, async (student, warnings) => {
    student.sessions = await allSessionsOf(practice, student, { reread: "overview", until: read.until }, warnings);
    return student.sessions && owedTo(practice, student, runs.draftsOf(student.id));
  });
  const warnings = [...facts.warnings, ...sessions.warnings];
  return {
    students: facts.found,
    owed: sessions.found.flat(),
    complete: facts.complete && sessions.complete,
    warnings,
  };
}

function sessionsOf(
  { at }: Practice,
  student: BookedStudent,
  runs: WeekRuns,
  from: string,
): Pick<Week, "sessions" | "skipped"> {
  const booked = sessionsToShow(student, [from, addDays(from, 6)], at);
  const skipped = booked.filter((when) => isSkipped(when, student.bookings.skipped));
  const kept = booked.filter((when) => !skipped.includes(when));
  const writeUps = matchWriteUps(kept, student, runs.draftsOf(student.id));
  return {
    sessions: kept.map((when) => ({
      ...viewOfBooked(student, when, at),
      ended: hasEnded(student, when, at),
      brief: runs.briefFor(student.id, when),
      ...writeUps.get(when),
    })),
    skipped: skipped.map((when) => viewOfBooked(student, when, at)),
  };
}
