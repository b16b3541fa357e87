import * as z from "zod";
import { daysBetween, formatWhen, type When } from "../../base/dates.ts";
import { AppError } from "../../base/errors.ts";
import { readWhen } from "../../base/typed-date.ts";
import { commonFields, oneLine } from "../../drafting/request.ts";
import { changeBookings } from "../../runs/bookings/record.ts";
import { skipUnreadable } from "../../storage/unreadable.ts";
import { isSkipped, needsSessions } from "../../students/booked.ts";
import { calendarOf } from "../../students/calendar/sessions.ts";
import { type LongRead, type Practice, studentNamed } from "../practice.ts";
import { type BookedStudent, earliestFirst, readBookedStudent, sessionsToShow, viewOfBooked } from "./bookings.ts";
import { storeDismissal } from "./dismissed.ts";
import { owedDraft } from "./owed.ts";
import { readWeekRuns } from "./runs.ts";
import type { BookedSession, Owed } from "./view.ts";
import { readWeek } from "./week.ts";

const MAX_SKIPPED_DAYS = 366;

export const skipRequest = z.strictObject({
  date: oneLine(100).describe("The day. With a time, only the session at that time."),
  until: oneLine(100).describe("The last day, to skip several.").optional(),
  student: commonFields.student.describe("Everyone, if left out.").optional(),
  skipped: z.boolean().describe("False puts the sessions back.").optional(),
});
export type SkipRequest = z.output<typeof skipRequest>;

/** Skips the sessions that are booked on those days, or puts them back, and returns them. Safe to repeat. */
export async function skipSessions(practice: Practice, request: SkipRequest): Promise<BookedSession[]> {
  const { services, store, at } = practice;
  const { skipped = true } = request;
  const first = readWhen(request.date, at);
  const last = request.until === undefined ? first.date : readWhen(request.until, at).date;
  if (last < first.date || daysBetween(first.date, last) > MAX_SKIPPED_DAYS) {
    throw new AppError("invalid_date", `The last day, ${last}, must be ${first.date} or up to a year later.`);
  }
  const time = request.until === undefined ? first.time : undefined;
  const roster = request.student === undefined ? await store.roster() : [await studentNamed(practice, request.student)];

  const students: BookedStudent[] = [];
  for (const listed of roster) students.push(await readBookedStudent(practice, listed));
  const calendar = await practice.calendar({ days: [first.date, last] });

  const changed: BookedSession[] = [];
  const unchanged: string[] = [];
  for (const student of students) {
    student.calendar = calendarOf(calendar, student.id);
    if (needsSessions(student.facts))
      student.sessions = (await store.sessions(student, { reread: "overview" })).sessions;
    const booked = sessionsToShow(student, [first.date, last], at);
    const chosen = booked.filter((when) => !time || when.time === time);
    if (chosen.length === 0) continue;
    await changeBookings(services, student.id, (bookings) => {
      const isOff = (when: When): boolean => (chosen.includes(when) ? skipped : isSkipped(when, bookings.skipped));
      const otherDays = bookings.skipped.filter(({ date }) => date < first.date || date > last);
      // A whole day is kept without a time, so that it stays skipped if the slot's time changes.
      const isWholeDay = (date: string): boolean => booked.every((when) => when.date !== date || isOff(when));
      const off = booked.filter(isOff).map((when) => (isWholeDay(when.date) ? { date: when.date } : when));
      return { ...bookings, skipped: [...otherDays, ...off] };
    }).catch((error: unknown) => {
      skipUnreadable(error);
      unchanged.push(student.name);
    });
    changed.push(...chosen.map((when) => viewOfBooked(student, when, at)));
  }
  if (unchanged.length > 0) {
    throw new AppError(
      "unreadable_record",
      `The bookings of ${unchanged.join(", ")} cannot be read, so only other students' sessions were changed. Run mentor doctor, then try again.`,
    );
  }
  if (changed.length > 0) return earliestFirst(changed);
  if (calendar?.failure) throw new AppError(calendar.failure.code, calendar.failure.warning.message);
  const days = last === first.date ? `on ${formatWhen({ date: last, time })}` : `from ${first.date} to ${last}`;
  throw new AppError("session_not_found", `No session is booked ${days}. See mentor week for those that are.`);
}

/** Dismisses entries of what is owed, or brings them back. If any id is unknown, none is changed. */
export async function dismissOwed(
  practice: Practice,
  ids: readonly string[],
  { dismissed, student }: { dismissed: boolean; student?: string },
  read: LongRead = {},
): Promise<Owed[]> {
  const drafts = (await readWeekRuns(practice.services)).toApprove.map(owedDraft);
  // A draft can be dismissed without reading any student.
  const isOnlyDrafts = ids.every((id) => drafts.some((draft) => draft.id === id));
  const week = isOnlyDrafts ? undefined : await readWeek(practice, { student }, read);
  const known = week ? [...week.owed, ...week.dismissed] : drafts;
  const entries = ids.map((id) => {
    const entry = known.find((each) => each.id === id);
    if (entry) return entry;
    throw week?.complete
      ? new AppError("not_found", "Nothing with that id is owed. It may be done already. See mentor week for the ids.")
      : new AppError(
          "roster_incomplete",
          "That id was not found, and not every student could be read. Say whose it is.",
        );
  });
  for (const { id } of entries) await storeDismissal(practice.services, id, dismissed);
  return entries;
}
