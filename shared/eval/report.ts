import * as z from "zod";
import { parseJsonFile, readTextFile } from "../base/data-file.ts";
import { AppError } from "../base/errors.ts";
import { WORKFLOWS } from "../base/names.ts";
import { sum } from "../trace/aggregate.ts";
import { WORKFLOW_BY_NAME } from "../workflows/index.ts";
import type { Bytes } from "./bytes.ts";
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
  /** Summed over the calls that drafted. Absent from older reports. */
  bytes: z.object({ requestBytes: z.number(), answerBytes: z.number() }).optional(),
  /** The estimated cost of drafting. Absent for a model with no listed price, and from older reports. */
  dollars: z.number().optional(),
  /** Absent when the run failed. */
  draft: z.string().optional(),
  /** Absent when no judge was asked. */
  judge: z.object({ spend: modelUsage, verdict: judgeScores.optional(), error: z.string().optional() }).optional(),
});
export type CaseResult = z.output<typeof caseResult>;

/** A case that was not scored: the file of its unanswered request, and any answers to earlier forms of that request. */
const waitingCase = z.object({ id: z.string(), request: z.string(), stale: z.array(z.string()) });
export type Waiting = z.output<typeof waitingCase>;

const evaluation = z.object({
  version: z.literal(1, "this version of mentor-desk cannot read this report; make a new baseline"),
  createdAt: z.string(),
  model: z.string(),
  promptHash: z.string(),
  cases: z.array(caseResult),
  /** Present when recorded answers were replayed. `unused` names the files that scored cases no longer need. */
  recorded: z
    .object({
      pricedAs: z.string(),
      bytesPerToken: z.number(),
      waiting: z.array(waitingCase),
      unused: z.array(z.string()),
    })
    .optional(),
});
/** What was measured. Everything else in a report is worked out from this. */
export type Evaluation = z.output<typeof evaluation>;

export type Figures = {
  cases: number;
  metrics: Record<Metric, Tally>;
  spend: ModelUsage;
  /** Null unless every case has them. */
  bytes: Bytes | null;
  /** The mean over the cases with a transcript. Null if there are none, or one has no price. */
  dollarsPerSession: number | null;
  /** The means are from 1 to 5, and null when nothing was judged. */
  judge: { cases: number; means: Record<Criterion, number> | null; spend: ModelUsage };
};
export type Totals = Figures & { set: CaseSet };

/** Totals for each set separately, because only the held-out set predicts how a change will do on new sessions. */
export function totalsOf(results: readonly CaseResult[]): Totals[] {
  return CASE_SETS.flatMap((set) => {
    const cases = results.filter((result) => result.set === set);
    return cases.length === 0 ? [] : { set, ...figuresOf(cases) };
  });
}

export function figuresOf(cases: readonly CaseResult[]): Figures {
  const outcomes = cases.flatMap((result) => result.outcomes);
  const judged = cases.flatMap(({ judge }) => judge?.verdict ?? []);
  const mean = (name: Criterion): number => sum(judged, (scores) => scores[name].score) / judged.length;
  const bytes = cases.flatMap((result) => result.bytes ?? []);
  const sessions = cases.filter(({ workflow }) => WORKFLOW_BY_NAME[workflow].takesTranscript);
  const isPriced = sessions.length > 0 && sessions.every(({ dollars }) => dollars !== undefined);
  return {
    cases: cases.length,
    metrics: keyed(METRIC_NAMES, (metric) => tally(outcomes, metric)),
    spend: totalUsage(cases.map((result) => result.spend)),
    bytes:
      bytes.length < cases.length
        ? null
        : keyed(["requestBytes", "answerBytes"], (key) => sum(bytes, (each) => each[key])),
    dollarsPerSession: isPriced ? sum(sessions, ({ dollars = 0 }) => dollars) / sessions.length : null,
    judge: {
      cases: judged.length,
      means: judged.length > 0 ? keyed(CRITERION_NAMES, mean) : null,
      spend: totalUsage(cases.flatMap(({ judge }) => judge?.spend ?? [])),
    },
  };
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
