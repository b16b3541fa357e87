import { MINUTE } from "../../shared/base/clock.ts";
import { type Shift, startShift } from "../../shared/runs/lease.ts";
import type { Desk } from "../../shared/runs/services.ts";

const SHIFT_MS = 10 * MINUTE;

/** Gives `work` a shift that ends early if the server stops. Its timer and listener go as soon as the work is done. */
export async function withShift<Result>(
  desk: Desk,
  stopping: AbortSignal,
  work: (shift: Shift) => Promise<Result>,
): Promise<Result> {
  const ending = new AbortController();
  const end = (): void => ending.abort(stopping.reason);
  if (stopping.aborted) end();
  stopping.addEventListener("abort", end);
  try {
    return await work(startShift(desk, SHIFT_MS, ending.signal));
  } finally {
    stopping.removeEventListener("abort", end);
    end();
  }
}
