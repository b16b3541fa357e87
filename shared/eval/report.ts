import * as z from "zod";
import { parseJsonFile, readTextFile } from "../base/data-file.ts";
import { AppError } from "../base/errors.ts";
import { WORKFLOWS } from "../base/names.ts";
import { sum } from "../trace/aggregate.ts";
import { CASE_SETS, type CaseSet } from "./cases.ts";
import { judgeScores } from "./judge.ts";
import { CRITERION_NAMES, type Criterion, METRIC_NAMES, type Metric, type Tally, tally } from "./metrics.ts";

/** Input tokens include those read from the cache and written to it. */
const modelUsage = z.object({ calls: z.number(), inputTokens: z.number(), outputTokens: z.number() });
export type ModelUsage = z.output<typeof modelUsage>;

const caseResult = z.object({
  id: z.string(),
  set: z.enum(CASE_SETS),
  hash: z.string(),
  workflow: z.enum(WORKFLOWS),
  about: z.string(),
  outcomes: z.array(z.object({ metric: z.enum(METRIC_NAMES), subject: z.string(), fault: z.string().optional() })),
  spend: modelUsage,
  /** Absent when the run failed. */
  draft: z.string().optional(),
  /** Absent when no judge was asked. */
  judge: z.object({ spend: modelUsage, verdict: judgeScores.optional(), error: z.string().optional() }).optional(),
});
export type CaseResult = z.output<typeof caseResult>;

const evaluation = z.object({
  version: z.literal(1, "this version of mentor-desk cannot read this report; make a new baseline"),
  createdAt: z.string(),
  model: z.string(),
  promptHash: z.string(),
  cases: z.array(caseResult),
});
/** What was measured. Everything else in a report is worked out from this. */
export type Evaluation = z.output<typeof evaluation>;

export type Totals = {
  set: CaseSet;
  cases: number;
  metrics: Record<Metric, Tally>;
  spend: ModelUsage;
  /** The means are from 1 to 5, and null when nothing was judged. */
  judge: { cases: number; means: Record<Criterion, number> | null; spend: ModelUsage };
};

/** Totals for each set separately, because only the held-out set predicts how a change will do on new sessions. */
export function totalsOf(results: readonly CaseResult[]): Totals[] {
  return CASE_SETS.flatMap((set) => {
    const cases = results.filter((result) => result.set === set);
    if (cases.length === 0) return [];
    const outcomes = cases.flatMap((result) => result.outcomes);
    const judged = cases.flatMap(({ judge }) => judge?.verdict ?? []);
    const mean = (name: Criterion): number => sum(judged, (scores) => scores[name].score) / judged.length;
    return {
      set,
      cases: cases.length,
      metrics: keyed(METRIC_NAMES, (metric) => tally(outcomes, metric)),
      spend: totalUsage(cases.map((result) => result.spend)),
      judge: {
        cases: judged.length,
        means: judged.length > 0 ? keyed(CRITERION_NAMES, mean) : null,
        spend: totalUsage(cases.flatMap(({ judge }) => judge?.spend ?? [])),
      },
    };
  });
}

const keyed = <Key extends string, Value>(keys: readonly Key[], valueFor: (key: Key) => Value): Record<Key, Value> =>
  Object.fromEntries(keys.map((key) => [key, valueFor(key)])) as Record<Key, Value>;

const totalUsage = (usages: ModelUsage[]): ModelUsage =>
  keyed(["calls", "inputTokens", "outputTokens"], (key) => sum(usages, (usage) => usage[key]));

/** The HTML page carries its own data, so that either file can be a baseline. */
export const DATA_TAG = '<script type="application/json" id="evaluation">';

export function readBaseline(path: string): Evaluation {
  const text = readTextFile(path);
  const json = text.trimStart().startsWith("<") ? text.split(DATA_TAG)[1]?.split("</script>")[0] : text;
  if (!json?.includes('"promptHash"')) {
    throw new AppError(
      "invalid_data_file",
      `${path} is not an evaluation report. Give a report.json or report.html that mentor eval wrote.`,
    );
  }
  return parseJsonFile(path, json, evaluation);
}
