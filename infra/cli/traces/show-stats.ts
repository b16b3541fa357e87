import { formatCount } from "../../../shared/base/wording.ts";
import { headlineFigures, outcomeCounts } from "../../../shared/trace/figures.ts";
import { formatDollars, formatDuration, formatPercent } from "../../../shared/trace/format.ts";
import { failedRequestWords, reasonWords } from "../../../shared/trace/reasons.ts";
import type { TraceStats } from "../../../shared/trace/stats-schema.ts";
import type { Terminal } from "../terminal.ts";

export function showStats(terminal: Terminal, stats: TraceStats): void {
  const figures = Object.entries(headlineFigures(stats)).map(([label, value]) => `${label}: ${value}`);
  terminal.print([outcomeCounts(stats), ...figures].join("\n"));

  function table(header: string[], rows: (string | number)[][]): void {
    if (rows.length === 0) return;
    terminal.print("");
    const cells = rows.map((row) => row.map((cell) => (typeof cell === "number" ? formatCount(cell) : cell)));
    terminal.printTable(header, cells);
  }

  table(
    ["FAILURE", "CODE", "RUNS"],
    stats.failures.map((row) => [reasonWords(row.reason), row.reason, row.runs]),
  );
  table(
    ["NOT SAVED", "CODE", "RUNS"],
    stats.failedApprovals.map((row) => [reasonWords(row.reason), row.reason, row.runs]),
  );
  table(
    ["FAILED MODEL REQUESTS", "COUNT"],
    stats.failedRequests.map((row) => [failedRequestWords(row.httpStatus), row.requests]),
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
