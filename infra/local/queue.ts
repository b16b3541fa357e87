import { MINUTE, SECOND } from "../../shared/base/clock.ts";
import { hasCode, toAppError } from "../../shared/base/errors.ts";
import type { WorkflowName } from "../../shared/base/names.ts";
import { findRun } from "../../shared/runs/run-store.ts";
import type { RunQueue, Services } from "../../shared/runs/services.ts";
import { RETRY_WINDOW_MS, timesUnended } from "../../shared/runs/state.ts";
import { type Delivery, workRun } from "../../shared/runs/work/work.ts";
import { withDeadline } from "./deadline.ts";

const WORKERS_PER_WORKFLOW = 2;
const FIRST_REDELIVERY_MS = SECOND;
const LONGEST_REDELIVERY_MS = 5 * MINUTE;
/** After the retry window a run is reported as failed, even if its record cannot be updated. */
const GIVE_UP_AFTER_MS = 2 * RETRY_WINDOW_MS;

type LocalQueue = RunQueue & {
  /** Resolves when no run is left to deliver. While stopping, that is when the last worker has recorded its outcome. */
  drained(): Promise<void>;
};

/** Does the job of SQS in one process. It keeps nothing on disk, because the stored runs say what is left to do. */
export function localQueue(services: Services, stopping: AbortSignal): LocalQueue {
  const pools = new Map<WorkflowName, WorkerPool>();
  /** Runs that were being worked when a process died take turns, so that only the one that kills it is blamed again. */
  const suspects = workerPool(1);
  /** One entry per run, however often its id is sent. */
  const deliveries = new Map<string, Promise<void>>();
  const sentAgain = new Set<string>();
  /** Ends the wait of a run whose next delivery is later. */
  const wakers = new Map<string, () => void>();

  async function waitUnlessSent(runId: string, ms: number): Promise<void> {
    const woken = new AbortController();
    const wake = (): void => woken.abort();
    wakers.set(runId, wake);
    stopping.addEventListener("abort", wake);
    if (!stopping.aborted) await services.clock.sleep(ms, woken.signal).catch(() => {});
    stopping.removeEventListener("abort", wake);
    wakers.delete(runId);
  }

  async function deliverUntilDone(workflow: WorkflowName, runId: string): Promise<void> {
    const pool = pools.get(workflow) ?? workerPool(WORKERS_PER_WORKFLOW);
    pools.set(workflow, pool);
    const giveUpAt = services.clock.now() + GIVE_UP_AFTER_MS;
    let errorCount = 0;

    async function work(): Promise<Delivery> {
      sentAgain.delete(runId);
      if (stopping.aborted) return { kind: "done" };
      return withDeadline(services, stopping, (deadline) => workRun(services, runId, deadline));
    }

    async function deliver(): Promise<Delivery> {
      sentAgain.delete(runId);
      if (stopping.aborted) return { kind: "done" };
      try {
        const run = await findRun(services, runId);
        return await (run && timesUnended(run) > 0 ? suspects : pool)(work);
      } catch (error) {
        services.log({ event: "work_failed", workflow, runId, code: toAppError(error).code });
        if (hasCode(error, "unreadable_record") || services.clock.now() > giveUpAt) return { kind: "done" };
        return { kind: "later", delayMs: Math.min(FIRST_REDELIVERY_MS * 2 ** errorCount++, LONGEST_REDELIVERY_MS) };
      }
    }

    for (;;) {
      const delivery = await deliver();
      // If the id was sent again during this delivery, the run may have been queued again, so deliver once more.
      if (sentAgain.has(runId)) continue;
      if (delivery.kind === "done") break;
      await waitUnlessSent(runId, delivery.delayMs);
    }
    deliveries.delete(runId);
  }

  return {
    async send(workflow, runId) {
      if (deliveries.has(runId)) sentAgain.add(runId);
      else deliveries.set(runId, deliverUntilDone(workflow, runId));
      wakers.get(runId)?.();
    },
    async drained() {
      while (deliveries.size > 0) await Promise.all(deliveries.values());
    },
  };
}

type WorkerPool = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** Runs at most `size` jobs at once, in order of arrival. */
function workerPool(size: number): WorkerPool {
  const waiting: (() => void)[] = [];
  let idle = size;
  return async (work) => {
    if (idle > 0) idle--;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return await work();
    } finally {
      const next = waiting.shift();
      if (next) next();
      else idle++;
    }
  };
}
