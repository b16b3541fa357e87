import { formatWhen } from "../../base/dates.ts";
import { type DeskError, isInputError, isPassingFault, toDeskError } from "../../base/errors.ts";
import { derivedRunId } from "../../base/ids.ts";
import { dueSession } from "../../students/slots.ts";
import type { RosterEntry, StudentSource } from "../../students/source.ts";
import { RETRY_WINDOW_MS, type RunRecord } from "../record.ts";
import { changeRun, createRun } from "../run-store.ts";
import type { Desk, RunQueue } from "../services.ts";
import { newRun } from "./submit.ts";

const STUDENTS_AT_ONCE = 4;

/** A tick with a passing fault among `failures` is worth repeating. */
export type Tick = { runs: RunRecord[]; failures: { student: RosterEntry; error: DeskError }[] };

/**
 * Queues a brief for every student with a session in the next 24 hours. One student's failure does not stop the rest.
 * A run's id derives from the student and the slot, so a repeated tick resumes and pays for nothing twice.
 */
export async function queueDueBriefs(desk: Desk, queue: RunQueue, signal: AbortSignal): Promise<Tick> {
  const now = desk.clock.now();
  const source = await desk.openSource({ signal });
  const waiting = (await source.roster()).values();
  const tick: Tick = { runs: [], failures: [] };

  async function takeStudents(): Promise<void> {
    for (const student of waiting) {
      try {
        const run = await briefFor(desk, source, student, now);
        if (run?.status === "queued") await queue.send(run.workflow, run.id);
        if (run) tick.runs.push(run);
      } catch (caught) {
        const error = toDeskError(caught);
        desk.log({ event: "brief_failed", studentId: student.id, code: error.code });
        tick.failures.push({ student, error });
      }
    }
  }

  await Promise.all(Array.from({ length: STUDENTS_AT_ONCE }, takeStudents));
  desk.log({ event: "tick", count: tick.runs.length });
  return tick;
}

async function briefFor(
  desk: Desk,
  source: StudentSource,
  student: RosterEntry,
  now: number,
): Promise<RunRecord | undefined> {
  const { facts } = await source.record(student.recordId);
  const when = dueSession(facts, { now, timeZone: desk.timeZone });
  if (!when) return undefined;
  const id = derivedRunId(`brief ${student.id} ${formatWhen(when)}`);
  const run = await createRun(
    desk,
    newRun(desk, id, { order: { workflow: "pre-session", student, when, allow: [] } }, "schedule"),
  );

  // An outage or a missing key cost nothing, and may have been mended since.
  const mendable =
    run?.status === "failed" && run.error && (isPassingFault(run.error.code) || isInputError(run.error.code));
  if (!mendable) return run;
  const afresh = { status: "queued", retryUntil: now + RETRY_WINDOW_MS, error: undefined, endedAt: undefined } as const;
  return (
    (await changeRun(desk, id, (current) =>
      current.attempt === run.attempt ? { ...current, ...afresh } : undefined,
    )) ?? run
  );
}
