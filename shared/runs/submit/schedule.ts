import { addDays, formatWhen, type When, whenAt } from "../../base/dates.ts";
import {
  type AppError,
  type ErrorCode,
  isInputError,
  isTransient,
  type Notice,
  toAppError,
} from "../../base/errors.ts";
import { derivedRunId } from "../../base/ids.ts";
import { bookingWarnings, calledOff, needsSessions, upcomingSession } from "../../students/booked.ts";
import { type Calendar, calendarOf } from "../../students/calendar/sessions.ts";
import { calendarWarnings } from "../../students/calendar/warnings.ts";
import { isActive } from "../../students/facts.ts";
import { type RosterEntry, refOf, type StudentStore } from "../../students/store.ts";
import { SCHEDULED_WORKFLOW } from "../../workflows/index.ts";
import { readFreshCalendar } from "../bookings/calendar.ts";
import { noteFacts } from "../bookings/history.ts";
import type { RunRecord } from "../record.ts";
import { changeRun, createRun } from "../run-store.ts";
import type { RunQueue, Services } from "../services.ts";
import { RETRY_WINDOW_MS } from "../state.ts";
import { newRun } from "./submit.ts";

const STUDENTS_AT_ONCE = 4;

/** The result of one run of the schedule. `calendarError` says why the calendar could not be read. */
export type Tick = {
  runs: RunRecord[];
  failures: { student: RosterEntry; error: AppError }[];
  warnings: Notice[];
  calendarError?: ErrorCode;
};

/** Whether a transient error may have left some student without a brief. */
export const isWorthRepeating = ({ failures, calendarError }: Tick): boolean =>
  [...failures.map(({ error }) => error.code), calendarError ?? []].flat().some(isTransient);

/**
 * Queues a brief for every active student with a session in the next 24 hours. One student's failure does not stop the rest.
 * A run's id is derived from the student and the session's time, so a repeated tick makes no second brief.
 */
export async function queueDueBriefs(services: Services, queue: RunQueue, signal: AbortSignal): Promise<Tick> {
  const now = services.clock.now();
  const store = await services.openStore({ signal });
  const roster = await store.roster();
  const calendar = await readFreshCalendar(services, store, signal);
  const today = whenAt(now, services.timeZone).date;
  const warnings = calendarWarnings(calendar, roster, [today, addDays(today, 1)]);
  const tick: Tick = { runs: [], failures: [], warnings, calendarError: calendar?.failure?.code };
  if (tick.calendarError) services.log({ event: "brief_failed", code: tick.calendarError });
  const waiting = roster.values();

  async function takeStudents(): Promise<void> {
    for (const student of waiting) {
      try {
        const { when, warnings } = await dueSession(services, store, student, now, calendar);
        tick.warnings.push(...warnings);
        const run = when && (await briefFor(services, student, when, now));
        if (run?.status === "queued") await queue.send(run.workflow, run.id);
        if (run) tick.runs.push(run);
      } catch (caught) {
        const error = toAppError(caught);
        services.log({ event: "brief_failed", studentId: student.id, code: error.code });
        tick.failures.push({ student, error });
      }
    }
  }

  await Promise.all(Array.from({ length: STUDENTS_AT_ONCE }, takeStudents));
  services.log({ event: "tick", count: tick.runs.length });
  return tick;
}

async function dueSession(
  services: Services,
  store: StudentStore,
  student: RosterEntry,
  now: number,
  calendar: Calendar | undefined,
): Promise<{ when?: When; warnings: Notice[] }> {
  const { facts } = await store.student(student);
  const { skipped } = await noteFacts(services, store, student, { facts });
  if (!isActive(facts)) return { warnings: [] };
  const at = { now, timeZone: services.timeZone };
  const booked = { facts, skipped, calendar: calendarOf(calendar, student.id) };
  // Most students are not due, and reading their sessions would only cost requests.
  const mayBeDue = needsSessions(facts) || upcomingSession(booked, at) !== undefined;
  const sessions = mayBeDue ? (await store.sessions(student, { reread: "overview" })).sessions : [];
  const booking = { ...booked, sessions, skipped: [...skipped, ...calledOff(sessions)] };
  return { when: upcomingSession(booking, at), warnings: bookingWarnings(student, booking, at) };
}

async function briefFor(
  services: Services,
  student: RosterEntry,
  when: When,
  now: number,
): Promise<RunRecord | undefined> {
  const id = derivedRunId(`brief ${student.id} ${formatWhen(when)}`);
  const run = await createRun(
    services,
    newRun(
      services,
      id,
      { params: { workflow: SCHEDULED_WORKFLOW.name, student: refOf(student), when, allow: [] } },
      "schedule",
    ),
  );

  // A brief that failed from an outage or a missing key may work now, so restart it.
  const isWorthRestarting =
    run?.status === "failed" && run.error && (isTransient(run.error.code) || isInputError(run.error.code));
  if (!isWorthRestarting) return run;
  const restarted = {
    status: "queued",
    retryUntil: now + RETRY_WINDOW_MS,
    error: undefined,
    endedAt: undefined,
  } as const;
  return (
    (await changeRun(services, id, (current) =>
      current.attempt === run.attempt ? { ...current, ...restarted } : undefined,
    )) ?? run
  );
}
