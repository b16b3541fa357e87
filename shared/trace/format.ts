export function formatDuration(ms: number): string {
  const seconds = ms / 1000;
  const minutes = seconds / 60;
  const hours = minutes / 60;
  if (seconds < 1) return `${ms} ms`;
  if (minutes < 2) return `${seconds.toFixed(1)} s`;
  if (hours < 2) return `${minutes.toFixed(1)} min`;
  return hours < 48 ? `${hours.toFixed(1)} h` : `${(hours / 24).toFixed(1)} d`;
}

export const formatPercent = (share: number | null): string =>
  share === null ? "-" : `${Number((share * 100).toFixed(1))}%`;

/** Amounts under a dollar get four decimals, because one run can cost less than a cent. */
export const formatDollars = (amount: number): string => `$${amount.toFixed(amount > 0 && amount < 1 ? 4 : 2)}`;
