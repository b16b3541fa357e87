import { MINUTE, SECOND } from "../base/clock.ts";
import type { Services } from "./services.ts";

export type Lease = { until: number; holder?: string };

/** How long a worker may work. `signal` aborts its outside calls well before `leaseUntil`. */
export type Deadline = { signal: AbortSignal; leaseUntil: number };

/** Room to record the outcome after the signal, and for clocks that disagree. */
export const LEASE_MARGIN_MS = 30 * SECOND;

/** A command gets about as long as a Lambda does. */
export const COMMAND_BUDGET_MS = 14 * MINUTE;

export function startDeadline({ clock }: Pick<Services, "clock">, budgetMs: number, interrupt?: AbortSignal): Deadline {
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

export const leaseFor = (services: Services, deadline: Deadline): Lease => ({
  until: deadline.leaseUntil,
  holder: services.process?.name,
});

/** Notion can take a moment to show a write. Whoever looks too soon would take it for lost, and write it again. */
export const leaseWhileWriteShows = (writtenAt: number): Lease => ({ until: writtenAt + 3 * SECOND });

export const isLive = (lease: Lease | undefined, services: Pick<Services, "clock" | "process">): boolean =>
  lease !== undefined &&
  lease.until > services.clock.now() &&
  !(lease.holder && services.process?.isGone(lease.holder));
