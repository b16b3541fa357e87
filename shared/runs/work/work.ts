import { NO_USAGE, type Usage } from "../../agent/model.ts";
import { MINUTE, SECOND } from "../../base/clock.ts";
import { type AppError, type ErrorBody, isTransient, toAppError } from "../../base/errors.ts";
import { AttemptTracker } from "../../drafting/conversation/attempt-tracker.ts";
import type { Stage } from "../../trace/events.ts";
import { approveUnread } from "../approve/approve.ts";
import type { Deadline } from "../deadline.ts";
import { isLive, leaseFor } from "../lease.ts";
import { notifyOfRun } from "../notify.ts";
import type { RunRecord } from "../record.ts";
import { changeRun, findRun, retryWrite } from "../run-store.ts";
import { tracerFor } from "../run-trace.ts";
import type { Services } from "../services.ts";
import { expireIfOverdue, hasWorkLeft, isOverdue, isUnfinished, MOST_UNENDED, timesUnended } from "../state.ts";
import { attemptRun, changeOwnRun } from "./attempt.ts";
import { markIfNotionIsSlow } from "./slow-notion.ts";

/** The wait doubles from the first to the longest, which gives about 45 attempts in six hours. */
const FIRST_BACKOFF_MS = 5 * SECOND;
const LONGEST_BACKOFF_MS = 10 * MINUTE;

const WORKER_STOPPED: ErrorBody = {
  code: "worker_stopped",
  message: `mentor-desk crashed or froze ${MOST_UNENDED} times in a row while drafting this, so it has stopped trying. Redo the run to try again, or send a shorter transcript.`,
};

/** What to do with the queue message: acknowledge it, or have it delivered again after `delayMs`. */
export type Delivery = { kind: "done" } | { kind: "later"; delayMs: number };

export type WorkOptions = {
  /** A command makes one attempt: a transient error then fails the run. */
  lastAttempt?: boolean;
  onStage?: (stage: Stage) => void;
  /** Gets the error of a failed attempt with its `cause`, which is neither stored nor logged. */
  onError?: (failure: AppError) => void;
};

/**
 * Handles one delivery of a run's id, which may be a duplicate or late. Traces are flushed before it returns.
 * It throws only when the run's record cannot be read or written, and the message must then be delivered again.
 */
export async function workRun(
  services: Services,
  id: string,
  deadline: Deadline,
  options: WorkOptions = {},
): Promise<Delivery> {
  const begun = await changeRun(services, id, (run) => beginAttempt(services, run, deadline, options));
  if (begun?.status === "running") await work(services, begun, deadline, options);
  else if (begun) await traceGivenUp(services, begun);

  const run = await findRun(services, id);
  if (!run || !hasWorkLeft(run)) return finish(services, run);
  const lease = run.lease ?? run.approval?.lease;
  if (lease && isLive(lease, services)) return later(lease.until - services.clock.now());
  if (isUnfinished(run)) return later((run.retryAt ?? 0) - services.clock.now());
  if (!(await approveUnread(services, run, deadline, options))) return later(MINUTE);
  // A save that was refused leaves the draft for the mentor.
  return services.notifier ? finish(services, await findRun(services, id)) : DONE;
}

async function finish(services: Services, run: RunRecord | undefined): Promise<Delivery> {
  if (run) await notifyOfRun(services, run);
  return DONE;
}

export const DONE: Delivery = { kind: "done" };
const later = (delayMs: number): Delivery => ({ kind: "later", delayMs: Math.max(SECOND, delayMs) });

