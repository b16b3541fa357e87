import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Guard } from "../../../../shared/base/names.ts";
import { approveRun, type Run } from "../client/api.ts";
import { formatInstant } from "../client/format.ts";
import { useAction, useStoredState } from "../client/hooks.ts";
import { links } from "../client/links.ts";
import { Icon } from "../components/icon.tsx";
import { ErrorNotice } from "../components/notices.tsx";
import { ConcernsAndFlags, Warnings } from "./alerts.tsx";
import { Sections } from "./lines.tsx";
import { Notes } from "./notes.tsx";
import { Report, SkipToReport } from "./report.tsx";
import { Redo, RunLinks } from "./run-actions.tsx";
import { readDraft } from "./sections.ts";

type Props = { run: Run; onChange(run: Run): void; reload(): void };

export function Review({ run, onChange, reload }: Props): VNode {
  const [storedEdit, setEdit] = useStoredState<string>(`${run.id}:notes`);
  const [wantsEditor, setWantsEditor] = useState(false);
  const approval = useAction();
  const { about, shown } = readDraft(run);
  // Once saving has begun, the text cannot change.
  const isFrozen = run.approvedAt !== undefined || run.warnings.some(({ code }) => code === "approval_unfinished");
  const edit = isFrozen ? undefined : storedEdit;
  const isEditing = !isFrozen && (wantsEditor || run.notes === undefined);

  const approve = (allow?: Guard): void =>
    approval.run(async () => {
      try {
        onChange(await approveRun(run.id, { notes: edit, allow: allow && [allow] }));
        setEdit(undefined);
      } catch (error) {
        // The save may have begun, or another device may have approved the run.
        reload();
        throw error;
      }
    });
  const guard = guardOf(run, approval.error?.code);

  return (
    <>
      <p class="about">{about}</p>
      {run.approvedAt && <Saved run={run} at={run.approvedAt} />}
      {run.approvedAt && storedEdit !== undefined && storedEdit.trim() !== run.notes && (
        <label class="field">
          These edits were not saved, because the notes were approved without them
          <textarea class="editor" readOnly rows={6} value={storedEdit} />
        </label>
      )}
      <ConcernsAndFlags run={run} />
      <Warnings run={run} />
      {run.report && <SkipToReport />}
      <div class={run.report ? "columns" : "stack loose"}>
        <div class="stack loose">
          <Notes run={run} edit={edit} isEditing={isEditing} isFrozen={isFrozen} onEdit={setEdit} />
          {shown.length > 0 && (
            <div class="card panel">
              <Sections sections={shown} heading="h2" />
            </div>
          )}
        </div>
        {run.report && <Report run={run} />}
      </div>
      <RunLinks run={run} />
      {!run.approvedAt && (
        <div class="action-bar">
          <ErrorNotice error={guard ?? approval.error}>
            {guard && (
              <button type="button" class="button small" onClick={() => approve(guard.code)}>
                {guard.choice}
              </button>
            )}
          </ErrorNotice>
          <div class="buttons end">
            {!isFrozen && <Redo run={run} />}
            {!isFrozen && run.notes !== undefined && (
              <button type="button" class="button" onClick={() => setWantsEditor(!wantsEditor)}>
                {wantsEditor ? "Preview" : "Edit notes"}
              </button>
            )}
            <button type="button" class="button primary" aria-busy={approval.busy} onClick={() => approve()}>
              {!approval.busy && <Icon name="check" />}
              Approve
            </button>
          </div>
        </div>
      )}
    </>
  );
}

function guardOf({ student }: Run, code?: string): { code: Guard; message: string; choice: string } | undefined {
  if (code === "already_saved")
    return { code, message: "Other notes are already saved for this session.", choice: "Add these below them" };
  if (code === "student_exists")
    return { code, message: `${student.name} is already one of your students.`, choice: "Add as someone else" };
  return undefined;
}

function Saved({ run, at }: { run: Run; at: string }): VNode {
  const notice = useRef<HTMLDivElement>(null);
  // The Approve button has just been removed, so the focus needs somewhere to go.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) notice.current?.focus();
  }, []);
  return (
    <div class="notice good" role="status" tabIndex={-1} ref={notice}>
      <Icon name="check" />
      <p>
        Saved to your records <span class="timing">{formatInstant(at)}</span>
      </p>
      <a class="button small" href={links.form("pre-session", run.student.id)}>
        Get the next brief
      </a>
    </div>
  );
}
