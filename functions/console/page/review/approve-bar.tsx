import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Guard } from "../../../../shared/base/names.ts";
import { hasEdits } from "../../../../shared/runs/edits/edits.ts";
import type { EditedAnswer } from "../../../../shared/runs/edits/report.ts";
import type { ApproveRequest } from "../../../../shared/runs/requests.ts";
import { ApiError, approveRun, type Run } from "../client/api.ts";
import { plural } from "../client/format.ts";
import type { Action } from "../client/hooks.ts";
import { Dialog } from "../components/dialog.tsx";
import { Icon } from "../components/icon.tsx";
import { ErrorNotice } from "../components/notices.tsx";
import { isFrozen } from "./api.ts";
import type { Editing } from "./edits/editing.ts";
import type { EditSync } from "./edits/sync.ts";
import { jumpTo } from "./report/report.tsx";
import { Redo } from "./run-actions.tsx";

const EDITED_ELSEWHERE = {
  code: "changed_meanwhile",
  message: "This draft was also edited in another tab or on another device. Read it again, then approve.",
};

type Props = {
  run: Run;
  report?: EditedAnswer[];
  editing: Editing;
  approval: Action;
  onChange(run: Run): void;
  reload(): void;
};

export function ApproveBar({ run, report = [], editing, approval, onChange, reload }: Props): VNode {
  const { sync } = editing;

  /** The revision makes sure that what is saved is what is on this screen. */
  function approve(choice: ApproveRequest = {}): void {
    if (!editing.edit()) return;
    approval.run(async () => {
      const { merges } = sync;
      try {
        await sync.save();
        if (sync.merges !== merges) throw new ApiError(409, EDITED_ELSEWHERE);
        onChange(await approveRun(run.id, { ...choice, revision: sync.revision }));
      } catch (error) {
        // The save may have begun, or another device may have edited or approved the run.
        reload();
        throw error;
      }
    });
  }
  const refusal = refusalOf(run, approval.error?.code);
  const waiting = report.filter(({ answer, flagged }) => flagged || answer === "");

  return (
    <div class="action-bar">
      <ErrorNotice error={refusal ?? approval.error}>
        {refusal?.allow && (
          <div class="buttons">
            <button type="button" class="button small" onClick={() => approve({ allow: refusal.allow })}>
              {refusal.choice}
            </button>
            {approval.error?.code === "already_saved" && <Replace onConfirm={() => approve({ replace: true })} />}
          </div>
        )}
      </ErrorNotice>
      <div class="bar-status">
        <SaveState sync={sync} />
        {editing.undo && !isFrozen(run) && (
          <button type="button" class="link undo" onClick={editing.undo}>
            Undo
          </button>
        )}
        {waiting.length > 0 && !isFrozen(run) && (
          <button type="button" class="link" onClick={() => jumpTo(`answer-${waiting[0]?.id}`)}>
            {plural(waiting.length, "answer")} to {waiting.some(({ flagged }) => flagged) ? "check" : "fill in"}
          </button>
        )}
      </div>
      <div class="buttons end">
        {!isFrozen(run) && <Redo run={run} />}
        <button type="button" class="button primary" aria-busy={approval.busy} onClick={() => approve()}>
          {!approval.busy && <Icon name="check" />}
          Approve
        </button>
      </div>
    </div>
  );
}

function Replace({ onConfirm }: { onConfirm(): void }): VNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <button type="button" class="button small" onClick={() => setAsking(true)}>
        Replace them
      </button>
      {isAsking && (
        <Dialog
          title="Replace the saved notes?"
          confirm="Replace"
          destructive
          onConfirm={async () => onConfirm()}
          onClose={() => setAsking(false)}
        >
          <p>The session’s saved notes are removed, and these take their place. A report that was sent is kept.</p>
        </Dialog>
      )}
    </>
  );
}

function SaveState({ sync }: { sync: EditSync }): VNode {
  const [seenMerges, setSeenMerges] = useState(0);
  const { error, isSaved, edits, merges } = sync;
  if (error && !isSaved) {
    return (
      <p class="why" role="status">
        Edits not saved yet, and only in this browser. {error.isTransient ? "Trying again." : error.message}
      </p>
    );
  }
  if (merges > seenMerges) {
    return (
      <p role="status">
        Edits from another tab or device were added.{" "}
        <button type="button" class="link" onClick={() => setSeenMerges(merges)}>
          OK
        </button>
      </p>
    );
  }
  // Not announced: it changes at every pause in typing.
  return <p>{!isSaved ? "Keeping your edits…" : hasEdits(edits) && "Edits kept"}</p>;
}

type Refusal = { message: string; choice?: string; allow?: Guard[] };

/** The API's messages for these tell a script what to send next. */
function refusalOf({ student }: Run, code?: string): Refusal | undefined {
  switch (code) {
    case "changed_meanwhile":
      return EDITED_ELSEWHERE;
    case "already_saved":
      return {
        message: "Other notes are already saved for this session.",
        choice: "Add these below them",
        allow: [code],
      };
    case "student_exists":
      return {
        message: `${student.name} is already one of your students.`,
        choice: "Add as someone else",
        allow: [code],
      };
    default:
      return undefined;
  }
}
