import { isTransient, toAppError } from "../../shared/base/errors.ts";
import { isWorthRepeating, queueDueBriefs } from "../../shared/runs/submit/schedule.ts";
import { log } from "../common/log.ts";
import type { RunTick } from "../common/queue.ts";

export const runTick: RunTick = async ({ services, queue }, { signal }) => {
  try {
    return !isWorthRepeating(await queueDueBriefs(services, queue, signal));
  } catch (error) {
    const { code } = toAppError(error);
    log({ event: "brief_failed", code });
    return !isTransient(code);
  }
};
