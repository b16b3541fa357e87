import { SECOND } from "../base/clock.ts";
import type { RunRecord } from "./record.ts";
import { getRun } from "./run-store.ts";
import type { Services } from "./services.ts";
import { hasWorkLeft } from "./state.ts";

/** Returns the run when it has ended, or after `ms` if it has not. */
export async function waitForRun(services: Services, id: string, ms: number, signal?: AbortSignal): Promise<RunRecord> {
  const until = services.clock.now() + ms;
  for (let pause = 20; ; pause = Math.min(pause * 1.5, SECOND)) {
    const run = await getRun(services, id);
    const left = until - services.clock.now();
    if (left <= 0 || signal?.aborted || !hasWorkLeft(run)) return run;
    await services.clock.sleep(Math.ceil(Math.min(pause, left)));
  }
}
