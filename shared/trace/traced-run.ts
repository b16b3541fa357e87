import type { ErrorCode } from "../base/errors.ts";
import { groupBy } from "../base/group-by.ts";
import { sum } from "./aggregate.ts";
import type { EventOf, TraceEvent } from "./events.ts";
import { eventsNamed } from "./events-named.ts";
import { estimateCost } from "./prices.ts";
import { sumTokens, type Tokens } from "./tokens.ts";

const HOUR = 3_600_000;
/** A run fails this long after its request, whether or not a worker is left to trace that: see runs/state.ts. */
const EXPIRES_AFTER_MS = 6.5 * HOUR;
/** Longer than any attempt may take, even with a local model. */
const LONGEST_ATTEMPT_MS = 3 * HOUR;

/** A run's summary, worked out from its events. `mentor traces` and the web page both show this. */
export type TracedRun = {
  events: TraceEvent[];
  first: TraceEvent;
  last: TraceEvent;
  lastAttempt: TraceEvent[];
  /** Those that started. A worker that finds a run overdue numbers its ending as one more. */
  attempts: number;
  /** Missing until the student has been resolved. */
  studentId?: string;
  /** `unfinished` means still running or killed: a trace cannot tell which until the run has `expired`. */
  outcome: "completed" | "failed" | "expired" | "deleted" | "retrying" | "unfinished";
  /** Why it failed, expired or is being retried. */
  reason?: ErrorCode;
  /** How the last attempt ended. */
  ending?: EventOf<"run_completed" | "run_failed">;
  /** From the request to the end of the last attempt, including the queue and the waits between attempts. */
  durationMs?: number;
  /** Of the latest attempt that started. */
  promptHash?: string;
  /** Missing in traces from before this was recorded. */
  hasInstructions?: boolean;
  /** Of the last attempt, since only that attempt's draft is kept. */
  checks?: EventOf<"evidence_check">;
  approval?: EventOf<"draft_approved">;
  /** The latest failed save, until one succeeds. */
  approvalFailure?: EventOf<"approval_failed">;
  /** Of every attempt, since each one was paid for. */
  modelCalls: EventOf<"model_call">[];
  /** The total over `modelCalls`. */
  tokens: Tokens;
  /** In dollars. Undefined if a model has no known price. */
  costUsd?: number;
};

/** Takes whole traces with each run's events in order, as a store returns them. */
export const tracedRuns = (events: readonly TraceEvent[], now: number): TracedRun[] =>
  [...groupBy(events, ({ runId }) => runId).values()].map((run) => summarise(run, now));

function summarise(events: [TraceEvent, ...TraceEvent[]], now: number): TracedRun {
  const [first] = events;
  const last = events.at(-1) ?? first;
  const lastAttempt = events.filter(({ attempt }) => attempt === last.attempt);
  const ending = eventsNamed(lastAttempt, "run_completed", "run_failed").at(-1);
  const modelCalls = eventsNamed(events, "model_call");
  const costs = modelCalls.flatMap((call) => estimateCost(call.model, call) ?? []);
  const starts = eventsNamed(events, "run_started");
  const requestedAt = Date.parse((starts[0] ?? first).at) - (starts[0]?.sinceRequestMs ?? 0);
  const outcome = outcomeOf(lastAttempt, ending, {
    sinceRequestMs: now - requestedAt,
    silentMs: now - Date.parse(last.at),
  });
  const lastReason = eventsNamed(events, "run_failed").at(-1)?.reason;
  const hasFailed = outcome === "failed" || outcome === "expired";
  const approval = eventsNamed(events, "draft_approved").at(-1);
  return {
    events,
    first,
    last,
    lastAttempt,
    attempts: starts.at(-1)?.attempt ?? 0,
    studentId: events.findLast(({ studentId }) => studentId)?.studentId,
    outcome,
    reason: hasFailed || outcome === "retrying" ? (lastReason ?? "timeout") : undefined,
    ending,
    durationMs:
      ending && starts[0] && (outcome === "completed" || outcome === "failed")
        ? Math.max(0, Date.parse(ending.at) - requestedAt)
        : undefined,
    promptHash: starts.at(-1)?.promptHash,
    hasInstructions: starts.at(-1)?.hasInstructions,
    checks: eventsNamed(lastAttempt, "evidence_check").at(-1),
    approval,
    approvalFailure: approval ? undefined : eventsNamed(events, "approval_failed").at(-1),
    modelCalls,
    tokens: sumTokens(modelCalls),
    costUsd: costs.length === modelCalls.length ? sum(costs, (cost) => cost) : undefined,
  };
}

function outcomeOf(
  lastAttempt: readonly TraceEvent[],
  ending: TracedRun["ending"],
  { sinceRequestMs, silentMs }: { sinceRequestMs: number; silentMs: number },
): TracedRun["outcome"] {
  // Only a draft can be approved, so a try at approval stands in for an ending that a killed worker never wrote.
  if (eventsNamed(lastAttempt, "run_completed", "draft_approved", "approval_failed").length > 0) return "completed";
  if (ending?.event === "run_failed" && !ending.willRetry) return "failed";
  if (eventsNamed(lastAttempt, "run_deleted").length > 0) return "deleted";
  if (sinceRequestMs > EXPIRES_AFTER_MS && (ending || silentMs > LONGEST_ATTEMPT_MS)) return "expired";
  return ending ? "retrying" : "unfinished";
}
