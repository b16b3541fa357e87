import type { ErrorCode } from "../base/errors.ts";
import { groupBy } from "../base/group-by.ts";
import type { WorkflowName } from "../base/names.ts";
import { percentile, sum } from "./aggregate.ts";
import type { EventOf } from "./events.ts";
import { eventsNamed } from "./events-named.ts";
import { estimateCost } from "./prices.ts";
import type { TraceStats } from "./stats-schema.ts";
import { sumTokens, totalTokens } from "./tokens.ts";
import type { TracedRun } from "./traced-run.ts";

type Latency = TraceStats["latencyMs"][number];
type ModelCost = TraceStats["byModel"][number];
type MissingContext = TraceStats["missingContext"][number];
type PromptQuality = TraceStats["byPrompt"][number];

const ratio = (part: number, whole: number): number | null => (whole === 0 ? null : part / whole);
const median = (values: readonly number[]): number | null => (values.length === 0 ? null : percentile(values, 50));

const countByReason = (reasons: readonly ErrorCode[]): TraceStats["failures"] =>
  [...groupBy(reasons, (reason) => reason)]
    .map(([reason, group]) => ({ reason, runs: group.length }))
    .sort((a, b) => b.runs - a.runs);

/**
 * Each run counts once, by its final outcome. Runs of a workflow that `addsStudent` are left out of `missingContext`,
 * because a new student has no records to find.
 */
export function traceStats(runs: readonly TracedRun[], addsStudent: (workflow: WorkflowName) => boolean): TraceStats {
  const completed = runs.filter(({ outcome }) => outcome === "completed");
  const failures = runs.flatMap(({ outcome, reason }) => (reason && outcome !== "retrying" ? reason : []));
  const deleted = runs.filter(({ outcome }) => outcome === "deleted").length;
  const calls = runs.flatMap(({ modelCalls }) => modelCalls);
  const byModel = [...groupBy(calls, ({ model }) => model)].map(([model, group]): ModelCost => {
    const tokens = sumTokens(group);
    return { model, calls: group.length, ...tokens, costUsd: estimateCost(model, tokens) ?? null };
  });
  return {
    runs: runs.length,
    completed: completed.length,
    failed: failures.length,
    unfinished: runs.length - completed.length - failures.length - deleted,
    deleted,
    retried: runs.filter(({ attempts }) => attempts > 1).length,
    successRate: ratio(completed.length, completed.length + failures.length),
    failures: countByReason(failures),
    failedApprovals: countByReason(runs.flatMap(({ approvalFailure }) => approvalFailure?.reason ?? [])),
    failedRequests: [
      ...groupBy(
        calls.flatMap(({ httpStatus }) => httpStatus ?? []),
        (status) => status,
      ),
    ]
      .map(([httpStatus, group]) => ({ httpStatus, requests: group.length }))
      .sort((a, b) => b.requests - a.requests),
    medians: {
      durationMs: median(completed.flatMap(({ durationMs }) => durationMs ?? [])),
      tokens: median(completed.map(({ tokens }) => totalTokens(tokens))),
      flags: median(completed.map(({ checks }) => checks?.flagged ?? 0)),
    },
    latencyMs: [
      ...latency("all runs", completed),
      ...[...groupBy(completed, ({ first }) => first.workflow)].flatMap(([workflow, group]) =>
        latency(workflow, group),
      ),
      ...latency(
        "model calls",
        calls.filter(({ ok }) => ok),
      ),
    ],
    tokens: sumTokens(calls),
    estimatedCostUsd: sum(byModel, ({ costUsd }) => costUsd ?? 0),
    unpricedModels: byModel.filter(({ costUsd }) => costUsd === null).map(({ model }) => model),
    byModel,
    missingContext: missingContext(runs.filter(({ first }) => !addsStudent(first.workflow))),
    byPrompt: qualityByPrompt(completed),
  };
}

function latency(of: string, timed: readonly { durationMs?: number }[]): Latency[] {
  const times = timed.flatMap(({ durationMs }) => durationMs ?? []);
  if (times.length === 0) return [];
  const at = (percent: number): number => percentile(times, percent);
  return [{ of, count: times.length, p50: at(50), p90: at(90), p99: at(99), max: at(100) }];
}

type Retrieval = EventOf<"notion_retrieval">;

/** Each fact's name, and the field that says whether the student's record had it. */
export const FACT_FIELDS = {
  path: "hasPath",
  "current project": "hasCurrentProject",
  "session length": "hasSessionLength",
  background: "hasBackground",
} as const satisfies Record<string, keyof Retrieval>;

/** Counts only a run's first look-up of each kind: finding no older notes on a later look-up is not a gap. */
function missingContext(runs: readonly TracedRun[]): MissingContext[] {
  const lookups = (sought: Retrieval["sought"]): Retrieval[] =>
    runs.flatMap(
      ({ lastAttempt }) => eventsNamed(lastAttempt, "notion_retrieval").find((each) => each.sought === sought) ?? [],
    );
  const tally = (
    what: string,
    all: Retrieval[],
    wasFound: (lookup: Retrieval) => boolean | undefined,
  ): MissingContext => {
    const answered = all.filter(({ outcome }) => outcome !== "error");
    const missing = answered.filter((lookup) => !wasFound(lookup)).length;
    const errors = all.length - answered.length;
    return { what, sought: all.length, missing, errors, rate: ratio(missing, answered.length) };
  };
  return [
    ...(["student", "context", "notes", "guide"] as const).map((sought) =>
      tally(sought, lookups(sought), ({ outcome }) => outcome === "found"),
    ),
    ...Object.entries(FACT_FIELDS).map(([what, field]) => tally(what, lookups("context"), (lookup) => lookup[field])),
  ];
}

/** A cancelled session's record is made without a model, so it says nothing about the prompts. */
function qualityByPrompt(completed: readonly TracedRun[]): PromptQuality[] {
  const drafts = completed
    .filter(({ ending }) => ending?.turns)
    .map(({ promptHash = "unknown", last, checks, approval }) => ({ promptHash, model: last.model, checks, approval }));
  return [...groupBy(drafts, ({ promptHash, model }) => `${promptHash} ${model}`).values()].map((group) => {
    const [{ promptHash, model }] = group;
    const checks = group.flatMap((draft) => draft.checks ?? []);
    const approvals = group.flatMap((draft) => draft.approval ?? []);
    const claims = sum(checks, (check) => check.claims);
    const flagged = sum(checks, (check) => check.flagged);
    const edited = sum(approvals, (approval) => approval.editedShare);
    return {
      promptHash,
      model,
      drafts: group.length,
      claims,
      flagged,
      flagRate: ratio(flagged, claims),
      approved: approvals.length,
      editedShare: ratio(edited, approvals.length),
    };
  });
}
