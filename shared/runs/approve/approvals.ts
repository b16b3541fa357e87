import { hasMarker, putMarker } from "../../storage/markers.ts";
import type { Services } from "../services.ts";

// A marker for each approval, under its run's id, which outlives the run and holds nothing else. A session that was
// imported, or saved before these were kept, has none, and so its report is never owed.

/** Safe to repeat. */
export async function markApproval({ records, clock }: Services, runId: string): Promise<void> {
  await putMarker(records, "approvals", runId, clock.now());
}

export async function hasMarkedApproval({ records }: Services, savedBy: readonly string[]): Promise<boolean> {
  for (const key of savedBy) if (await hasMarker(records, "approvals", key)) return true;
  return false;
}
