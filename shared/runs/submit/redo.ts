import { AppError } from "../../base/errors.ts";
import { readWhen } from "../../base/typed-date.ts";
import { WORKFLOW_BY_NAME } from "../../workflows/index.ts";
import type { RunParams, RunRecord } from "../record.ts";
import type { RedoRequest } from "../requests.ts";
import { changeRun, getRun, readInput, retryWrite } from "../run-store.ts";
import type { RunQueue, Services } from "../services.ts";
import { inWorkflow } from "./other-workflow.ts";
import { type Submission, submitRun } from "./submit.ts";

/** Queues a new run from an earlier one's stored input. */
export const redoRun = (services: Services, queue: RunQueue, id: string, changes: RedoRequest): Promise<RunRecord> =>
  startRedo(services, id, changes, (submission) => submitRun(services, queue, submission));

/** `start` stores the new run. The earlier one then records that it was replaced. */
export async function startRedo(
  services: Services,
  id: string,
  changes: RedoRequest,
  start: (submission: Submission) => Promise<RunRecord>,
): Promise<RunRecord> {
  const earlier = await getRun(services, id);
  const { workflow, askedAt, attendance, minutes, learningPath, student } = inWorkflow(earlier, changes.workflow);
  if (WORKFLOW_BY_NAME[workflow].addsStudent && !(changes.student ?? student.name)) {
    throw new AppError("invalid_request", 'Give the new student\'s name as "student".');
  }
  const at = { now: services.clock.now(), timeZone: services.timeZone, preferPast: earlier.fingerprint !== undefined };
  // What was allowed for one student is not allowed for another.
  const allow = [...(changes.student ? [] : earlier.allow), ...(changes.allow ?? [])];
  const params: RunParams = {
    workflow,
    student: changes.student ? { name: changes.student } : student,
    when: changes.date ? readWhen(changes.date, at) : earlier.when,
    findsDay: changes.date ? undefined : earlier.findsDay,
    fromNotion: earlier.fingerprint ? undefined : earlier.fromNotion,
    clues: earlier.clues,
    found: earlier.found && {
      student: changes.student ? undefined : earlier.found.student,
      day: changes.date ? undefined : earlier.found.day,
    },
    askedAt: changes.date ? undefined : askedAt,
    attendance,
    minutes,
    instructions: (changes.instructions ?? earlier.instructions) || undefined,
    learningPath,
    allow: [...new Set(allow)].sort(),
  };
  // A redo that gave no draft is passed over, so that the draft before it leads to this one.
  const replaces = earlier.output ? id : (earlier.replaces ?? id);
  const next = await start({ params, transcript: await readInput(services, earlier), rerun: true, replaces });
  for (const replaced of new Set([id, replaces])) {
    await retryWrite(services, () =>
      changeRun(services, replaced, (run) => (run.approvedAt ? undefined : { ...run, replacedBy: next.id })),
    );
  }
  return next;
}
