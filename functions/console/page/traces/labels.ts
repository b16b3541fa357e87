import type { TracedRun } from "../../../../shared/trace/traced-run.ts";
import type { Roster } from "../client/api.ts";
import { PAGE_WORKFLOWS } from "../client/workflows.ts";

const OUTCOME_LABELS = {
  completed: "Completed",
  failed: "Failed",
  expired: "Expired",
  deleted: "Deleted",
  retrying: "Retrying",
  unfinished: "Unfinished",
} satisfies Record<TracedRun["outcome"], string>;

export function outcomeLabel({ outcome, approval, approvalFailure }: TracedRun): string {
  if (approvalFailure) return "Not saved";
  return approval ? "Approved" : OUTCOME_LABELS[outcome];
}

/** Traces hold no names, so the name comes from the roster. */
export const studentLabel = ({ studentId }: TracedRun, roster?: Roster): string =>
  roster?.items.find(({ id }) => id === studentId)?.name ?? studentId ?? "No student yet";

/** The words of a link to the run. A deleted run has nothing to open. */
export function runLinkLabel({ outcome, first }: TracedRun): string | undefined {
  if (outcome === "deleted") return undefined;
  if (outcome !== "completed") return "Open the run";
  return PAGE_WORKFLOWS[first.workflow].needsApproval ? "Open the draft" : "Open the brief";
}
