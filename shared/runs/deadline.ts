import { MAX_MODEL_CALLS } from "../agent/loop.ts";
import { LOCAL_REPLY_LIMIT_MS } from "../agent/model.ts";
import { type Clock, MINUTE, SECOND } from "../base/clock.ts";
import { isLocalModel } from "../base/names.ts";

/** How long one piece of work may take. `signal` aborts its outside calls well before its lease ends at `leaseUntil`. */
export type Deadline = { signal: AbortSignal; leaseUntil: number };

/** Time to record the outcome after the signal fires, plus a margin for clocks that disagree. */
export const LEASE_MARGIN_MS = 30 * SECOND;

/** A command gets about as long as a Lambda does. */
export const COMMAND_BUDGET_MS = 14 * MINUTE;

/** The budget for work that asks this model. A local one has its own limit on each reply, which must come first. */
export const budgetFor = (modelId: string, usualMs: number): number =>
  usualMs + (isLocalModel(modelId) ? MAX_MODEL_CALLS * LOCAL_REPLY_LIMIT_MS : 0);

export function startDeadline({ clock }: { clock: Clock }, budgetMs: number, interrupt?: AbortSignal): Deadline {
  // Not `AbortSignal.any`, which on Node 20 lets its timeout be garbage-collected before it fires.
  const controller = new AbortController();
  const stop = (): void => {
    clearTimeout(timer);
    interrupt?.removeEventListener("abort", stop);
    controller.abort(interrupt?.aborted ? interrupt.reason : new DOMException("Out of time.", "TimeoutError"));
  };
  const timer = setTimeout(stop, Math.max(0, budgetMs)).unref();
  if (interrupt?.aborted) stop();
  else interrupt?.addEventListener("abort", stop);
  return { signal: controller.signal, leaseUntil: clock.now() + budgetMs + LEASE_MARGIN_MS };
}