function beginAttempt(
  services: Services,
  run: RunRecord,
  deadline: Deadline,
  { lastAttempt }: WorkOptions,
): RunRecord | undefined {
  const now = services.clock.now();
  // A command ignores the back-off, since the server that would retry may no longer be running.
  const isDue = lastAttempt || now >= (run.retryAt ?? 0);
  if (!isUnfinished(run) || isLive(run.lease, services) || !isDue) return undefined;
  const attempt = run.attempt + 1;
  if (isOverdue(run, now)) return { ...expireIfOverdue(run, now), attempt };
  if (timesUnended(run) >= MOST_UNENDED) {
    return { ...run, status: "failed", attempt, error: WORKER_STOPPED, lease: undefined, endedAt: now };
  }
  return {
    ...run,
    status: "running",
    attempt,
    unended: timesUnended(run) + 1,
    model: services.modelId,
    lease: leaseFor(services, deadline),
    retryAt: undefined,
    waitingForNotion: undefined,
    outOfDate: undefined,
  };
}

async function work(services: Services, run: RunRecord, { signal }: Deadline, options: WorkOptions): Promise<void> {
  // Decided at the start, so that an attempt that begins inside the retry window always gets a retry.
  const mayRetry = !options.lastAttempt && services.clock.now() < run.retryUntil;
  const tracer = tracerFor(services, run);
  const doneReading = markIfNotionIsSlow(services, run);
  const tracker = new AttemptTracker(tracer, (stage) => {
    if (stage === "model") void doneReading();
    options.onStage?.(stage);
  });
  const spent = (): Usage & { turns: number } => ({ turns: tracker.calls, ...tracker.usage });
  tracer.emit("run_started", {
    trigger: run.trigger,
    transcriptChars: run.transcriptChars,
    promptHash: services.prompts.hash,
    hasInstructions: run.instructions !== undefined,
    sinceRequestMs: Math.max(0, Math.round(services.clock.now() - run.createdAt)),
  });
  // Awaited, so that a run that is killed still shows that it started.
  await tracer.flush();

  async function complete(): Promise<RunRecord | undefined> {
    const output = await attemptRun(services, run, { tracker, signal, mayRetry }).finally(doneReading);
    if (!output) return undefined;
    tracker.enter("store");
    return endAttempt(services, run, { status: "completed", output, error: undefined, endedAt: services.clock.now() });
  }

  async function fail(error: unknown): Promise<RunRecord | undefined> {
    const failure = toAppError(signal.aborted ? signal.reason : error);
    options.onError?.(failure);
    const now = services.clock.now();
    const willRetry = mayRetry && isTransient(failure.code);
    const next: Partial<RunRecord> = willRetry
      ? { status: "queued", retryAt: nextTry(run, failure, now), errorSummary: failure.summary }
      : { status: "failed", endedAt: now };
    const traced = { ...spent(), reason: failure.code, stage: tracker.stage };
    const ended = await endAttempt(services, run, { ...next, error: failure.toJSON() }).catch((unrecorded: unknown) => {
      tracer.close("run_failed", { ...traced, willRetry: !options.lastAttempt });
      throw unrecorded;
    });
    if (ended && ended.status !== "completed") tracer.close("run_failed", { ...traced, willRetry });
    return ended;
  }

  try {
    const ended = await complete().catch(fail);
    if (ended?.status === "completed") tracer.close("run_completed", spent());
  } finally {
    await tracer.flush();
  }
}

function nextTry(run: RunRecord, failure: AppError, now: number): number {
  const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** (run.attempt - 1), LONGEST_BACKOFF_MS);
  return Math.min(now + Math.max(backoff, failure.retryAfterMs ?? 0), run.retryUntil);
}

/**
 * Safe to repeat: if an earlier write committed but reported an error, the run is no longer `running` and is left
 * alone.
 */
const endAttempt = (services: Services, own: RunRecord, outcome: Partial<RunRecord>): Promise<RunRecord | undefined> =>
  retryWrite(services, () =>
    changeOwnRun(services, own, (run) =>
      run.status === "running" ? { ...run, ...outcome, lease: undefined, unended: undefined } : run,
    ),
  );

async function traceGivenUp(services: Services, run: RunRecord): Promise<void> {
  const tracer = tracerFor(services, run);
  tracer.close("run_failed", {
    turns: 0,
    ...NO_USAGE,
    reason: run.error?.code ?? "timeout",
    stage: "setup",
    willRetry: false,
  });
  await tracer.flush();
}
