import { traceEvent } from "../../../shared/trace/events.ts";
import { NOW, runId } from "./stores/events.ts";

export const span = { durationMs: 10, spanId: "0".repeat(16), parentSpanId: null };
const noTokens = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 };

export const started = (hash = "a") => ({
  event: "run_started",
  trigger: "cli",
  transcriptChars: 1,
  promptHash: hash.repeat(16),
});
export const call = (tokens) => ({
  event: "model_call",
  ...span,
  ...noTokens,
  ...tokens,
  turn: 1,
  ok: true,
  stopReason: "end_turn",
});
export const lookup = (sought, outcome, facts = {}) => ({
  event: "notion_retrieval",
  ...span,
  sought,
  outcome,
  ...facts,
});
export const checked = (claims, flagged) => ({
  event: "evidence_check",
  claims,
  flagged,
  quoteFound: claims,
  repairs: 0,
});
export const completed = (after = 0, turns = 1) => ({ event: "run_completed", ...span, ...noTokens, turns, after });
export const failed = (reason, willRetry, stage = "model") => ({
  ...completed(),
  event: "run_failed",
  reason,
  stage,
  willRetry,
});
export const approved = (editedShare) => ({ event: "draft_approved", ...span, editedShare, after: 999_999 });

let runs = 0;
/** Each `run_started` begins an attempt. */
export function run(steps, fields = {}) {
  const common = { v: 1, runId: runId(++runs), workflow: "post-session", profile: "example", model: "offline" };
  let attempt = 0;
  return steps.map(({ after = 0, ...step }, seq) => {
    if (step.event === "run_started") attempt++;
    return traceEvent.parse({ ...common, ...fields, seq, ...step, attempt, at: new Date(NOW + after).toISOString() });
  });
}
