import { plural } from "../base/text.ts";
import { formatCount } from "../base/wording.ts";
import { formatDollars } from "../trace/format.ts";
import type { Comparison } from "./compare.ts";
import { CRITERIA, CRITERION_NAMES, METRIC_NAMES, METRICS, type Metric, type Tally, tally } from "./metrics.ts";
import {
  type CaseResult,
  type Evaluation,
  type Figures,
  figuresOf,
  type ModelUsage,
  totalsOf,
  type Waiting,
} from "./report.ts";

// The words and figures that the terminal and the HTML report share.

export type Table = { header: string[]; rows: string[][] };

const NOT_MEASURED = "not measured";
export const SET_TITLES = {
  development: "Development",
  "held-out": "Held out",
  "natural-speech": "Natural speech",
  disclosures: "Disclosures",
} as const;

const tokens = ({ inputTokens, outputTokens }: ModelUsage): string =>
  `${formatCount(inputTokens)} / ${formatCount(outputTokens)}`;

export function figureOf(metric: Metric, { passed, failed }: Tally): string {
  const total = passed + failed;
  if (total === 0) return NOT_MEASURED;
  if (METRICS[metric].shown === "count") {
    return failed === 0 ? `0 of ${total}` : `${failed} of ${total} (${((100 * failed) / total).toFixed(1)}%)`;
  }
  // One miss in 300 must not read as 100%.
  return `${Math.min(Math.round((100 * passed) / total), failed > 0 ? 99 : 100)}% (${passed}/${total})`;
}

type Row = [title: string, figure: (figures: Figures) => string];

const ROWS: Row[] = [
  ...METRIC_NAMES.map((metric): Row => [METRICS[metric].title, ({ metrics }) => figureOf(metric, metrics[metric])]),
  ["Model calls", ({ spend }) => formatCount(spend.calls)],
  ["Tokens in / out", ({ spend }) => tokens(spend)],
  ["Bytes sent", ({ bytes }) => (bytes ? formatCount(bytes.requestBytes) : NOT_MEASURED)],
  ["Bytes written", ({ bytes }) => (bytes ? formatCount(bytes.answerBytes) : NOT_MEASURED)],
  ["Estimated cost per session", ({ dollarsPerSession: cost }) => (cost === null ? NOT_MEASURED : formatDollars(cost))],
  ...CRITERION_NAMES.map(
    (name): Row => [
      `Judge: ${CRITERIA[name].toLowerCase()}`,
      ({ judge }) =>
        judge.means ? `${judge.means[name].toFixed(1)} of 5 (${plural(judge.cases, "case")})` : NOT_MEASURED,
    ],
  ),
];

const JUDGE_USAGE_ROWS: Row[] = [
  ["Judge's calls", ({ judge }) => formatCount(judge.spend.calls)],
  ["Judge's tokens in / out", ({ judge }) => tokens(judge.spend)],
];

/** A column for each set and, if there are several, one for all of them. */
export function totalsTable(results: CaseResult[]): Table {
  const sets = totalsOf(results).map((totals) => ({ ...totals, title: SET_TITLES[totals.set] }));
  const columns = sets.length === 1 ? sets : [...sets, { ...figuresOf(results), title: "All" }];
  const rows = columns.some(({ judge }) => judge.spend.calls > 0) ? [...ROWS, ...JUDGE_USAGE_ROWS] : ROWS;
  return {
    header: ["Measure", ...columns.map(({ title, cases }) => `${title} (${plural(cases, "case")})`)],
    rows: results.length === 0 ? [] : rows.map(([title, figure]) => [title, ...columns.map(figure)]),
  };
}

export function casesTable(cases: CaseResult[]): Table {
  const row = ({ id, outcomes, spend, bytes, draft }: CaseResult): string[] => {
    const cell = (metric: Metric, show: (passed: number, failed: number) => string): string => {
      const { passed, failed } = tally(outcomes, metric);
      return passed + failed === 0 ? "-" : show(passed, failed);
    };
    const share = (metric: Metric): string => cell(metric, (passed, failed) => `${passed}/${passed + failed}`);
    const faults = (metric: Metric): string => cell(metric, (_, failed) => String(failed));
    const name = draft === undefined ? `${id} (failed)` : id;
    return [
      name,
      share("recall"),
      faults("precision"),
      share("owner"),
      share("date"),
      share("quotes"),
      faults("leaks"),
      formatCount(spend.calls),
      bytes ? formatCount(bytes.answerBytes) : "-",
    ];
  };
  return {
    header: ["Case", "Found", "Extra", "Owner", "Date", "Quotes", "Leaks", "Calls", "Bytes"],
    rows: cases.map(row),
  };
}

/** Only the totals that moved. */
export function movementTable({ before, after }: Comparison): Table {
  const rows = after.flatMap((now, at) =>
    ROWS.map(([title, figure]) => [title, SET_TITLES[now.set], figure(before[at] ?? now), figure(now)]),
  );
  return { header: ["Measure", "Set", "Baseline", "Now"], rows: rows.filter(([, , was, is]) => was !== is) };
}

export const describeRun = ({ model, promptHash, createdAt }: Comparison["baseline"]): string =>
  `model ${model}, prompts ${promptHash}, ${createdAt.slice(0, 16).replace("T", " ")} UTC`;

export function describeComparison({ changes, compared, regressed }: Comparison): string {
  const casesThatGot = (direction: string): number =>
    new Set(changes.filter((change) => change.direction === direction).map(({ id }) => id)).size;
  const moved = `${casesThatGot("worse")} got worse in some way and ${casesThatGot("better")} better`;
  return `${regressed ? "Regression" : "No regression"}: of ${plural(compared, "case")} compared, ${moved}.`;
}

/** What a reader must know about figures from recorded answers. */
export function recordingNotes({ recorded, cases }: Evaluation): string[] {
  if (!recorded) return [];
  const { pricedAs, bytesPerToken, waiting, unused } = recorded;
  const estimate = `Tokens are estimated at ${bytesPerToken} bytes each, and priced as ${pricedAs} with no caching or thinking.`;
  return [
    ...(cases.length > 0 ? [estimate] : []),
    ...(waiting.length > 0 ? [`Not scored: ${plural(waiting.length, "case")} with a request to answer.`] : []),
    ...(unused.length > 0 ? [`These answers are no longer used, and can be deleted: ${unused.join(", ")}`] : []),
  ];
}

const describeWaiting = ({ id, request, stale }: Waiting): string =>
  stale.length > 0
    ? `${id} is stale: its request has changed since ${stale.join(", ")}. Have ${request} answered.`
    : `${id} is waiting for an answer to ${request}.`;

/** One line for each case that could not be drafted or judged. */
export const failuresIn = ({ cases, recorded }: Evaluation): string[] => [
  ...cases.flatMap(({ id, outcomes, judge }) => {
    const fault = outcomes.find(({ metric }) => metric === "completed")?.fault;
    return fault ? `${id} failed. ${fault}` : judge?.error ? `${id} was not judged. ${judge.error}` : [];
  }),
  ...(recorded?.waiting.map(describeWaiting) ?? []),
];
