import { MINUTE } from "../../base/clock.ts";
import { whenAt } from "../../base/dates.ts";
import { AppError, toAppError } from "../../base/errors.ts";
import { randomRunId } from "../../base/ids.ts";
import type { Trigger, WorkflowName } from "../../base/names.ts";
import { sha256 } from "../../base/text.ts";
import { readWhen } from "../../base/typed-date.ts";
import type { RunRequest } from "../../drafting/request.ts";
import { takesField } from "../../drafting/workflow.ts";
import { readVersioned } from "../../storage/records.ts";
import { readForRun } from "../../transcript/read.ts";
import type { Transcript } from "../../transcript/types.ts";
import { WORKFLOW_BY_NAME } from "../../workflows/index.ts";
import { isUnfinished, RETRY_WINDOW_MS, type RunParams, type RunRecord } from "../record.ts";
import type { RedoRequest } from "../requests.ts";
import { createRun, findRun, getRun, readInput } from "../run-store.ts";
import type { RunQueue, Services } from "../services.ts";

const JOIN_COMPLETED_MS = 10 * MINUTE;

/** A request that has been read and found fit to run. */
export type Submission = { order: RunParams; transcript?: Transcript; rerun?: boolean };

/** Reads the date and the transcript. Bad input is thrown here, before anything is stored. */
export function readSubmission(services: Services, workflow: WorkflowName, request: RunRequest): Submission {
  const { student, date, attendance, instructions, learningPath, allow = [], approve, rerun } = request;
  const now = services.clock.now();
  const today = whenAt(now, services.timeZone);
  const { takesTranscript } = WORKFLOW_BY_NAME[workflow];
  const takesAttendance = takesField(WORKFLOW_BY_NAME[workflow], "attendance");
  const wasHeld = takesTranscript && (attendance ?? "held") === "held";
  const order: RunParams = {
    workflow,
    student: { name: student },
    when: date ? readWhen(date, { now, timeZone: services.timeZone, preferPast: wasHeld }) : { date: today.date },
    askedAt: !takesTranscript && !date ? today.time : undefined,
    attendance: takesAttendance ? (attendance ?? "held") : undefined,
    instructions: instructions || undefined,
    learningPath,
    allow: [...new Set(allow)].sort(),
    approve: approve || undefined,
  };
  if (!wasHeld) return { order, rerun };

  if (request.transcript === undefined) {
    const otherwise = takesAttendance ? ", or set the attendance to cancelled or no-show" : "";
    throw new AppError("invalid_request", `A transcript is required. Give one, or your own rough notes${otherwise}.`);
  }
  return { order, transcript: readForRun(request.transcript), rerun };
}

export function newRun(services: Services, id: string, { order, transcript }: Submission, trigger: Trigger): RunRecord {
  const createdAt = services.clock.now();
  return {
    v: 1,
    id,
    ...order,
    status: "queued",
    trigger,
    profile: services.profile,
    model: services.modelId,
    fingerprint: transcript?.fingerprint,
    transcriptChars: transcript?.chars ?? 0,
    createdAt,
    retryUntil: createdAt + RETRY_WINDOW_MS,
    attempt: 0,
  };
}

/** A run that the caller will work itself, as a command does. It is never joined. */
export async function storeRun(services: Services, submission: Submission): Promise<RunRecord> {
  const run = newRun(services, randomRunId(), submission, "cli");
  try {
    await createRun(services, run, submission.transcript);
  } catch (error) {
    // No list would show a transcript whose run found no room, so nobody could delete it.
    if (toAppError(error).code === "storage_full") await services.records.delete("inputs", run.id);
    throw error;
  }
  return run;
}

/** Stores and queues a run, or joins an identical one. If queueing fails, sending the request again mends it. */
export async function submitRun(services: Services, queue: RunQueue, submission: Submission): Promise<RunRecord> {
  const run = await joinOrCreate(services, queue, submission);
  if (run.status === "queued") await queue.send(run.workflow, run.id);
  return run;
}

/** A new run from an earlier one's stored input. */
export async function redoRun(
  services: Services,
  queue: RunQueue,
  id: string,
  changes: RedoRequest,
): Promise<RunRecord> {
  const earlier = await getRun(services, id);
  const { workflow, when, askedAt, attendance, learningPath } = earlier;
  // What was allowed for one student is not allowed for another.
  const allow = [...(changes.student ? [] : earlier.allow), ...(changes.allow ?? [])];
  const order: RunParams = {
    workflow,
    student: changes.student ? { name: changes.student } : earlier.student,
    when,
    askedAt,
    attendance,
    instructions: (changes.instructions ?? earlier.instructions) || undefined,
    learningPath,
    allow: [...new Set(allow)].sort(),
  };
  return submitRun(services, queue, { order, transcript: await readInput(services, earlier), rerun: true });
}

/**
 * Identical requests meet at one record, which names their run. It is written before the run is,
 * and whoever finds the run missing creates it, so neither a race nor a crash makes two runs or none.
 */
async function joinOrCreate(services: Services, queue: RunQueue, submission: Submission): Promise<RunRecord> {
  const { records, clock } = services;
  const { order, transcript } = submission;
  const sameness = { ...order, askedAt: order.askedAt !== undefined };
  const key = sha256(
    JSON.stringify([sameness, transcript?.fingerprint, services.profile, services.modelId, services.prompts.hash]),
  );
  const create = (id: string): Promise<RunRecord | undefined> =>
    createRun(services, newRun(services, id, submission, "http"), transcript);

  for (;;) {
    const meeting = await records.get("requests", key);
    if (meeting) {
      const named = readVersioned<{ runId: string }>(meeting.value).runId;
      const found = await findRun(services, named);
      const earlier = submission.rerun ? undefined : (found ?? (await create(named)));
      if (earlier && isJoinable(earlier, clock.now())) return earlier;
      // A rerun takes this run's place, and so is the last request that can mend a message that was never sent.
      if (found?.status === "queued" && found.attempt === 0) await queue.send(found.workflow, found.id);
    }
    const runId = randomRunId();
    const body = { value: { v: 1, runId }, createdAt: clock.now(), expiresAt: clock.now() + 2 * RETRY_WINDOW_MS };
    const created = (await records.put("requests", key, body, meeting?.revision)) && (await create(runId));
    if (created) return created;
  }
}

const isJoinable = (run: RunRecord, now: number): boolean =>
  isUnfinished(run) ||
  (run.status === "completed" && run.fingerprint !== undefined && now - (run.endedAt ?? 0) <= JOIN_COMPLETED_MS);
