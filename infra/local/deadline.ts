import { MINUTE } from "../../shared/base/clock.ts";
import { budgetFor, type Deadline, startDeadline } from "../../shared/runs/deadline.ts";
import type { Services } from "../../shared/runs/services.ts";

const WORK_DEADLINE_MS = 10 * MINUTE;

/** Gives `work` a deadline that ends early if the server stops. Its timer and listener are removed afterwards. */
export async function withDeadline<Result>(
  services: Services,
  stopping: AbortSignal,
  work: (deadline: Deadline) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const abort = (): void => controller.abort(stopping.reason);
  if (stopping.aborted) abort();
  stopping.addEventListener("abort", abort);
  try {
    return await work(startDeadline(services, budgetFor(services.modelId, WORK_DEADLINE_MS), controller.signal));
  } finally {
    stopping.removeEventListener("abort", abort);
    abort();
  }
}
