import { toAppError } from "../../shared/base/errors.ts";
import type { RunQueue, Services } from "../../shared/runs/services.ts";
import { SWEEP_EVERY_MS, sweepRuns } from "../../shared/runs/sweep.ts";

/** Sweeps until `stopping`. A sweep that fails is made up for by the next. */
export async function keepSweeping(services: Services, queue: RunQueue, stopping: AbortSignal): Promise<void> {
  const logFailure = (error: unknown): void => services.log({ event: "sweep", code: toAppError(error).code });
  for (;;) {
    await services.clock.sleep(SWEEP_EVERY_MS, stopping).catch(() => {});
    if (stopping.aborted) return;
    await sweepRuns(services, queue).catch(logFailure);
  }
}
