import { SECOND } from "../base/clock.ts";
import { hasWorkLeft, type RunRecord } from "./record.ts";
import { getRun } from "./run-store.ts";
import type { Desk } from "./services.ts";

/** The run once it has ended, or as it stands after `ms`. */
export async function waitForRun(desk: Desk, id: string, ms: number, signal?: AbortSignal): Promise<RunRecord> {
  const until = desk.clock.now() + ms;
  for (let pause = 20; ; pause = Math.min(pause * 1.5, SECOND)) {
    const run = await getRun(desk, id);
    const left = until - desk.clock.now();
    if (left <= 0 || signal?.aborted || !hasWorkLeft(run)) return run;
    await desk.clock.sleep(Math.ceil(Math.min(pause, left)));
  }
}
