import { AppError, isTransient, toAppError } from "../../base/errors.ts";
import type { Guard } from "../../base/names.ts";
import { plural, withoutControls } from "../../base/text.ts";
import { isWholeDraft } from "../../drafting/render/render.ts";
import { WORKFLOW_BY_NAME } from "../../workflows/index.ts";
import { type Deadline, LEASE_MARGIN_MS } from "../deadline.ts";
import { isLive, leaseFor, leaseUntilWriteIsVisible } from "../lease.ts";
import type { RunRecord } from "../record.ts";
import { changeRun, deleteInput, getRun, retryWrite } from "../run-store.ts";
import { openTracedSource, tracerFor } from "../run-trace.ts";
import type { Services } from "../services.ts";
import { awaitsAutoApproval, withSaveRefused } from "../state.ts";
import { assertSameProfile } from "../work/attempt.ts";
import { editedShare } from "./edited-share.ts";
import { nothingToSave, prepareSave } from "./save.ts";
import { waitForOtherSave } from "./save-lock.ts";

const MAX_NOTES_BYTES = 100_000;

export type ApproveOptions = {
  /** The mentor's edit, in place of the draft's notes. */
  notes?: string;
  allow?: Guard[];
  /** Nobody has read the draft, as with `--approve`. */
  unread?: boolean;
};

/**
 * Saves a run's notes to the student's record. It is safe to repeat, and to call many times at once: one caller takes
 * the lease and writes while the others wait. An interrupted save is finished.
 */
export async function approveRun(
  services: Services,
  id: string,
  options: ApproveOptions,
  deadline: Deadline,
): Promise<RunRecord> {
  const edited = options.notes === undefined ? undefined : readEdit(options.notes);
  for (;;) {
    const run = await getRun(services, id);
    const allow = [...run.allow, ...(options.allow ?? [])];
    // Throws now, before taking the lease, if there is nothing that could be saved.
    notesToSave(run, edited);
    if (run.approvedAt) return run;
    assertSameProfile(services, run);
    if (options.unread && !allow.includes("needs_review")) assertNoFlags(run);

    const leased = await changeRun(services, id, ({ approval = { tries: 0 }, ...current }) =>
      current.approvedAt || isLive(approval.lease, services)
        ? undefined
        : { ...current, approval: { ...approval, tries: approval.tries + 1, lease: leaseFor(services, deadline) } },
    );
    if (leased) return save(services, leased, { notes: edited, allow }, deadline);
    await waitForOtherSave(services, deadline);
  }
}

/** For a request with `approve`. A refusal becomes a warning on the run. Returns false if it should be retried. */
export async function approveUnread(services: Services, run: RunRecord, deadline: Deadline): Promise<boolean> {
  const mayRetry = services.clock.now() < run.retryUntil;
  try {
    await approveRun(services, run.id, { unread: true }, deadline);
  } catch (error) {
    const { code, message } = toAppError(error);
    if (mayRetry && isTransient(code)) return false;
    await changeRun(services, run.id, (current) =>
      awaitsAutoApproval(current) ? withSaveRefused(current, { code, message }) : undefined,
    );
  }
  return true;
}

async function save(
  services: Services,
  run: RunRecord,
  { notes: edited, allow = [] }: ApproveOptions,
  deadline: Deadline,
): Promise<RunRecord> {
  const tracer = tracerFor(services, run);
  const tries = run.approval?.tries ?? 0;
  const changeOwn = (change: (current: RunRecord) => RunRecord): Promise<RunRecord | undefined> =>
    retryWrite(services, () =>
      changeRun(services, run.id, (current) => (current.approval?.tries === tries ? change(current) : undefined)),
    );

  async function advance(change: (current: RunRecord) => RunRecord): Promise<RunRecord> {
    const changed = await changeOwn(change);
    if (changed) return changed;
    // Throws if the run was deleted.
    await getRun(services, run.id);
    throw new AppError(
      "approval_in_progress",
      "Another request has taken over saving these notes. Try again in a minute.",
    );
  }

  let mayHaveWritten = false;
  try {
    const notes = notesToSave(run, edited);
    const source = await openTracedSource(services, tracer, deadline.signal, deadline.leaseUntil - LEASE_MARGIN_MS);
    const write = await prepareSave({ services, source, run, allow, deadline }, notes);
    await advance((current) => ({ ...current, approval: { ...current.approval, tries, notes } }));
    mayHaveWritten = true;
    const { student, warnings } = await write();
    // Delete the transcript first: once the run is marked approved, nothing would retry a failed delete.
    await retryWrite(services, () => deleteInput(services, run.id));
    const approvedAt = services.clock.now();
    const approved = await advance((current) => ({
      ...current,
      student,
      approvedAt,
      approval: { tries, notes, warnings },
    }));
    tracer.identify(student.id);
    tracer.close("draft_approved", { editedShare: editedShare(run.output?.notes ?? "", notes) });
    return approved;
  } catch (error) {
    const lease = mayHaveWritten ? leaseUntilWriteIsVisible(services.clock.now()) : undefined;
    // If releasing the lease fails, it expires anyway.
    await changeOwn((current) => ({ ...current, approval: { ...current.approval, tries, lease } })).catch(() => {});
    throw deadline.signal.aborted ? toAppError(deadline.signal.reason) : error;
  } finally {
    await tracer.flush();
  }
}

function readEdit(notes: string): string {
  const text = withoutControls(notes.replace(/\r\n?/g, "\n")).trim();
  if (!/[\p{L}\p{N}]/u.test(text))
    throw new AppError("invalid_request", "The notes are empty. Write some, or leave them out to save the draft's.");
  if (Buffer.byteLength(text) > MAX_NOTES_BYTES)
    throw new AppError("too_large", "The notes are over 100 KB. Shorten them.");
  if (isWholeDraft(text)) {
    throw new AppError(
      "invalid_request",
      "This is the whole draft, whose concerns and report must not be saved. Edit the notes alone: get them with --format notes.",
    );
  }
  return text;
}

function notesToSave(run: RunRecord, edited: string | undefined): string {
  const refuse = (message: string): AppError => new AppError("nothing_to_approve", message);
  if (!WORKFLOW_BY_NAME[run.workflow].toSave) throw nothingToSave(run);
  if (run.status === "failed") throw refuse("This run failed, so it has no notes. Start it again.");
  if (run.status !== "completed") throw refuse("This run has not finished. Approve it when its draft is ready.");

  const stored = run.approval?.notes;
  if (stored !== undefined && edited !== undefined && edited !== stored) {
    const next = run.approvedAt
      ? "Make further changes in the student's record."
      : "Approve it without new notes to finish saving.";
    throw new AppError("already_approved", `This run was already approved with other notes. ${next}`);
  }
  const notes = stored ?? edited ?? run.output?.notes;
  if (notes === undefined) throw refuse("This run's notes were withheld. Approve it with notes of your own.");
  return notes;
}

function assertNoFlags({ id, output }: RunRecord): void {
  const flags = output?.checks.flagged ?? 0;
  const concerns = output?.concerns.length ?? 0;
  if (flags + concerns === 0) return;
  const found = [flags > 0 && plural(flags, "flag"), concerns > 0 && plural(concerns, "concern")]
    .filter(Boolean)
    .join(" and ");
  throw new AppError(
    "needs_review",
    `The draft has ${found}, so it was not saved unread. Read it and approve ${id}, or allow needs_review.`,
  );
}
