import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { EditedDraft } from "../../../../../shared/runs/edits/edited-draft.ts";
import type { Run } from "../../client/api.ts";
import { Badge } from "../../components/notices.tsx";
import { hasWarning } from "../api.ts";
import type { Editing } from "../edits/editing.ts";
import { EditableSections } from "./editable-sections.tsx";
import { hasContent, Sections } from "./lines.tsx";

/** Without `editing`, the notes can only be read. */
type Props = { run: Run; draft: EditedDraft; editing?: Editing };

export function Notes({ run, draft, editing }: Props): VNode {
  const sections = draft.sections.filter(({ saved }) => saved);
  const isText = editing ? !editing.canEditLines : draft.isText;
  return (
    <section class="card panel" aria-label="Notes" id="notes" tabIndex={-1}>
      <header>
        <h2>Notes</h2>
        <Badge icon="lock">
          {run.approvedAt ? "In your records" : editing ? "Saved when you approve" : "Not saved"}
        </Badge>
      </header>
      {editing && hasWarning(run, "withheld") && (
        <p>
          No notes were drafted, so add your own. Later reports are drafted from your notes, so put anything sensitive
          under Private observations, which their writer never sees.
        </p>
      )}
      {!isText && !sections.some(hasContent) && !hasWarning(run, "withheld") && (
        <p class="muted">Only the attendance is recorded. Open action items stay open.</p>
      )}
      {!editing && <Sections sections={sections} heading="h3" date={run.date} />}
      {editing && isText && <TextNotes run={run} draft={draft} editing={editing} />}
      {editing && !isText && (
        <EditableSections sections={sections} editing={editing} date={run.date} student={run.student.name} />
      )}
    </section>
  );
}

/** For a draft of the first release, or notes that were given as a file. The server reads the text into lines. */
function TextNotes({ run, draft, editing }: Required<Props>): VNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const notes = editing.sync.edits.notes ?? run.notes ?? "";
  const isOpen = editing.open?.notes;
  useLayoutEffect(() => {
    if (isOpen) field.current?.focus();
  }, [isOpen]);
  const isShownAsLines = !isOpen && notes !== "" && notes === run.notes;
  return (
    <>
      {isShownAsLines ? (
        <Sections sections={draft.sections.filter(({ saved }) => saved)} heading="h3" date={run.date} />
      ) : (
        <textarea
          ref={field}
          class="editor"
          aria-label="Notes, as text"
          rows={12}
          value={notes}
          onFocus={() => isOpen || editing.edit({ notes: true })}
          onInput={(event) => editing.changeNotes(event.currentTarget.value)}
        />
      )}
      <p class="hint">
        These notes are edited as text, and the report does not follow them. A line that starts with <code>- [ ]</code>{" "}
        is an open action item.
      </p>
      <div class="buttons">
        <button type="button" class="button small" onClick={() => editing.edit(isOpen ? undefined : { notes: true })}>
          {isOpen ? "Keep" : "Edit the notes"}
        </button>
      </div>
    </>
  );
}
