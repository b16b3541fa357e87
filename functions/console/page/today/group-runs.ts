import { replacementOf } from "../../../../shared/runs/replaced.ts";
import { isUnfinished, type ListedRun } from "../client/api.ts";
import { PAGE_WORKFLOWS } from "../client/workflows.ts";

export type RunGroup = "running" | "briefs" | "drafts" | "failed" | "earlier";
export type GroupedRun = ListedRun & { group: RunGroup; replaced: boolean };

/** Newest first, except briefs, which come in the order of their sessions. */
export function groupRuns(runs: readonly ListedRun[], today: string): GroupedRun[] {
  const grouped = runs.map((run): GroupedRun => {
    const replaced = replacementOf(run, runs) !== undefined;
    return { ...run, replaced, group: groupOf(run, replaced, today) };
  });
  const sessionStart = ({ date, time = "24:00" }: ListedRun): string => date + time;
  return [
    ...grouped.filter(({ group }) => group === "briefs").sort((a, b) => sessionStart(a).localeCompare(sessionStart(b))),
    ...grouped.filter(({ group }) => group !== "briefs"),
  ];
}

function groupOf(run: ListedRun, replaced: boolean, today: string): RunGroup {
  const isBrief = !PAGE_WORKFLOWS[run.workflow].needsApproval;
  if (isUnfinished(run)) return "running";
  if (replaced || run.approvedAt || (isBrief && run.date < today)) return "earlier";
  if (run.status === "failed") return "failed";
  return isBrief ? "briefs" : "drafts";
}
