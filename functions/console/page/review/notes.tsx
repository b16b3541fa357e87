import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Run } from "../client/api.ts";
import { Badge } from "../components/notices.tsx";
import { Sections } from "./lines.tsx";
import { readSections, withTick } from "./sections.ts";

type Props = {
  run: Run;
  edit?: string;
  isEditing: boolean;
  isFrozen: boolean;
  onEdit(notes: string | undefined): void;
};

export function Notes({ run, edit, isEditing, isFrozen, onEdit }: Props): VNode {
  const editor = useRef<HTMLTextAreaElement>(null);
  const notes = edit ?? run.notes ?? "";
  const isWithheld = run.notes === undefined;
  const change = (next: string): void => onEdit(next === run.notes ? undefined : next);
  useLayoutEffect(() => {
    if (!isEditing || isWithheld) return;
    editor.current?.setSelectionRange(0, 0);
    editor.current?.focus();
  }, [isEditing]);

  return (
    <section class="card panel" aria-label="Notes">
      <header>
        <h2>Notes</h2>
        <Badge icon="lock">{run.approvedAt ? "In your records" : "Saved when you approve"}</Badge>
      </header>
      {isEditing ? (
        <div class="stack tight">
          <textarea
            ref={editor}
            class="editor"
            aria-label="Notes, in Markdown"
            placeholder={"Write your own notes.\n\n## Action items\n- [ ] …"}
            rows={isWithheld ? 8 : 20}
            value={notes}
            onInput={(event) => change(event.currentTarget.value)}
          />
          <p class="hint">
            A line that starts with <code>- [ ]</code> comes back in the next brief.
          </p>
        </div>
      ) : (
        <Sections
          sections={readSections(notes, run.claims)}
          heading="h3"
          onTick={isFrozen ? undefined : (line, done) => change(withTick(notes, line, done))}
        />
      )}
      {edit !== undefined && !isWithheld && (
        <p class="hint">
          Edited, and not yet saved.{" "}
          <button type="button" class="link" onClick={() => onEdit(undefined)}>
            Discard my edits
          </button>
        </p>
      )}
    </section>
  );
}
