import { DAY, HOUR, MINUTE } from "../base/clock.ts";
import type { ErrorBody, Notice } from "../base/errors.ts";
import type { RunRecord } from "./record.ts";

export const RUNS_KEPT_MS = 30 * DAY;
/** Transient errors are retried for this long. */
export const RETRY_WINDOW_MS = 6 * HOUR;
/** The last attempt is due when that window closes, and may start this much later. */
const LAST_ATTEMPT_GRACE_MS = 30 * MINUTE;

/** Work that has killed or frozen its process this many times in a row is given up, so that other runs get through. */
export const MOST_UNENDED = 3;

export const isUnfinished = (run: RunRecord): boolean => run.status === "queued" || run.status === "running";

export const awaitsAutoApproval = (run: RunRecord): boolean =>
  run.status === "completed" && run.approve === true && !run.approvedAt;

/** A worker still has something to do: the draft, or saving it unread. */
export const hasWorkLeft = (run: RunRecord): boolean => isUnfinished(run) || awaitsAutoApproval(run);

/** How many times in a row the work that is left has begun without an outcome. */
export const timesUnended = (run: RunRecord): number => (isUnfinished(run) ? run.unended : run.approval?.unended) ?? 0;

export const isOverdue = (run: RunRecord, now: number): boolean =>
  now > Math.max(run.retryUntil + LAST_ATTEMPT_GRACE_MS, (run.lease ?? run.approval?.lease)?.until ?? 0);

/** Cancels automatic approval. The draft stays, with a warning that says why, for the mentor to approve. */
export const withSaveRefused = ({ output, ...run }: RunRecord, why: Notice): RunRecord => ({
  ...run,
  approve: undefined,
  output: output && { ...output, warnings: [...output.warnings, why] },
});

/** Shows an overdue run as ended, even if no worker is left to store that. */
export function expireIfOverdue(run: RunRecord, now: number): RunRecord {
  if (!isOverdue(run, now)) return run;
  if (awaitsAutoApproval(run)) {
    return withSaveRefused(run, {
      code: "timeout",
      message: "The notes were not saved within six hours. Approve them.",
    });
  }
  if (!isUnfinished(run)) return run;
  const error: ErrorBody = run.error ?? {
    code: "timeout",
    message: "The run did not finish within six hours. Start it again.",
  };
  return { ...run, status: "failed", error, lease: undefined, retryAt: undefined, endedAt: run.retryUntil };
}
