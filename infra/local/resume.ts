import type { RunRecord } from "../../shared/runs/record.ts";
import { allRuns } from "../../shared/runs/run-store.ts";
import type { RunQueue, Services } from "../../shared/runs/services.ts";
import { hasWorkLeft } from "../../shared/runs/state.ts";

/** Queues what earlier processes left, oldest first. A live process keeps its run: that delivery is put off. */
export async function resumeRuns(services: Services, queue: RunQueue): Promise<void> {
  const left: RunRecord[] = [];
  for await (const run of allRuns(services)) {
    if (run.profile === services.profile && hasWorkLeft(run)) left.push(run);
  }
  for (const { workflow, id } of left.reverse()) await queue.send(workflow, id);
}
