import { whenAt } from "../../base/dates.ts";
import { AppError, toAppError } from "../../base/errors.ts";
import { randomRunId } from "../../base/ids.ts";
import type { Trigger, WorkflowName } from "../../base/names.ts";
import { readWhen } from "../../base/typed-date.ts";
import type { RunRequest } from "../../drafting/request.ts";
import { takesField } from "../../drafting/workflow.ts";
import { transcriptMinutes } from "../../transcript/length.ts";
import type { Transcript } from "../../transcript/types.ts";
import { WORKFLOW_BY_NAME } from "../../workflows/index.ts";
import type { Clues, RunParams, RunRecord } from "../record.ts";
import { createRun } from "../run-store.ts";
import type { RunQueue, Services } from "../services.ts";
import { RETRY_WINDOW_MS } from "../state.ts";
import { readWithClues } from "./clues.ts";
import { joinOrCreate } from "./join.ts";
import { statedReadings } from "./which-day.ts";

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
  const run = await joinOrCreate(services, queue, submission, (id) =>
    createRun(services, newRun(services, id, submission, trigger), submission.transcript),
  );
  if (run.status === "queued") await queue.send(run.workflow, run.id);
  return run;
}
