import type { Context } from "aws-lambda";
import { systemClock } from "../../shared/base/clock.ts";
import { LEASE_MARGIN_MS, type Shift, startShift } from "../../shared/runs/lease.ts";

export type Deadline = Pick<Context, "getRemainingTimeInMillis">;

/**
 * Outside calls stop early enough to record the outcome and flush the trace. The time kept back is less than a
 * lease's margin, so the order is always: abort, the Lambda's deadline, the end of the lease.
 */
export function shiftWithin(deadline: Deadline): Shift {
  const remaining = deadline.getRemainingTimeInMillis();
  return startShift({ clock: systemClock }, remaining - Math.min((LEASE_MARGIN_MS * 2) / 3, remaining / 2));
}
