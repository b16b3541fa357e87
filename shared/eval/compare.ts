import { AppError } from "../base/errors.ts";
import type { CaseSet, EvalCase } from "./cases.ts";
import { CRITERIA, CRITERION_NAMES, METRIC_NAMES, METRICS, type Metric, type Outcome, tally } from "./metrics.ts";
import { type CaseResult, type Evaluation, type Totals, totalsOf } from "./report.ts";

/** The judge's score for the same draft can vary by a point, so a smaller change is ignored. */
const MIN_JUDGE_CHANGE = 2;

/** A hint or a second call does not make a draft worse, and a disclosure in a report is compared as a leak. */
const COMPARED_METRICS = METRIC_NAMES.filter((metric) => !["hints", "oneCall", "disclosures"].includes(metric));

export type Change = { id: string; set: CaseSet; direction: "worse" | "better"; what: string };

export type Comparison = {
  baseline: Pick<Evaluation, "createdAt" | "model" | "promptHash">;
  compared: number;
  regressed: boolean;
  changes: Change[];
  /** Both totals cover only the compared cases. */
  before: Totals[];
  after: Totals[];
  skipped: { id: string; why: "new" | "edited since the baseline" | "not run" }[];
};

type Identity = Pick<EvalCase, "id" | "hash">;
const isSame = (a: Identity, b: Identity): boolean => a.id === b.id && a.hash === b.hash;

/** With no case in common, a comparison would always pass. */
export function assertComparable(baseline: Evaluation, cases: readonly Identity[]): void {
  if (cases.some((each) => baseline.cases.some((old) => isSame(old, each)))) return;
  throw new AppError(
    "invalid_request",
    "The baseline has none of these cases, or they have all been edited since. Use the same --cases, or make a new baseline.",
  );
}

/** Case by case, so that a gain in one place cannot hide a loss in another. */
export function compare(baseline: Evaluation, current: Evaluation): Comparison {
  const pairs: [before: CaseResult, after: CaseResult][] = [];
  const skipped: Comparison["skipped"] = [];
  for (const after of current.cases) {
    const before = baseline.cases.find(({ id }) => id === after.id);
    if (before && isSame(before, after)) pairs.push([{ ...before, set: after.set }, after]);
    else skipped.push({ id: after.id, why: before ? "edited since the baseline" : "new" });
  }
  for (const { id } of baseline.cases) {
    if (!current.cases.some((each) => each.id === id)) skipped.push({ id, why: "not run" });
  }
  const changes = pairs.flatMap(([before, after]) =>
    [...COMPARED_METRICS.flatMap((metric) => metricChanges(metric, before, after)), ...judgeChanges(before, after)].map(
      (change) => ({ id: after.id, set: after.set, ...change }),
    ),
  );
  const { createdAt, model, promptHash } = baseline;
  return {
    baseline: { createdAt, model, promptHash },
    compared: pairs.length,
    regressed: changes.some(({ direction }) => direction === "worse"),
    changes,
    before: totalsOf(pairs.map(([before]) => before)),
    after: totalsOf(pairs.map(([, after]) => after)),
    skipped,
  };
}

type Difference = Pick<Change, "direction" | "what">;

function metricChanges(metric: Metric, before: CaseResult, after: CaseResult): Difference[] {
  const { title, labelled } = METRICS[metric];
  // A failed run has no draft to compare. Report the failure itself, and any leak in the other run's draft.
  const eitherFailed = before.draft === undefined || after.draft === undefined;
  if (eitherFailed && metric !== "completed" && metric !== "leaks") return [];

  if (!labelled) {
    const [was, is] = [tally(before.outcomes, metric).failed, tally(after.outcomes, metric).failed];
    return was === is ? [] : [{ direction: is > was ? "worse" : "better", what: `${title}: ${was} wrong, now ${is}.` }];
  }

  const earlier = before.outcomes.filter((outcome) => outcome.metric === metric);
  return after.outcomes.flatMap(({ metric: outcomeMetric, subject, fault }): Difference[] => {
    if (outcomeMetric !== metric) return [];
    const old = takeFirst(earlier, subject);
    // A check with no earlier outcome, such as the date of an item that was missed, is no change. A leak always is.
    const passedBefore = old ? old.fault === undefined : metric === "leaks";
    if (fault !== undefined)
      return passedBefore ? [{ direction: "worse", what: `${title}, ${subject}: ${fault}` }] : [];
    return old && !passedBefore ? [{ direction: "better", what: `${title}, ${subject}: now right.` }] : [];
  });
}

/** Two labels can have the same subject, so each earlier outcome is used only once. */
function takeFirst(outcomes: Outcome[], subject: string): Outcome | undefined {
  const at = outcomes.findIndex((outcome) => outcome.subject === subject);
  return at < 0 ? undefined : outcomes.splice(at, 1)[0];
}

function judgeChanges(before: CaseResult, after: CaseResult): Difference[] {
  return CRITERION_NAMES.flatMap((name) => {
    const [was, is] = [before.judge?.verdict?.[name].score, after.judge?.verdict?.[name].score];
    if (!was || !is || Math.abs(is - was) < MIN_JUDGE_CHANGE) return [];
    return { direction: is < was ? "worse" : "better", what: `Judge, ${CRITERIA[name]}: ${was}, now ${is}.` };
  });
}
