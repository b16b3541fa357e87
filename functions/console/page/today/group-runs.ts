import { isUnfinished, type ListedRun } from "../client/api.ts";
import { PAGE_WORKFLOWS } from "../client/workflows.ts";

export type RunGroup = "running" | "briefs" | "drafts" | "failed" | "earlier";
export type GroupedRun = ListedRun & { group: RunGroup; replaced: boolean };

/** Newest first, except briefs, which come in the order of their sessions. */
export function groupRuns(runs: readonly ListedRun[], today: string): GroupedRun[] {
  const grouped = runs.map((run): GroupedRun => {
    const replaced = !run.approvedAt && runs.some((other) => replaces(other, run));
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

/** A redo replaces the run that it came from, unless that would hide the only draft, or a concern. */
function replaces(other: ListedRun, run: ListedRun): boolean {
  const sameWorkflow = other.workflow === run.workflow;
  const sameDay = other.date === run.date && (!other.time || !run.time || other.time === run.time);
  const sameStudent =
    other.student.id && run.student.id ? other.student.id === run.student.id : other.student.name === run.student.name;
  const isLater = other.createdAt > run.createdAt;
  if (other.id === run.id || other.fingerprint !== run.fingerprint || !sameDay) return false;
  if (run.status === "failed") return isLater && (run.fingerprint !== undefined || (sameWorkflow && sameStudent));
  if (!sameWorkflow || !sameStudent || other.status !== "completed") return false;
  return other.approvedAt !== undefined || (isLater && (other.concernCount ?? 0) >= (run.concernCount ?? 0));
}
