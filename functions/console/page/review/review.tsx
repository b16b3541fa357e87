import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { hasEdits } from "../../../../shared/runs/edits/edits.ts";
import type { Run } from "../client/api.ts";
import { useAction, useListener } from "../client/hooks.ts";
import { Flags, Warnings } from "./alerts.tsx";
import { isFrozen } from "./api.ts";
import { ApproveBar } from "./approve-bar.tsx";
import { ChangeDetails } from "./change-details.tsx";
import { Concerns } from "./concerns.tsx";
import { aboutOf, draftOf } from "./draft.ts";
import { DiscardEdits, LeftoverEdits } from "./edits/discard.tsx";
import { useEditing } from "./edits/editing.ts";
import { TranscriptOf } from "./evidence.tsx";
import { hasContent, Sections } from "./notes/lines.tsx";
import { Notes } from "./notes/notes.tsx";
import { ReplacedNotice, useReplacement } from "./replaced.tsx";
import { Report, SkipToReport } from "./report/report.tsx";
import { RunLinks } from "./run-actions.tsx";
import { SavedNotice, savedSessionOf, ToSend } from "./saved.tsx";

type Props = { run: Run; onChange(run: Run): void; reload(): void };

export function Review({ run, onChange, reload }: Props): VNode {
  const editing = useEditing(run, onChange);
  const replacement = useReplacement(run);
  const approval = useAction();
  // Two windows can both be in view, so that neither is ever told that it became visible.
  useListener(window, "focus", reload);

  const { sync } = editing;
  const isOpen = !run.approvedAt && replacement !== "replaced";
  const editor = isOpen && !isFrozen(run) ? editing : undefined;
  const draft = draftOf(run, isFrozen(run) ? undefined : sync.edits);
  const sessionId = savedSessionOf(run);
  const shown = draft.sections.filter((section) => !section.saved && hasContent(section));
  // The flags are above the field that is being typed in, which would jump if they changed now.
  const flags = useRef(draft.flags);
  if (!editor?.open) flags.current = draft.flags;

  return (
    <TranscriptOf.Provider value={run.approvedAt ? undefined : run.id}>
      <div class="about">
        <p>{aboutOf(run)}</p>
        {editor && <ChangeDetails run={run} />}
      </div>
      <ReplacedNotice run={run} replacement={replacement} />
      {run.approvedAt && <SavedNotice run={run} at={run.approvedAt} />}
      {isFrozen(run) && !sync.isSaved && <LeftoverEdits run={run} sync={sync} />}
      <div class="review-body" inert={approval.busy}>
        <Concerns run={run} canRedo={editor !== undefined} />
        {!run.approvedAt && <Flags flags={flags.current} date={run.date} editing={editor} />}
        <Warnings run={run} />
        {draft.report && <SkipToReport />}
        <div class={draft.report || sessionId ? "columns" : "stack loose"}>
          <div class="stack loose">
            <Notes run={run} draft={draft} editing={editor} />
            {shown.length > 0 && (
              <div class="card panel">
                <Sections sections={shown} heading="h2" date={run.date} />
              </div>
            )}
          </div>
          {sessionId ? (
            <ToSend sessionId={sessionId} />
          ) : (
            draft.report && <Report report={draft.report} date={run.date} editing={editor} />
          )}
        </div>
      </div>
      <RunLinks run={run}>{editor && hasEdits(sync.edits) && <DiscardEdits editing={editor} />}</RunLinks>
      {isOpen && (
        <ApproveBar
          run={run}
          report={draft.report}
          editing={editing}
          approval={approval}
          onChange={onChange}
          reload={reload}
        />
      )}
    </TranscriptOf.Provider>
  );
}
