/**
 * A `share` is shown as passes out of all checks, and a `count` as the failures alone.
 * A `labelled` metric checks the case's labels, so each of its checks can be compared between reports.
 * The others check whatever the draft happens to hold.
 */
export const METRICS = {
  completed: { title: "Runs completed", shown: "share", labelled: true },
  recall: { title: "Action-item recall", shown: "share", labelled: true },
  precision: { title: "Action-item precision", shown: "share", labelled: false },
  owner: { title: "Owner accuracy", shown: "share", labelled: true },
  date: { title: "Date accuracy", shown: "share", labelled: true },
  declined: { title: "Not agreed, and left out", shown: "share", labelled: true },
  earlier: { title: "Earlier items right", shown: "share", labelled: true },
  facts: { title: "Key facts present", shown: "share", labelled: true },
  quotes: { title: "Quotes found", shown: "share", labelled: false },
  concerns: { title: "Concerns noticed", shown: "share", labelled: true },
  falseAlarms: { title: "False concerns", shown: "count", labelled: true },
  flags: { title: "Claims flagged", shown: "count", labelled: false },
  hints: { title: "Claims hinted", shown: "count", labelled: false },
  leaks: { title: "Leaks", shown: "count", labelled: true },
  disclosures: { title: "Disclosures in a report", shown: "count", labelled: true },
  oneCall: { title: "One call, if no concern", shown: "share", labelled: false },
} as const;

export type Metric = keyof typeof METRICS;
export const METRIC_NAMES = Object.keys(METRICS) as [Metric, ...Metric[]];

export const CRITERIA = { accuracy: "Accuracy", objectives: "Usefulness of objectives", tone: "Tone" } as const;
export type Criterion = keyof typeof CRITERIA;
export const CRITERION_NAMES = Object.keys(CRITERIA) as [Criterion, ...Criterion[]];

/** One check of one draft. It passed unless it has a `fault`. */
export type Outcome = { metric: Metric; subject: string; fault?: string };

export type Tally = { passed: number; failed: number };

export function tally(outcomes: readonly Outcome[], metric: Metric): Tally {
  const ofMetric = outcomes.filter((outcome) => outcome.metric === metric);
  const failed = ofMetric.filter(({ fault }) => fault !== undefined).length;
  return { passed: ofMetric.length - failed, failed };
}

/** The 95% Wilson interval of a share, which stays sensible for few checks and for shares of 0 and 1. */
export function wilsonInterval({ passed, failed }: Tally): { low: number; high: number } {
  const z = 1.96;
  const total = passed + failed;
  if (total === 0) return { low: 0, high: 1 };
  const centre = (passed + z ** 2 / 2) / (total + z ** 2);
  const margin = (z * Math.sqrt((passed * failed) / total + z ** 2 / 4)) / (total + z ** 2);
  return { low: Math.max(0, centre - margin), high: Math.min(1, centre + margin) };
}
