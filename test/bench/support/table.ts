export type Unit = "×" | "ms" | "KiB" | "MiB" | "MB" | "call" | "requests" | "s";

export type Row = {
  work: string;
  /** What `result` was worked out from. */
  measured: string;
  result: number;
  unit: Unit;
  /** A row with no target is shown, and cannot be missed. */
  target?: { atMost: number } | { under: number };
};

export function isMissed({ result, target }: Row): boolean {
  if (!target) return false;
  // Negated, so that NaN counts as a miss.
  return !("atMost" in target ? result <= target.atMost : result < target.under);
}

export const rounded = (value: number): string =>
  value.toLocaleString("en-US", value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });

const withUnit = (figure: string, unit: Unit): string => (unit === "×" ? `${figure}×` : `${figure} ${unit}`);

function cellsOf(row: Row): string[] {
  const { work, measured, result, unit, target } = row;
  const limit = target && ("atMost" in target ? `≤ ${target.atMost}` : `< ${target.under}`);
  return [
    work,
    measured,
    withUnit(unit === "×" ? result.toFixed(2) : rounded(result), unit),
    limit ? withUnit(limit, unit) : "",
    limit ? (isMissed(row) ? "MISSED" : "yes") : "",
  ];
}

/** A Markdown table, as docs/benchmarks.md holds it. */
export function tableOf(rows: readonly Row[]): string {
  const lines = rows.map((row) => `| ${cellsOf(row).join(" | ")} |`);
  return ["| Work | Measured | Result | Target | Met |", "|---|---|---:|---:|---|", ...lines].join("\n");
}
