import { AppError, hasCode, isInputError, isTransient, type Notice, toAppError } from "../../base/errors.ts";
import { readFactChanges } from "../../students/fact-values.ts";
import { FACT_CHANGES_TITLE } from "../../students/notes/fact-changes.ts";
import { UNKNOWN } from "../../students/notes/profile.ts";
import { type Deadline, LEASE_MARGIN_MS } from "../deadline.ts";
import { assertRevision } from "../edits/keep.ts";
import type { KeptEdits } from "../edits/schema.ts";
import { editedDraftOf } from "../edits/view.ts";
import { isLive, leaseFor, leaseUntilWriteIsVisible } from "../lease.ts";
import { markBriefsOutOfDate } from "../out-of-date.ts";
import type { RunRecord } from "../record.ts";
import type { ApproveRequest } from "../requests.ts";
import { changeRun, deleteInput, getRun, retryWrite } from "../run-store.ts";
import { openTracedStore, tracerFor } from "../run-trace.ts";
import type { Services } from "../services.ts";
import { awaitsAutoApproval, MOST_UNENDED, timesUnended, withSaveRefused } from "../state.ts";
import { assertSameProfile } from "../work/attempt.ts";
import { type ApprovedNotes, approvedNotes, type Choices } from "./approved-notes.ts";
import { editedShare } from "./edited-share.ts";
import { assertNeedsNoReview } from "./needs-review.ts";
import { prepareSave } from "./save.ts";
import { waitForOtherSave } from "./save-lock.ts";

export type ApproveOptions = ApproveRequest & Pick<Choices, "unread">;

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
  for (;;) {
    const run = await getRun(services, id);
    const allow = [...run.allow, ...(options.allow ?? [])];
    // Throws now, before taking the lease, if there is nothing that could be saved.
    assertRevision(run, options.revision);
    notesOf(services, run, options);
    assertSameProfile(services, run);
    if (run.approvedAt) return run;
    if (options.unread) assertNeedsNoReview(run, allow);

    const leased = await changeRun(services, id, (current) => withLease(services, current, options, deadline));
    if (leased) return save(services, leased, { ...options, allow }, deadline, run.approval?.edits);
    await waitForOtherSave(services, deadline);
  }
}

/** The mentor's edits are stored with the lease, so that whoever finishes a killed approval saves those. */
function withLease(
  services: Services,
  run: RunRecord,
  choices: ApproveOptions,
  deadline: Deadline,
): RunRecord | undefined {
  const { approval = { tries: 0 } } = run;
  if (run.approvedAt || isLive(approval.lease, services)) return undefined;
  // An edit may have been kept since the run was read. None can be from here on.
  assertRevision(run, choices.revision);
  const { edits } = notesOf(services, run, choices);
  const begun = { tries: approval.tries + 1, unended: timesUnended(run) + 1, lease: leaseFor(services, deadline) };
  return { ...run, approval: { ...approval, ...begun, edits } };
}

