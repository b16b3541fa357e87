import { NO_USAGE, type Usage } from "../../agent/model.ts";
import { MINUTE, SECOND } from "../../base/clock.ts";
import { type DeskError, isPassingFault, toDeskError } from "../../base/errors.ts";
import { Meter } from "../../drafting/conversation/attempt-tracker.ts";
import type { Stage } from "../../trace/events.ts";
import { approveUnread } from "../approve/approve.ts";
import { isLive, leaseFor, type Shift } from "../lease.ts";
import { asOf, hasWorkLeft, isOverdue, isUnfinished, type RunRecord } from "../record.ts";
import { changeRun, findRun, insistOn } from "../run-store.ts";
import { tracerFor } from "../run-trace.ts";
import type { Desk } from "../services.ts";
import { attemptRun, changeOwnRun } from "./attempt.ts";

/** Doubling from the first wait to the longest, six hours hold about 45 attempts. */
const FIRST_BACKOFF_MS = 5 * SECOND;
const LONGEST_BACKOFF_MS = 10 * MINUTE;

/** What becomes of the delivery: acknowledge it, or have it delivered again after `delayMs`. */
export type Delivery = { kind: "done" } | { kind: "later"; delayMs: number };

export type WorkOptions = {
  /** A command makes one attempt: a passing fault then fails the run. */
  lastAttempt?: boolean;
  onStage?: (stage: Stage) => void;
  /** Sees an attempt's fault with its cause, which is neither stored nor logged. */
  onFault?: (fault: DeskError) => void;
};

/**
 * Handles one delivery of a run's id, however often and however late it comes. Traces are flushed before it returns.
 * It throws only when the run's own record cannot be read or written; the delivery must then come again.
 */
export async function workRun(desk: Desk, id: string, shift: Shift, options: WorkOptions = {}): Promise<Delivery> {
  const claimed = await changeRun(desk, id, (run) => claim(desk, run, shift, options));
  if (claimed?.status === "running") await work(desk, claimed, shift, options);
  else if (claimed) await traceOverdue(desk, claimed);

  const run = await findRun(desk, id);
  if (!run || !hasWorkLeft(run)) return DONE;
  const lease = run.lease ?? run.approval?.lease;
  if (lease && isLive(lease, desk)) return later(lease.until - desk.clock.now());
  if (isUnfinished(run)) return later((run.retryAt ?? 0) - desk.clock.now());
  return (await approveUnread(desk, run, shift)) ? DONE : later(MINUTE);
}

export const DONE: Delivery = { kind: "done" };
const later = (delayMs: number): Delivery => ({ kind: "later", delayMs: Math.max(SECOND, delayMs) });

function claim(desk: Desk, run: RunRecord, shift: Shift, { lastAttempt }: WorkOptions): RunRecord | undefined {
  const now = desk.clock.now();
  // A command does not wait out a back-off: whoever set it may be gone.
  const isDue = lastAttempt || now >= (run.retryAt ?? 0);
  if (!isUnfinished(run) || isLive(run.lease, desk) || !isDue) return undefined;
  const attempt = run.attempt + 1;
  if (isOverdue(run, now)) return { ...asOf(run, now), attempt };
  return { ...run, status: "running", attempt, model: desk.modelId, lease: leaseFor(desk, shift), retryAt: undefined };
}

async function work(desk: Desk, run: RunRecord, { signal }: Shift, options: WorkOptions): Promise<void> {
  // Asked now, not when it fails: the fault that ends an attempt begun in time may clear while it lasts.
  const mayRetry = !options.lastAttempt && desk.clock.now() < run.retryUntil;
  const tracer = tracerFor(desk, run);
  const meter = new Meter(tracer, options.onStage);
  const spent = (): Usage & { turns: number } => ({ turns: meter.calls, ...meter.usage });
  tracer.emit("run_started", {
    trigger: run.trigger,
    transcriptChars: run.transcriptChars,
    promptHash: desk.prompts.hash,
  });
  // Awaited, so that a run that is killed still shows that it started.
  await tracer.flush();

  async function complete(): Promise<RunRecord | undefined> {
    const output = await attemptRun(desk, run, { meter, signal, mayRetry });
    if (!output) return undefined;
    meter.enter("store");
    return settle(desk, run, { status: "completed", output, error: undefined, endedAt: desk.clock.now() });
  }

  async function fail(error: unknown): Promise<RunRecord | undefined> {
    const fault = toDeskError(signal.aborted ? signal.reason : error);
    options.onFault?.(fault);
    const now = desk.clock.now();
    const willRetry = mayRetry && isPassingFault(fault.code);
    const next: Partial<RunRecord> = willRetry
      ? { status: "queued", retryAt: nextTry(run, fault, now) }
      : { status: "failed", endedAt: now };
    const failure = { ...spent(), reason: fault.code, stage: meter.stage };
    const settled = await settle(desk, run, { ...next, error: fault.toJSON() }).catch((unrecorded: unknown) => {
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

function nextTry(run: RunRecord, fault: DeskError, now: number): number {
  const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** (run.attempt - 1), LONGEST_BACKOFF_MS);
  return Math.min(now + Math.max(backoff, fault.retryAfterMs ?? 0), run.retryUntil);
}

/** Ends the attempt. A write that reported a fault may have committed; the run has then left `running`, and stays so. */
const settle = (desk: Desk, own: RunRecord, outcome: Partial<RunRecord>): Promise<RunRecord | undefined> =>
  insistOn(desk, () =>
    changeOwnRun(desk, own, (run) => (run.status === "running" ? { ...run, ...outcome, lease: undefined } : run)),
  );

async function traceOverdue(desk: Desk, run: RunRecord): Promise<void> {
  const tracer = tracerFor(desk, run);
  tracer.close("run_failed", {
    turns: 0,
    ...NO_USAGE,
    reason: run.error?.code ?? "timeout",
    stage: "setup",
    willRetry: false,
  });
  await tracer.flush();
}
