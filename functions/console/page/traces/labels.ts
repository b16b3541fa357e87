import type { TracedRun } from "../../../../shared/trace/traced-run.ts";
import type { Roster } from "../client/api.ts";

const OUTCOME_LABELS = {
  completed: "Completed",
  failed: "Failed",
  retrying: "Retrying",
  unfinished: "Unfinished",
} satisfies Record<TracedRun["outcome"], string>;

export const outcomeLabel = ({ outcome, approval }: TracedRun): string =>
  approval ? "Approved" : OUTCOME_LABELS[outcome];

/** Traces hold no names, so the name comes from the roster. */
export const studentLabel = ({ studentId }: TracedRun, roster?: Roster): string =>
  roster?.items.find(({ id }) => id === studentId)?.name ?? studentId ?? "No student yet";