/** For a request with `approve`. A refusal becomes a warning on the run. Returns false if it should be retried. */
export async function approveUnread(
  services: Services,
  run: RunRecord,
  deadline: Deadline,
  { lastAttempt }: { lastAttempt?: boolean } = {},
): Promise<boolean> {
  const mayRetry = !lastAttempt && services.clock.now() < run.retryUntil;
  try {
    if (timesUnended(run) >= MOST_UNENDED) {
      throw new AppError(
        "worker_stopped",
        `mentor-desk crashed or froze ${MOST_UNENDED} times in a row while saving these notes. Approve them to try again.`,
      );
    }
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
  { allow = [], replace, ...choices }: ApproveOptions,
  deadline: Deadline,
  earlierEdits: KeptEdits | undefined,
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
    const notes = notesOf(services, run, choices);
    const { markdown, report, edits } = notes;
    assertFactsAreReadable(services, edits);
    const store = await openTracedStore(services, tracer, deadline.signal, deadline.leaseUntil - LEASE_MARGIN_MS);
    const { plan, write } = await prepareSave({ services, store, run, notes, allow, replace, deadline });
    await advance((current) => ({
      ...current,
      approval: { ...current.approval, tries, notes: markdown, report, edits, plan },
    }));
    mayHaveWritten = true;
    const { student, sessionId, warnings } = await write();
    warnings.push(
      ...unreadWarnings(run, choices),
      ...reportWarnings(run, edits),
      ...(await markBriefsOutOfDate(services, student.id)),
    );
    // Delete the transcript first: once the run is marked approved, nothing would retry a failed delete.
    warnings.push(...(await removeTranscript(services, run.id)));
    const approvedAt = services.clock.now();
    const asApproved = (current: RunRecord): RunRecord => ({
      ...current,
      student,
      approvedAt,
      sessionId,
      approval: { tries, notes: markdown, report, edits, warnings },
    });
    const approved = await advance(asApproved).catch((error: unknown) => {
      if (!hasCode(error, "run_not_found")) throw error;
      warnings.push(RUN_DELETED);
      return asApproved(run);
    });
    tracer.identify(student.id);
    tracer.close("draft_approved", { editedShare: editedShare(run.output?.notes ?? "", markdown) });
    return approved;
  } catch (error) {
    tracer.close("approval_failed", {
      reason: toAppError(deadline.signal.aborted ? deadline.signal.reason : error).code,
    });
    const lease = mayHaveWritten ? leaseUntilWriteIsVisible(services.clock.now()) : undefined;
    // If releasing the lease fails, it expires anyway.
    await changeOwn((current) => {
      // A refusal changes nothing. After any other failure, the edits wait for the next try.
      const isRefused = current.approval?.notes === undefined && isInputError(toAppError(error).code);
      const edits = isRefused ? earlierEdits : current.approval?.edits;
      return { ...current, approval: { ...current.approval, tries, lease, unended: undefined, edits } };
    }).catch(() => {});
    throw deadline.signal.aborted ? toAppError(deadline.signal.reason) : error;
  } finally {
    await tracer.flush();
  }
}

const RUN_DELETED: Notice = {
  code: "run_deleted",
  message: "The run was deleted while its notes were being saved. That did not stop the save.",
};

/** The notes are saved by now, so a transcript that can never be removed from here gives a warning. */
async function removeTranscript(services: Services, id: string): Promise<Notice[]> {
  try {
    await retryWrite(services, () => deleteInput(services, id));
    return [];
  } catch (error) {
    if (!hasCode(error, "unreadable_record")) throw error;
    return [{ code: "transcript_kept", message: `The notes are saved, but the transcript was kept. ${error.message}` }];
  }
}

function notesOf({ mentor }: Services, run: RunRecord, choices: Choices): ApprovedNotes {
  return approvedNotes(run, choices, { student: [run.student.name], mentor: mentor.names });
}

/** A new student's profile keeps what it cannot read as a remark, which would hide a slip in a fact that was edited. */
function assertFactsAreReadable({ clock, timeZone }: Services, kept: KeptEdits | undefined): void {
  for (const { fact, remove } of kept?.edits ?? []) {
    if (!fact || remove || fact.value.toLowerCase() === UNKNOWN || kept?.notes !== undefined) continue;
    readFactChanges({ [fact.name]: fact.value }, { now: clock.now(), timeZone });
  }
}

/** The saved report has no marks, and edits that came with the approval have shown the mentor none. */
function reportWarnings(run: RunRecord, edits: KeptEdits | undefined): Notice[] {
  const { report = [] } = editedDraftOf({ ...run, approval: undefined, keptEdits: edits });
  const marked = report.filter(({ notesChanged }) => notesChanged.length > 0).map(({ question }) => `"${question}"`);
  const message = `Before you send the report, check that it agrees with your edits to the notes: ${marked.join(", ")}`;
  return marked.length > 0 ? [{ code: "report_to_check", message }] : [];
}

function unreadWarnings({ student, output }: RunRecord, { unread }: Choices): Notice[] {
  const changes = output?.sections?.find(({ title }) => title === FACT_CHANGES_TITLE)?.lines ?? [];
  if (!unread || changes.length === 0) return [];
  const proposed = changes.map(({ text }) => text).join("; ");
  const message = `Nobody read this draft, so the facts were not changed (${proposed}). To change them, use: mentor students set ${student.id} FIELD=VALUE`;
  return [{ code: "facts_not_changed", message }];
}
