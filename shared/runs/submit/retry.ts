import type { RunRecord } from "../record.ts";
import { changeRun, getRun } from "../run-store.ts";
import type { RunQueue, Services } from "../services.ts";
import { isOverdue } from "../state.ts";

/**
 * Ends a run's wait for its next attempt. It takes no lease and breaks none: a worker still begins the attempt, so a
 * run that is being worked, or has ended, is left alone.
 */
export async function endWait(services: Services, id: string): Promise<RunRecord> {
  // Throws for an id that is malformed or gone.
  await getRun(services, id);
  await changeRun(services, id, (run) =>
    run.status === "queued" && run.retryAt !== undefined && !isOverdue(run, services.clock.now())
      ? { ...run, retryAt: undefined }
      : undefined,
  );
  return getRun(services, id);
}

/** SQS cannot bring a hidden message forward without its receipt, so this sends another. Workers expect duplicates. */
export async function retryNow(services: Services, queue: RunQueue, id: string): Promise<RunRecord> {
  const run = await endWait(services, id);
  if (run.status === "queued") await queue.send(run.workflow, run.id);
  return run;
}
