import { groupBy } from "../base/group-by.ts";
import type { EventOf, TraceEvent } from "./events.ts";
import { eventsNamed } from "./events-named.ts";
import { sumTokens, type Tokens } from "./tokens.ts";

/** A run's summary, worked out from its events. `mentor traces` and the web page both show this. */
export type TracedRun = {
  events: TraceEvent[];
  first: TraceEvent;
  last: TraceEvent;
  lastAttempt: TraceEvent[];
  /** Missing until the student has been resolved. */
  studentId?: string;
  /** `unfinished` means still running or killed: a trace cannot tell which. */
  outcome: "completed" | "failed" | "retrying" | "unfinished";
  /** How the last attempt ended. */
  ending?: EventOf<"run_completed" | "run_failed">;
  /** From the start of the first attempt to the end of the last, including the waits between them. */
  durationMs?: number;
  /** Of the latest attempt that started. */
  promptHash?: string;
  /** Of the last attempt, since only that attempt's draft is kept. */
  checks?: EventOf<"evidence_check">;
  approval?: EventOf<"draft_approved">;
  /** Of every attempt, since each one was paid for. */
  modelCalls: EventOf<"model_call">[];
  /** The total over `modelCalls`. */
  tokens: Tokens;
};

/** Takes whole traces with each run's events in order, as a store returns them. */
export const tracedRuns = (events: readonly TraceEvent[]): TracedRun[] =>
  [...groupBy(events, ({ runId }) => runId).values()].map(summarise);

function summarise(events: [TraceEvent, ...TraceEvent[]]): TracedRun {
  const [first] = events;
  const last = events.at(-1) ?? first;
  const lastAttempt = events.filter(({ attempt }) => attempt === last.attempt);
  const ending = eventsNamed(lastAttempt, "run_completed", "run_failed").at(-1);
  const modelCalls = eventsNamed(events, "model_call");
  return {
    events,
    first,
    last,
    lastAttempt,
    studentId: events.findLast(({ studentId }) => studentId)?.studentId,
    outcome: outcomeOf(ending),
    ending,
    durationMs: ending && Math.max(0, Date.parse(ending.at) - Date.parse(first.at)),
    promptHash: eventsNamed(events, "run_started").at(-1)?.promptHash,
    checks: eventsNamed(lastAttempt, "evidence_check").at(-1),
    approval: eventsNamed(events, "draft_approved").at(-1),
    modelCalls,
    tokens: sumTokens(modelCalls),
  };
}

function outcomeOf(ending: TracedRun["ending"]): TracedRun["outcome"] {
  if (!ending) return "unfinished";
  if (ending.event === "run_completed") return "completed";
  return ending.willRetry ? "retrying" : "failed";
}
