import type { Context } from "aws-lambda";
import { systemClock } from "../../shared/base/clock.ts";
import { type Deadline, LEASE_MARGIN_MS, startDeadline } from "../../shared/runs/deadline.ts";

export type LambdaContext = Pick<Context, "getRemainingTimeInMillis">;

/**
 * Aborts outside calls early enough to record the outcome and flush the trace. The time held back is less than a
 * lease's margin, so the order is always: abort, the Lambda's timeout, the end of the lease.
 */
export function deadlineWithin(context: LambdaContext): Deadline {
  const remaining = context.getRemainingTimeInMillis();
  return startDeadline({ clock: systemClock }, remaining - Math.min((LEASE_MARGIN_MS * 2) / 3, remaining / 2));
}
