import * as z from "zod";
import { MINUTE } from "../../base/clock.ts";
import { whenAt } from "../../base/dates.ts";
import { AppError, toAppError } from "../../base/errors.ts";
import { randomRunId } from "../../base/ids.ts";
import type { Trigger, WorkflowName } from "../../base/names.ts";
import { sha256 } from "../../base/text.ts";
import { readWhen } from "../../base/typed-date.ts";
import type { RunRequest } from "../../drafting/request.ts";
import { takesField } from "../../drafting/workflow.ts";
import { parseUnlessDamaged } from "../../storage/stored-value.ts";
import { replacingDamaged, skipUnreadable } from "../../storage/unreadable.ts";
import { transcriptMinutes } from "../../transcript/length.ts";
import type { Transcript } from "../../transcript/types.ts";
import { WORKFLOW_BY_NAME } from "../../workflows/index.ts";
import type { Clues, RunParams, RunRecord } from "../record.ts";
import type { RedoRequest } from "../requests.ts";
import { changeRun, createRun, findReadableRun, getRun, readInput, retryWrite } from "../run-store.ts";
import type { RunQueue, Services } from "../services.ts";
import { isUnfinished, RETRY_WINDOW_MS } from "../state.ts";
import { readWithClues } from "./clues.ts";
import { inWorkflow } from "./other-workflow.ts";
import { statedReadings } from "./which-day.ts";

const JOIN_COMPLETED_MS = 10 * MINUTE;
/** Nobody is still waiting for a request this old. */
const ABANDONED_AFTER_MS = 5 * MINUTE;

/** A request that has been parsed and validated. */
export type Submission = {
  params: RunParams;
  transcript?: Transcript;
  rerun?: boolean;
  replaces?: string;
  /** Its sender may learn nothing about any run, not even from which run it joins. */
  uploadOnly?: boolean;
};

/** Reads the date and the transcript. Bad input is thrown here, before anything is stored. */
export function readSubmission(services: Services, workflow: WorkflowName, request: RunRequest): Submission {
  const { student, date, attendance, minutes, instructions, learningPath, allow = [], approve, rerun } = request;
  const now = services.clock.now();
  const today = whenAt(now, services.timeZone);
  const { takesTranscript } = WORKFLOW_BY_NAME[workflow];
  const takesAttendance = takesField(WORKFLOW_BY_NAME[workflow], "attendance");
  const wasHeld = takesTranscript && (attendance ?? "held") === "held";
  const params: RunParams = {
    workflow,
    student: { name: student ?? "" },
    when: date ? readWhen(date, { now, timeZone: services.timeZone, preferPast: wasHeld }) : { date: today.date },
    askedAt: !takesTranscript && !date ? today.time : undefined,
    attendance: takesAttendance ? (attendance ?? "held") : undefined,
    minutes,
    instructions: instructions || undefined,
    learningPath,
    allow: [...new Set(allow)].sort(),
    approve: approve || undefined,
  };
  if (!student && (!wasHeld || request.transcript === undefined)) {
    throw new AppError(
      "invalid_request",
      '"student" is missing. Say who it is for, or give a transcript that shows it.',
    );
  }
  if (request.fromNotion) {
    assertCanUseNotion(services, request, wasHeld);
    return { params: { ...params, fromNotion: true, findsDay: date ? undefined : true }, rerun };
  }
  if (!wasHeld) return { params, rerun };

  if (request.transcript === undefined) {
    const otherwise = takesAttendance ? ", or set the attendance to cancelled or no-show" : "";
    throw new AppError("invalid_request", `A transcript is required. Give one, or your own rough notes${otherwise}.`);
  }
  const { transcript, clues, ...stated } = readWithClues(services, request.transcript, { fileName: request.fileName });
  const toFind = date ? { clues: student ? undefined : clues } : undated(clues, today.date);
  return { params: { ...params, ...toFind, minutes: minutes ?? stated.minutes }, transcript, rerun };
}

function assertCanUseNotion({ profile }: Services, { transcript }: RunRequest, wasHeld: boolean): void {
  const refuse = (message: string): AppError => new AppError("invalid_request", message);
  if (profile !== "notion") {
    throw refuse(
      `A transcript can be taken from Notion only with MENTOR_PROFILE=notion, and this is ${profile}. Give the file instead.`,
    );
  }
  if (transcript !== undefined) throw refuse("Give a transcript or take it from Notion, but not both.");
  if (!wasHeld) throw refuse("A session that was not held has no transcript to take from Notion.");
}

export const transcriptFacts = (
  transcript: Transcript | undefined,
): Pick<RunRecord, "fingerprint" | "transcriptChars" | "transcriptMinutes"> => ({
  fingerprint: transcript?.fingerprint,
  transcriptChars: transcript?.chars ?? 0,
  transcriptMinutes: transcript && transcriptMinutes(transcript.turns),
});

