import { MINUTE } from "../../shared/base/clock.ts";
import { type Deadline, startDeadline } from "../../shared/runs/deadline.ts";
import type { Services } from "../../shared/runs/services.ts";

const WORK_BUDGET_MS = 10 * MINUTE;

/** Gives `work` a deadline that ends early if the server stops. Its timer and listener go as soon as the work is done. */
export async function withDeadline<Result>(
  services: Services,
  stopping: AbortSignal,
  work: (deadline: Deadline) => Promise<Result>,
): Promise<Result> {
  const ending = new AbortController();
  const end = (): void => ending.abort(stopping.reason);
  if (stopping.aborted) end();
  stopping.addEventListener("abort", end);
  try {
    return await work(startDeadline(services, WORK_BUDGET_MS, ending.signal));
  } finally {
    stopping.removeEventListener("abort", end);
    end();
  }
}
