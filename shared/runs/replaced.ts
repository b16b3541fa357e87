import type { Run } from "./view.ts";

// It imports only a type, so that the web page can load it.

type ListedRun = Run & { concernCount?: number };

/** The run among `runs` that has taken this one's place, if any. An approved run is never replaced. */
export const replacementOf = <Listed extends ListedRun>(run: ListedRun, runs: readonly Listed[]): Listed | undefined =>
  run.approvedAt ? undefined : runs.find((other) => replaces(other, run));

/** A redo replaces the run that it came from, unless that would hide the only draft, or a concern. */
function replaces(other: ListedRun, run: ListedRun): boolean {
  const sameWorkflow = other.workflow === run.workflow;
  const sameDay = other.date === run.date && (!other.time || !run.time || other.time === run.time);
  const sameStudent =
    other.student.id && run.student.id ? other.student.id === run.student.id : other.student.name === run.student.name;
  // A redo may have been given another student or date.
  const isRedo = run.replacedBy === other.id;
  const isLater = isRedo || other.createdAt > run.createdAt;
  if (other.id === run.id || other.fingerprint !== run.fingerprint || !(sameDay || isRedo)) return false;
  if (run.status === "failed")
    return isLater && (run.fingerprint !== undefined || isRedo || (sameWorkflow && sameStudent));
  if (!(isRedo || (sameWorkflow && sameStudent)) || other.status !== "completed") return false;
  return other.approvedAt !== undefined || (isLater && (other.concernCount ?? 0) >= (run.concernCount ?? 0));
}
