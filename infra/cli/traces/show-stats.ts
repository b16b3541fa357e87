import { plural } from "../../../shared/base/text.ts";
import { formatCount } from "../../../shared/base/wording.ts";
import { formatDollars, formatDuration, formatPercent } from "../../../shared/trace/format.ts";
import type { TraceStats } from "../../../shared/trace/stats.ts";
import type { Terminal } from "../terminal.ts";

export function showStats(terminal: Terminal, stats: TraceStats): void {
  const { runs, completed, failed, unfinished, retried, successRate, estimatedCostUsd, unpricedModels } = stats;
  const unpriced =
    unpricedModels.length > 0 ? `, leaving out models with no known price: ${unpricedModels.join(", ")}` : "";
  terminal.print(
    [
      `${plural(runs, "run")}: ${completed} completed, ${failed} failed, ${unfinished} unfinished; ${retried} retried`,
      `Success rate: ${formatPercent(successRate)}`,
      `Estimated cost: ${formatDollars(estimatedCostUsd)}${unpriced}`,
    ].join("\n"),
  );

  function table(header: string[], rows: (string | number)[][]): void {
    if (rows.length === 0) return;
    terminal.print("");
    const cells = rows.map((row) => row.map((cell) => (typeof cell === "number" ? formatCount(cell) : cell)));
    terminal.printTable(header, cells);
  }

  table(
    ["FAILURE", "RUNS"],
    stats.failures.map((row) => [row.reason, row.runs]),
  );
  table(
    ["LATENCY", "COUNT", "P50", "P90", "P99", "MAX"],
    stats.latencyMs.map(({ of, count, p50, p90, p99, max }) => [
      of,
      count,
      ...[p50, p90, p99, max].map(formatDuration),
    ]),
  );
  table(
    ["MODEL", "CALLS", "TOKENS IN", "OUT", "CACHE READ", "CACHE WRITE", "COST"],
    stats.byModel.map((row) => [
      row.model,
      row.calls,
      row.inputTokens,
      row.outputTokens,
      row.cacheReadTokens,
      row.cacheWriteTokens,
      row.costUsd === null ? "unknown" : formatDollars(row.costUsd),
    ]),
  );
  table(
    ["CONTEXT", "SOUGHT", "MISSING", "RATE", "ERRORS"],
    stats.missingContext
      .filter(({ sought }) => sought > 0)
      .map((row) => [row.what, row.sought, row.missing, formatPercent(row.rate), row.errors]),
  );
  table(
    ["PROMPTS", "MODEL", "DRAFTS", "CLAIMS", "FLAGGED", "APPROVED", "EDITED"],
    stats.byPrompt.map((row) => [
      row.promptHash,
      row.model,
      row.drafts,
      row.claims,
      formatPercent(row.flagRate),
      row.approved,
      formatPercent(row.editedShare),
    ]),
  );
}