/** For a transcript that was given no date. The worker settles the day, since that may take the calendar. */
export function undated(clues: Clues, otherwise: string): Pick<RunParams, "when" | "findsDay" | "clues"> {
  const [stated, another] = statedReadings(clues);
  return { when: { date: stated && !another ? stated.date : otherwise }, findsDay: true, clues };
}

export function newRun(
  services: Services,
  id: string,
  { params, transcript, replaces }: Submission,
  trigger: Trigger,
): RunRecord {
  const createdAt = services.clock.now();
  return {
    v: 1,
    id,
    ...params,
    replaces,
    status: "queued",
    trigger,
    profile: services.profile,
    model: services.modelId,
    ...transcriptFacts(transcript),
    createdAt,
    retryUntil: createdAt + RETRY_WINDOW_MS,
    attempt: 0,
  };
}

/** Stores a run that the caller will work itself, as a command does. Identical requests never join it. */
export async function storeRun(services: Services, submission: Submission): Promise<RunRecord> {
  const run = newRun(services, randomRunId(), submission, "cli");
  try {
    await createRun(services, run, submission.transcript);
  } catch (error) {
    // Without its run the transcript would appear in no list, so nobody could delete it.
    if (toAppError(error).code === "storage_full") await services.records.delete("inputs", run.id);
    throw error;
  }
  return run;
}

/** Stores and queues a run, or joins an identical one. If queueing fails, sending the request again queues it. */
export async function submitRun(
  services: Services,
  queue: RunQueue,
  submission: Submission,
  trigger: Trigger = "http",
): Promise<RunRecord> {
  const run = await joinOrCreate(services, queue, submission, trigger);
  if (run.status === "queued") await queue.send(run.workflow, run.id);
  return run;
}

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

export const requestRecord = z.object({ v: z.literal(1), runId: z.string() });

/**
 * Identical requests share one record, which holds their run's id. That record is written first, and any request
 * that finds the run missing creates it. So a race or a crash still leaves exactly one run.
 */
async function joinOrCreate(
  services: Services,
  queue: RunQueue,
  submission: Submission,
  trigger: Trigger,
): Promise<RunRecord> {
  const { records, clock } = services;
  const { params, transcript } = submission;
  const startedAt = clock.now();
  // The minute at which a brief was asked for, or what a file is called, does not make it another request.
  const compared = {
    ...params,
    clues: undefined,
    askedAt: params.askedAt !== undefined,
    uploadOnly: submission.uploadOnly,
  };
  const key = sha256(
    JSON.stringify([compared, transcript?.fingerprint, services.profile, services.modelId, services.prompts.hash]),
  );
  const joins = submission.uploadOnly ? isRecent : isJoinable;
  const create = (id: string): Promise<RunRecord | undefined> =>
    createRun(services, newRun(services, id, submission, trigger), transcript);

  for (;;) {
    const { earlierId, revision, isNewer } = await readRequest(services, key);
    if (earlierId) {
      const found = await findReadableRun(services, earlierId);
      const earlier = submission.rerun ? undefined : (found ?? (await create(earlierId).catch(skipUnreadable)));
      if (earlier && joins(earlier, clock.now())) return earlier;
      // The earlier run may never have reached the queue. Queue it now: once the record points at the rerun,
      // no later request can find it.
      if (found?.status === "queued" && found.attempt === 0) await queue.send(found.workflow, found.id);
    }
    // Its sender may since have sent it again and then erased the student, whose transcript a new run would bring back.
    if (clock.now() - startedAt > ABANDONED_AFTER_MS) {
      throw new AppError("timeout", "Time ran out before the run was stored. Send the request again.");
    }
    const value: z.output<typeof requestRecord> = { v: 1, runId: randomRunId() };
    const body = { value, createdAt: clock.now(), expiresAt: clock.now() + 2 * RETRY_WINDOW_MS };
    const created = (isNewer || (await records.put("requests", key, body, revision))) && (await create(value.runId));
    if (created) return created;
  }
}

/** A damaged record is replaced. A newer release's is left alone, and the request then joins nothing. */
async function readRequest(
  { records }: Services,
  key: string,
): Promise<{ earlierId?: string; revision?: string; isNewer?: true }> {
  try {
    const stored = await replacingDamaged(records).get("requests", key);
    return { earlierId: stored && parseUnlessDamaged(requestRecord, stored)?.runId, revision: stored?.revision };
  } catch (error) {
    skipUnreadable(error);
    return { isNewer: true };
  }
}

/** Unlike `isJoinable`, it does not depend on how the run ended, which would show whether a name is a student's. */
const isRecent = (run: RunRecord, now: number): boolean => now - run.createdAt <= JOIN_COMPLETED_MS;

const isJoinable = (run: RunRecord, now: number): boolean =>
  isUnfinished(run) ||
  (run.status === "completed" &&
    run.fingerprint !== undefined &&
    // The page may have been edited since.
    !run.fromNotion &&
    !run.sessionChange &&
    !run.replacedBy &&
    now - (run.endedAt ?? 0) <= JOIN_COMPLETED_MS);
