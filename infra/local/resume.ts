import type { RunRecord } from "../../shared/runs/record.ts";
import { allRuns } from "../../shared/runs/run-store.ts";
import type { RunQueue, Services } from "../../shared/runs/services.ts";
import { hasWorkLeft, timesUnended } from "../../shared/runs/state.ts";

/** Queues unfinished runs, oldest first. A run that a live process holds stays with it: its delivery is postponed. */
export async function resumeRuns(services: Services, queue: RunQueue): Promise<void> {
  const unfinished: RunRecord[] = [];
  for await (const run of allRuns(services)) {
    if (run.profile === services.profile && hasWorkLeft(run)) unfinished.push(run);
  }
  // A run that has stopped a server most often goes last, since it may stop this one too.
  unfinished.reverse().sort((a, b) => timesUnended(a) - timesUnended(b));
  for (const { workflow, id } of unfinished) await queue.send(workflow, id);
}
