import { MINUTE, SECOND } from "../../shared/base/clock.ts";
import { toAppError } from "../../shared/base/errors.ts";
import type { WorkflowName } from "../../shared/base/names.ts";
import type { RunQueue, Services } from "../../shared/runs/services.ts";
import { RETRY_WINDOW_MS } from "../../shared/runs/state.ts";
import { type Delivery, workRun } from "../../shared/runs/work/work.ts";
import { withDeadline } from "./deadline.ts";

const WORKERS_PER_WORKFLOW = 2;
const FIRST_REDELIVERY_MS = SECOND;
const LONGEST_REDELIVERY_MS = 5 * MINUTE;
/** By then the run reads as failed, whatever is wrong with its record. */
const GIVE_UP_AFTER_MS = 2 * RETRY_WINDOW_MS;

type LocalQueue = RunQueue & {
  /** Resolves when nothing is left to deliver or, once stopping, when the last worker has recorded its outcome. */
  drained(): Promise<void>;
};

/** Stands for SQS in one process. It keeps nothing on disk: the stored runs say what is left to do. */
export function localQueue(services: Services, stopping: AbortSignal): LocalQueue {
  const crews = new Map<WorkflowName, Crew>();
  /** One entry per run, however often its id is sent. */
  const deliveries = new Map<string, Promise<void>>();
  const sentAgain = new Set<string>();

  async function deliverUntilDone(workflow: WorkflowName, runId: string): Promise<void> {
    const crew = crews.get(workflow) ?? crewOf(WORKERS_PER_WORKFLOW);
    crews.set(workflow, crew);
    const giveUpAt = services.clock.now() + GIVE_UP_AFTER_MS;
    let faults = 0;

    async function deliver(): Promise<Delivery> {
      sentAgain.delete(runId);
      if (stopping.aborted) return { kind: "done" };
      try {
        return await withDeadline(services, stopping, (deadline) => workRun(services, runId, deadline));
      } catch (error) {
        services.log({ event: "work_failed", workflow, runId, code: toAppError(error).code });
        if (services.clock.now() > giveUpAt) return { kind: "done" };
        return { kind: "later", delayMs: Math.min(FIRST_REDELIVERY_MS * 2 ** faults++, LONGEST_REDELIVERY_MS) };
      }
    }

    for (;;) {
      const delivery = await crew(deliver);
      // An id that was sent while its run was ending may be for a run that has been queued afresh.
      if (delivery.kind === "done" && !sentAgain.has(runId)) break;
      if (delivery.kind === "later") await services.clock.sleep(delivery.delayMs, stopping).catch(() => {});
    }
    deliveries.delete(runId);
  }

  return {
    async send(workflow, runId) {
      if (deliveries.has(runId)) sentAgain.add(runId);
      else deliveries.set(runId, deliverUntilDone(workflow, runId));
    },
    async drained() {
      while (deliveries.size > 0) await Promise.all(deliveries.values());
    },
  };
}

type Crew = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** Runs at most `size` pieces of work at once, in the order they came. */
function crewOf(size: number): Crew {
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
