import { expect, it } from "vitest";
import { readSince } from "../../../shared/trace/since.ts";
import { traceStats } from "../../../shared/trace/stats.ts";
import { tracedRuns } from "../../../shared/trace/traced-run.ts";
import { addsStudent } from "../../../shared/workflows/index.ts";
import { approved, call, checked, completed, failed, lookup, run, span, started } from "./build-run.ts";
import { NOW } from "./stores/events.ts";

const statsOf = (...traces) => traceStats(tracedRuns(traces.flat(), NOW), addsStudent);

it("counts each run once, by its final outcome", () => {
  const stats = statsOf(
    run([started(), failed("timeout", true), started(), completed()]),
    run([started(), completed(), approved(0)]),
    run([started(), completed()]),
    run([started(), failed("timeout", true), started(), failed("spend_limit", false)]),
    run([started(), failed("timeout", true)]),
    run([started()]),
  );
  expect(stats).toMatchObject({ runs: 6, completed: 3, failed: 1, unfinished: 2, retried: 2, successRate: 0.75 });
  expect(stats.failures).toEqual([{ reason: "spend_limit", runs: 1 }]);
});

it("counts an expired run as failed, and a deleted one as neither failed nor unfinished", () => {
  const events = [
    run([started(), completed(), { event: "approval_failed", ...span, reason: "notion_unavailable" }]),
    run([started(), failed("model_unavailable", true)]),
    run([started()]),
    run([started(), failed("timeout", true), { event: "run_deleted" }]),
  ].flat();
  const hoursLater = (hours) => traceStats(tracedRuns(events, NOW + hours * 3_600_000), addsStudent);
  expect(hoursLater(6.4)).toMatchObject({ failed: 0, unfinished: 2, deleted: 1, successRate: 1 });
  expect(hoursLater(6.6)).toMatchObject({
    unfinished: 0,
    deleted: 1,
    successRate: 1 / 3,
    failures: [
      { reason: "model_unavailable", runs: 1 },
      { reason: "timeout", runs: 1 },
    ],
    failedApprovals: [{ reason: "notion_unavailable", runs: 1 }],
  });
});

it("does not call a run expired while its last attempt may still be running", () => {
  const events = run([started(), failed("timeout", true), { ...started(), after: 6 * 3_600_000 }]);
  expect([7, 9.1].map((hours) => tracedRuns(events, NOW + hours * 3_600_000)[0].outcome)).toEqual([
    "unfinished",
    "expired",
  ]);
});

it("takes medians over completed runs, with cached tokens and those of failed attempts", () => {
  const { medians } = statsOf(
    run([started(), call({ inputTokens: 1 }), checked(5, 0), completed(100)]),
    run([
      started(),
      call({ inputTokens: 20 }),
      started(),
      call({ cacheReadTokens: 5 }),
      checked(5, 2),
      completed(41_000),
    ]),
    run([started(), call({ outputTokens: 90 }), checked(5, 3), completed(50_000)]),
    run([started(), failed("spend_limit", false)]),
  );
  expect(medians).toEqual({ durationMs: 41_000, tokens: 25, flags: 2 });
});

it("has no rates without runs", () => {
  expect(statsOf()).toMatchObject({ runs: 0, successRate: null, latencyMs: [], byPrompt: [] });
});

it("takes percentiles of the time to a draft, not to its approval", () => {
  const traces = Array.from({ length: 100 }, (_, n) => run([started(), completed(1000 - n * 10), approved(0)]));
  expect(statsOf(...traces).latencyMs[0]).toEqual({
    of: "all runs",
    count: 100,
    p50: 500,
    p90: 900,
    p99: 990,
    max: 1000,
  });
});

it("prices the tokens of every attempt, and names a model that it cannot price", () => {
  const tokens = { inputTokens: 1e6, outputTokens: 1e5, cacheReadTokens: 1e6, cacheWriteTokens: 1e6 };
  const stats = statsOf(
    run([started(), call(tokens), started(), call(tokens), completed()], { model: "claude-opus-5-5" }),
    run([started(), call(tokens), completed()], { model: "claude-sonnet-5-5" }),
    run([started(), call(tokens), completed()], { model: "other" }),
  );
  expect(stats.estimatedCostUsd).toBeCloseTo(2 * (4 + 2 + 0.2 + 5) + (2 + 1 + 0.2 + 2.5));
  expect(stats).toMatchObject({ tokens: { inputTokens: 4e6, outputTokens: 4e5 }, unpricedModels: ["other"] });
  expect(stats.byModel[2].costUsd).toBeNull();
});

it("tells missing context from an error, a new student and a request for older notes", () => {
  const { missingContext } = statsOf(
    run([started(), lookup("context", "found", { hasPath: false }), lookup("notes", "not_found")]),
    run([
      started(),
      lookup("context", "found", { hasPath: true }),
      lookup("notes", "found"),
      lookup("notes", "not_found"),
    ]),
    run([started(), lookup("notes", "error")]),
    run([started(), lookup("notes", "not_found")], { workflow: "new-student" }),
  );
  expect(missingContext).toContainEqual({ what: "notes", sought: 3, missing: 1, errors: 1, rate: 0.5 });
  expect(missingContext).toContainEqual({ what: "path", sought: 2, missing: 1, errors: 0, rate: 0.5 });
});

it("gives the flag rate and the edited share by prompt hash and model", () => {
  const { byPrompt } = statsOf(
    run([started("a"), checked(10, 3), completed(), approved(0.5)]),
    run([started("a"), checked(30, 1), completed(), approved(0.25)]),
    run([started("a"), checked(0, 0), completed(0, 0), approved(0)]),
    run([started("a"), failed("timeout", true), started("b"), checked(5, 0), completed()]),
    run([started("a"), checked(4, 2), completed()], { model: "claude-opus-5-5" }),
  );
  expect(byPrompt).toMatchObject([
    { promptHash: "a".repeat(16), model: "offline", drafts: 2, flagRate: 0.1, approved: 2, editedShare: 0.375 },
    { promptHash: "b".repeat(16), model: "offline", drafts: 1, flagRate: 0, editedShare: null },
    { promptHash: "a".repeat(16), model: "claude-opus-5-5", flagRate: 0.5 },
  ]);
});

it.each([
  ["7d", "2026-02-23T10:00:00.000Z"],
  ["12 hours", "2026-03-01T22:00:00.000Z"],
  ["2026-03-01", "2026-02-28T15:00:00.000Z"],
  ["yesterday", "2026-02-28T15:00:00.000Z"],
  ["2026-03-01T08:00:30.250Z", "2026-03-01T08:00:30.250Z"],
])("reads since %s, in Tokyo, as %s", (typed, instant) => {
  expect(new Date(readSince(typed, { now: NOW, timeZone: "Asia/Tokyo" })).toISOString()).toBe(instant);
});
