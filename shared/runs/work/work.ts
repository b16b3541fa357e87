import { NO_USAGE, type Usage } from "../../agent/model.ts";
import { MINUTE, SECOND } from "../../base/clock.ts";
import { type AppError, isTransient, toAppError } from "../../base/errors.ts";
import { AttemptTracker } from "../../drafting/conversation/attempt-tracker.ts";
import type { Stage } from "../../trace/events.ts";
import { approveUnread } from "../approve/approve.ts";
import type { Deadline } from "../deadline.ts";
import { isLive, leaseFor } from "../lease.ts";
import type { RunRecord } from "../record.ts";
import { changeRun, findRun, retryWrite } from "../run-store.ts";
import { tracerFor } from "../run-trace.ts";
import type { Services } from "../services.ts";
import { expireIfOverdue, hasWorkLeft, isOverdue, isUnfinished } from "../state.ts";
import { attemptRun, changeOwnRun } from "./attempt.ts";

/** Doubling from the first wait to the longest, six hours hold about 45 attempts. */
const FIRST_BACKOFF_MS = 5 * SECOND;
const LONGEST_BACKOFF_MS = 10 * MINUTE;

/** What becomes of the delivery: acknowledge it, or have it delivered again after `delayMs`. */
export type Delivery = { kind: "done" } | { kind: "later"; delayMs: number };

export type WorkOptions = {
  /** A command makes one attempt: a transient error then fails the run. */
  lastAttempt?: boolean;
  onStage?: (stage: Stage) => void;
  /** Sees an attempt's fault with its cause, which is neither stored nor logged. */
  onError?: (fault: AppError) => void;
};

/**
 * Handles one delivery of a run's id, however often and however late it comes. Traces are flushed before it returns.
 * It throws only when the run's own record cannot be read or written; the delivery must then come again.
 */
export async function workRun(
  services: Services,
  id: string,
  deadline: Deadline,
  options: WorkOptions = {},
): Promise<Delivery> {
  const claimed = await changeRun(services, id, (run) => claim(services, run, deadline, options));
  if (claimed?.status === "running") await work(services, claimed, deadline, options);
  else if (claimed) await traceOverdue(services, claimed);

  const run = await findRun(services, id);
  if (!run || !hasWorkLeft(run)) return DONE;
  const lease = run.lease ?? run.approval?.lease;
  if (lease && isLive(lease, services)) return later(lease.until - services.clock.now());
  if (isUnfinished(run)) return later((run.retryAt ?? 0) - services.clock.now());
  return (await approveUnread(services, run, deadline)) ? DONE : later(MINUTE);
}

export const DONE: Delivery = { kind: "done" };
const later = (delayMs: number): Delivery => ({ kind: "later", delayMs: Math.max(SECOND, delayMs) });

function claim(
  services: Services,
  run: RunRecord,
  deadline: Deadline,
  { lastAttempt }: WorkOptions,
): RunRecord | undefined {
  const now = services.clock.now();
  // A command does not wait out a back-off: whoever set it may be gone.
  const isDue = lastAttempt || now >= (run.retryAt ?? 0);
  if (!isUnfinished(run) || isLive(run.lease, services) || !isDue) return undefined;
  const attempt = run.attempt + 1;
  if (isOverdue(run, now)) return { ...expireIfOverdue(run, now), attempt };
  return {
    ...run,
    status: "running",
    attempt,
    model: services.modelId,
    lease: leaseFor(services, deadline),
    retryAt: undefined,
  };
}

async function work(services: Services, run: RunRecord, { signal }: Deadline, options: WorkOptions): Promise<void> {
  // Asked now, not when it fails: the fault that ends an attempt begun in time may clear while it lasts.
  const mayRetry = !options.lastAttempt && services.clock.now() < run.retryUntil;
  const tracer = tracerFor(services, run);
  const tracker = new AttemptTracker(tracer, options.onStage);
  const spent = (): Usage & { turns: number } => ({ turns: tracker.calls, ...tracker.usage });
  tracer.emit("run_started", {
    trigger: run.trigger,
    transcriptChars: run.transcriptChars,
    promptHash: services.prompts.hash,
  });
  // Awaited, so that a run that is killed still shows that it started.
  await tracer.flush();

  async function complete(): Promise<RunRecord | undefined> {
    const output = await attemptRun(services, run, { tracker, signal, mayRetry });
    if (!output) return undefined;
    tracker.enter("store");
    return settle(services, run, { status: "completed", output, error: undefined, endedAt: services.clock.now() });
  }

  async function fail(error: unknown): Promise<RunRecord | undefined> {
    const fault = toAppError(signal.aborted ? signal.reason : error);
    options.onError?.(fault);
    const now = services.clock.now();
    const willRetry = mayRetry && isTransient(fault.code);
    const next: Partial<RunRecord> = willRetry
      ? { status: "queued", retryAt: nextTry(run, fault, now) }
      : { status: "failed", endedAt: now };
    const failure = { ...spent(), reason: fault.code, stage: tracker.stage };
    const settled = await settle(services, run, { ...next, error: fault.toJSON() }).catch((unrecorded: unknown) => {
      tracer.close("run_failed", { ...failure, willRetry: !options.lastAttempt });
      throw unrecorded;
    });
    if (settled && settled.status !== "completed") tracer.close("run_failed", { ...failure, willRetry });
    return settled;
  }

  try {
    const settled = await complete().catch(fail);
    if (settled?.status === "completed") tracer.close("run_completed", spent());
  } finally {
    await tracer.flush();
  }
}

function nextTry(run: RunRecord, fault: AppError, now: number): number {
  const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** (run.attempt - 1), LONGEST_BACKOFF_MS);
  return Math.min(now + Math.max(backoff, fault.retryAfterMs ?? 0), run.retryUntil);
}

/** Ends the attempt. A write that reported a fault may have committed; the run has then left `running`, and stays so. */
const settle = (services: Services, own: RunRecord, outcome: Partial<RunRecord>): Promise<RunRecord | undefined> =>
  retryWrite(services, () =>
    changeOwnRun(services, own, (run) => (run.status === "running" ? { ...run, ...outcome, lease: undefined } : run)),
  );

async function traceOverdue(services: Services, run: RunRecord): Promise<void> {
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
