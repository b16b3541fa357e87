import { describe, expect, it } from "vitest";
import { percentile } from "../../../shared/trace/aggregate.ts";
import { SEQS_PER_APPROVAL, segmentsOf } from "../../../shared/trace/segments.ts";
import { tracedRuns } from "../../../shared/trace/traced-run.ts";
import { approved, call, checked, completed, failed, lookup, run, span, started } from "./build-run.ts";
import { NOW } from "./stores/events.ts";

const request = (httpStatus) => ({
  event: "notion_request",
  ...span,
  operation: "list_children",
  httpStatus,
  ok: httpStatus === 200,
});
const failedTool = (calledBy) => ({ event: "tool_execution", ...span, tool: "get_path_context", calledBy, ok: false });
const refusal = { ...call(), ok: false, stopReason: "refusal" };

it("takes a retried run's time and tokens from all attempts, and its checks from the last", () => {
  const firstAttempt = [started("a"), call({ inputTokens: 100 }), checked(9, 9), failed("storage_unavailable", true)];
  const [retried] = tracedRuns(
    run([...firstAttempt, started("b"), call({ inputTokens: 20 }), checked(4, 1), completed(60_000)]),
    NOW,
  );
  expect(retried).toMatchObject({
    outcome: "completed",
    durationMs: 60_000,
    tokens: { inputTokens: 120 },
    checks: { claims: 4, flagged: 1 },
    promptHash: "b".repeat(16),
  });
  expect(tracedRuns(run([...firstAttempt, started()]), NOW)[0]).toMatchObject({
    outcome: "unfinished",
    checks: undefined,
  });
});

it("splits a run into its attempts and each try at approval", () => {
  const events = run([
    started(),
    started(),
    completed(),
    { ...request(503), seq: SEQS_PER_APPROVAL },
    { ...request(200), seq: 2 * SEQS_PER_APPROVAL },
    { ...approved(0), seq: 2 * SEQS_PER_APPROVAL + 1 },
  ]);
  expect(segmentsOf(events).map(({ kind, attempt, ended, events }) => [kind, attempt, ended, events.length])).toEqual([
    ["attempt", 1, false, 1],
    ["attempt", 2, true, 2],
    ["approval", 2, false, 1],
    ["approval", 2, true, 2],
  ]);
});

it("takes a percentile by nearest rank", () => {
  expect([50, 51, 100].map((percent) => percentile([40, 100, 9, 20], percent))).toEqual([20, 40, 100]);
});

describe("where a failure began", () => {
  const found = lookup("student", "found");

  it.each([
    ["student_ambiguous", "resolve", [request(200), lookup("student", "ambiguous")], 1],
    ["roster_incomplete", "resolve", [lookup("student", "incomplete")], 0],
    ["student_exists", "resolve", [found], 0],
    [
      "student_not_found",
      "tools",
      [found, lookup("notes", "not_found"), lookup("context", "not_found"), lookup("guide", "not_found")],
      2,
    ],
    ["notion_unavailable", "tools", [request(429), request(200), request(503), lookup("notes", "error")], 2],
    ["notion_rejected", "tools", [request(200), lookup("notes", "error"), failedTool("code")], 1],
    [
      "storage_unavailable",
      "tools",
      [lookup("context", "error"), lookup("guide", "error"), lookup("notes", "incomplete")],
      0,
    ],
    ["internal", "tools", [lookup("notes", "incomplete"), failedTool("code")], 1],
    ["model_refused", "model", [call(), failedTool("model"), refusal], 2],
    ["invalid_answer", "check", [call(), call()], 1],
    ["turn_limit", "model", [call(), failedTool("model"), call()], 2],
  ])("for %s in stage %s is the step that caused it", (reason, stage, steps, expected) => {
    const [, ...events] = run([started(), ...steps, failed(reason, false, stage)]);
    expect(segmentsOf(events)[0].origin).toBe(events[expected]);
  });

  it.each([
    ["transcript_mismatch", "resolve", [request(429), request(200), found]],
    ["timeout", "tools", [lookup("notes", "incomplete"), call(), failedTool("model")]],
    ["internal", "check", [call()]],
    ["storage_full", "store", [lookup("guide", "error"), call(), refusal]],
  ])("for %s in stage %s is no step that the run got past", (reason, stage, steps) => {
    const [segment] = segmentsOf(run([started(), ...steps, failed(reason, false, stage)]));
    expect(segment).toMatchObject({ failure: { reason }, origin: undefined });
  });
});
