import type { RunRecord } from "../../shared/runs/record.ts";
import { allRuns } from "../../shared/runs/run-store.ts";
import type { RunQueue, Services } from "../../shared/runs/services.ts";
import { hasWorkLeft } from "../../shared/runs/state.ts";

/** Queues unfinished runs, oldest first. A run that a live process holds stays with it: its delivery is postponed. */
export async function resumeRuns(services: Services, queue: RunQueue): Promise<void> {
  const unfinished: RunRecord[] = [];
  for await (const run of allRuns(services)) {
    if (run.profile === services.profile && hasWorkLeft(run)) unfinished.push(run);
  }
  for (const { workflow, id } of unfinished.reverse()) await queue.send(workflow, id);
}
