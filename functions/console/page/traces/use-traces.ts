import { type TracedRun, tracedRuns } from "../../../../shared/trace/traced-run.ts";
import { getTraces, type TraceList } from "../client/api.ts";
import { type Loaded, useLoad } from "../client/hooks.ts";

const POLL_MS = 3000;

/** By the server's clock, so that the page and the command agree on which runs have expired. */
export const runsIn = (list?: TraceList): TracedRun[] => (list ? tracedRuns(list.items, Date.parse(list.now)) : []);

export const isUnderWay = ({ outcome }: TracedRun): boolean => outcome === "unfinished" || outcome === "retrying";

export const pollWhileUnfinished = (runs: readonly (TracedRun | undefined)[]): number | undefined =>
  runs.some((run) => !run || isUnderWay(run)) ? POLL_MS : undefined;

/** Loads again until each run has ended. A missing trace is waited for too: in AWS, events arrive through a queue. */
export const useTraces = (runIds: readonly string[]): Loaded<(TracedRun | undefined)[]> =>
  useLoad(
    (signal) => Promise.all(runIds.map(async (run) => runsIn(await getTraces({ run }, signal))[0])),
    pollWhileUnfinished,
  );
