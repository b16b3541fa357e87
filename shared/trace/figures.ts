import { formatCount } from "../base/wording.ts";
import { formatDollars, formatDuration, formatPercent } from "./format.ts";
import type { TraceStats } from "./stats-schema.ts";
import { totalTokens } from "./tokens.ts";

// The headline of the statistics, worded once for the command and the web page.

export function outcomeCounts({ runs, completed, failed, unfinished, deleted, retried }: TraceStats): string {
  const outcomes = `${completed} completed, ${failed} failed, ${unfinished} unfinished${deleted ? `, ${deleted} deleted` : ""}`;
  return `${runs} ${runs === 1 ? "run" : "runs"}: ${outcomes}; ${retried} retried`;
}

export function headlineFigures(stats: TraceStats): Record<string, string> {
  const { successRate, estimatedCostUsd, unpricedModels, tokens, medians } = stats;
  const shown = (value: number | null, format: (value: number) => string): string =>
    value === null ? "-" : format(value);
  const unpriced =
    unpricedModels.length > 0 ? `, leaving out models with no known price: ${unpricedModels.join(", ")}` : "";
  return {
    "Success rate": formatPercent(successRate),
    "Estimated cost": formatDollars(estimatedCostUsd) + unpriced,
    "Total tokens": formatCount(totalTokens(tokens)),
    "Median time": shown(medians.durationMs, formatDuration),
    "Median tokens": shown(medians.tokens, formatCount),
    "Median flags": shown(medians.flags, formatCount),
  };
}
