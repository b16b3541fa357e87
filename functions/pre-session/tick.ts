import { isPassingFault, toDeskError } from "../../shared/base/errors.ts";
import { queueDueBriefs } from "../../shared/runs/submit/schedule.ts";
import { log } from "../common/log.ts";
import type { RunTick } from "../common/queue.ts";

export const runTick: RunTick = async ({ desk, queue }, { signal }) => {
  try {
    const { failures } = await queueDueBriefs(desk, queue, signal);
    return !failures.some(({ error }) => isPassingFault(error.code));
  } catch (error) {
    const { code } = toDeskError(error);
    log({ event: "brief_failed", code });
    return !isPassingFault(code);
  }
};
