import { AppError } from "../../base/errors.ts";
import { assertApprovable, assertTypedNotes } from "../approve/approved-notes.ts";
import { isLive } from "../lease.ts";
import type { RunRecord } from "../record.ts";
import type { EditsRequest } from "../requests.ts";
import { changeRun, getRun } from "../run-store.ts";
import type { Services } from "../services.ts";
import { checkedEdits } from "./check.ts";
import { FIRST_REVISION, NO_EDITS } from "./edits.ts";
import { isSame } from "./merge.ts";

/** With the draft and an approval's copies of them, edits must fit in one stored record. */
const MAX_EDITS_BYTES = 120_000;

export function assertRevision({ keptEdits }: RunRecord, revision: string | undefined): void {
  if (revision === undefined || revision === (keptEdits?.revision ?? FIRST_REVISION)) return;
  throw new AppError(
    "changed_meanwhile",
    "This draft was edited somewhere else since you read it. Read it again, then repeat what you did.",
  );
}

/** Stores edits with their run until it is approved. They `add` to those that it has, or `replace` them. */
export async function keepEdits(
  services: Services,
  id: string,
  { revision, ...given }: EditsRequest,
  how: "add" | "replace",
): Promise<RunRecord> {
  if (given.notes !== undefined) assertTypedNotes(given.notes);
  // Throws if there is no such run.
  await getRun(services, id);
  const changed = await changeRun(services, id, (run) => {
    assertEditable(services, run);
    assertRevision(run, revision);
    const { edits, report, notes } = run.approval?.edits ?? run.keptEdits ?? NO_EDITS;
    const next = checkedEdits(run, how === "add" ? { edits, report, notes } : NO_EDITS, given);
    if (isSame(next, { edits, report, notes })) return undefined;
    if (Buffer.byteLength(JSON.stringify(next)) > MAX_EDITS_BYTES)
      throw new AppError("too_large", "The edits are over 120 KB. Shorten them.");
    const count = Number(run.keptEdits?.revision ?? FIRST_REVISION);
    // These take the place of the edits of an approval that was cut off before it wrote anything.
    const approval = run.approval && { ...run.approval, edits: undefined };
    return {
      ...run,
      approval,
      keptEdits: { v: 1, ...next, revision: String(count + 1), mentorName: services.mentor.names[0] },
    };
  });
  return changed ?? getRun(services, id);
}

function assertEditable(services: Services, run: RunRecord): void {
  assertApprovable(run);
  if (run.approvedAt) {
    const next = `Correct its notes with: mentor sessions amend ${run.sessionId ?? "SESSION"}`;
    throw new AppError("already_approved", `This run was already approved. ${next}`);
  }
  if (run.approval?.notes !== undefined || isLive(run.approval?.lease, services)) {
    throw new AppError("approval_in_progress", "Saving these notes has begun, so they can no longer be edited here.");
  }
}
