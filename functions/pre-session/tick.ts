import { isTransient, toAppError } from "../../shared/base/errors.ts";
import { queueDueBriefs } from "../../shared/runs/submit/schedule.ts";
import { log } from "../common/log.ts";
import type { RunTick } from "../common/queue.ts";

export const runTick: RunTick = async ({ services, queue }, { signal }) => {
  try {
    const { failures } = await queueDueBriefs(services, queue, signal);
    return !failures.some(({ error }) => isTransient(error.code));
  } catch (error) {
    const { code } = toAppError(error);
    log({ event: "brief_failed", code });
    return !isTransient(code);
  }
};
