import { DAY, HOUR, MINUTE } from "../base/clock.ts";
import type { When } from "../base/dates.ts";
import type { ErrorBody, Notice } from "../base/errors.ts";
import type { Attendance, Guard, Profile, Trigger, WorkflowName } from "../base/names.ts";
import type { Draft } from "../drafting/render/draft-schema.ts";
import type { Transcript } from "../transcript/types.ts";
import type { Lease } from "./lease.ts";

export const RUNS_KEPT_MS = 30 * DAY;
/** Transient errors are retried for this long. */
export const RETRY_WINDOW_MS = 6 * HOUR;
/** The last attempt is due when that window closes, and may start this much later. */
const LAST_ATTEMPT_GRACE_MS = 30 * MINUTE;

export const RUN_STATUSES = ["queued", "running", "completed", "failed"] as const;

/** A request with its date read and its transcript stored apart. */
export type RunParams = {
  workflow: WorkflowName;
  /** As it was asked for, until the student is resolved. Then it is pinned, for retries and approval. */
  student: { name: string; id?: string; recordId?: string };
  when: When;
  askedAt?: string;
  attendance?: Attendance;
  instructions?: string;
  learningPath?: string;
  allow: Guard[];
  /** Save the notes as soon as they are drafted. Cleared when that has been tried. */
  approve?: boolean;
};

export type Approval = {
  tries: number;
  lease?: Lease;
  /** Frozen before the first write, so that a resumed save finishes the same text. */
  notes?: string;
  warnings?: Notice[];
};

/** A stored format: see `readVersioned` before changing it. Times are milliseconds since the epoch. */
export type RunRecord = RunParams & {
  v: 1;
  id: string;
  status: (typeof RUN_STATUSES)[number];
  trigger: Trigger;
  profile: Profile;
  model: string;
  fingerprint?: string;
  transcriptChars: number;
  createdAt: number;
  retryUntil: number;
  attempt: number;
  lease?: Lease;
  retryAt?: number;
  /** Why the run failed or, while it is queued, why its last attempt did. */
  error?: ErrorBody;
  endedAt?: number;
  output?: Draft;
  approval?: Approval;
  approvedAt?: number;
};

/**
 * Takes the place of a deleted run or input, so that no late delivery, slow request or repeated tick brings it back.
 * Deleting a run does not stop a save that is under way, so that save's lease is kept for others to wait on.
 */
export type Tombstone = { v: 1; deleted: true; approval?: Omit<Approval, "notes"> };

export type RunInput = { v: 1; transcript: Transcript };

export const isUnfinished = (run: RunRecord): boolean => run.status === "queued" || run.status === "running";

export const awaitsApproval = (run: RunRecord): boolean =>
  run.status === "completed" && run.approve === true && !run.approvedAt;

/** A worker still has something to do: the draft, or saving it unread. */
export const hasWorkLeft = (run: RunRecord): boolean => isUnfinished(run) || awaitsApproval(run);

export const isOverdue = (run: RunRecord, now: number): boolean =>
  now > Math.max(run.retryUntil + LAST_ATTEMPT_GRACE_MS, (run.lease ?? run.approval?.lease)?.until ?? 0);

/** The draft stands and says why it was not saved, which is left to the mentor. */
export const leftUnsaved = ({ output, ...run }: RunRecord, why: Notice): RunRecord => ({
  ...run,
  approve: undefined,
  output: output && { ...output, warnings: [...output.warnings, why] },
});

/** An overdue run reads as ended whether or not a worker is left to say so. */
export function asOf(run: RunRecord, now: number): RunRecord {
  if (!isOverdue(run, now)) return run;
  if (awaitsApproval(run)) {
    return leftUnsaved(run, { code: "timeout", message: "The notes were not saved within six hours. Approve them." });
  }
  if (!isUnfinished(run)) return run;
  const error: ErrorBody = run.error ?? {
    code: "timeout",
    message: "The run did not finish within six hours. Start it again.",
  };
  return { ...run, status: "failed", error, lease: undefined, retryAt: undefined, endedAt: run.retryUntil };
}
