import type { WorkflowName } from "../../shared/base/names.ts";
import type { Correction } from "./corrections.ts";
import type { PlaceName } from "./places.ts";
import { simulateCorrection, simulateOne } from "./simulate.ts";

export const PLAIN_STORIES = [
  ["pre-session", "by hand"],
  ["post-session", "at once"],
  ["post-session", "by hand"],
  ["new-student", "at once"],
  ["new-student", "by hand"],
] as const;

/** Plays one story once for each of its steps, from the request to the last trace event, with a kill after that step. */
export async function killAfterEachStep(place: PlaceName, workflow: WorkflowName, approval: "at once" | "by hand") {
  const play = (step?: number) => simulateOne(place, workflow, approval, step);
  const isDone = ({ runs }) => runs.some((run) => (workflow === "pre-session" ? run.output : run.approvedAt));
  return sweep(play, { from: 0, to: (await play()).steps }, isDone);
}

/** The same for the steps of one correction. */
export async function killDuringCorrection(place: PlaceName, correction: Correction) {
  const play = (step?: number) => simulateCorrection(place, correction, step);
  return sweep(play, (await play()).corrections[0].steps, ({ fired }) => fired[`correction: ${correction}`] === 1);
}

async function sweep(play, { from, to }, isDone) {
  const broken: string[] = [];
  for (let step = from + 1; step <= to; step++) {
    const outcome = await play(step);
    const faults = [
      ...outcome.broken.map(({ detail }) => detail),
      ...(isDone(outcome) ? [] : ["The work was never finished."]),
      ...(outcome.fired["process killed"] === 1 ? [] : ["No process was killed."]),
    ];
    broken.push(...faults.map((fault) => `Step ${step}, ${Object.keys(outcome.killedAfter)}: ${fault}`));
  }
  return { steps: to - from, broken };
}
