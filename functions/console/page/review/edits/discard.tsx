import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isSame } from "../../../../../shared/runs/edits/merge.ts";
import type { Run } from "../../client/api.ts";
import { Dialog } from "../../components/dialog.tsx";
import { type Editing, focusSoon } from "./editing.ts";
import { type EditSync, keptEditsOf } from "./sync.ts";

export function DiscardEdits({ editing }: { editing: Editing }): VNode {
  const [isAsking, setAsking] = useState(false);
  async function discard(): Promise<void> {
    editing.discard();
    focusSoon("notes");
  }
  return (
    <>
      <button type="button" class="link" onClick={() => setAsking(true)}>
        Discard my edits
      </button>
      {isAsking && (
        <Dialog
          title="Discard your edits?"
          confirm="Discard"
          destructive
          onConfirm={discard}
          onClose={() => setAsking(false)}
        >
          <p>The notes and the report go back to how they were drafted, on every device. This cannot be undone.</p>
        </Dialog>
      )}
    </>
  );
}

/** For edits that had not reached the server when the run was approved somewhere else. */
export function LeftoverEdits({ run, sync }: { run: Run; sync: EditSync }): VNode {
  const kept = keptEditsOf(run);
  const isNew = (edit: object): boolean => ![...kept.edits, ...kept.report].some((each) => isSame(each, edit));
  const { edits, report, notes } = sync.edits;
  const words = [
    notes !== kept.notes && notes,
    ...edits.filter(isNew).map(({ text, fact }) => text ?? fact?.value),
    ...report.filter(isNew).map(({ answer }) => answer),
  ].filter(Boolean);
  return (
    <section class="callout warn" aria-label="Edits left over">
      <p>This draft was approved without your latest edits. To use them, correct the saved session.</p>
      {words.length > 0 && <textarea aria-label="What you typed" readOnly rows={4} value={words.join("\n\n")} />}
      <div class="buttons">
        <button type="button" class="button small" onClick={() => sync.change(kept)}>
          Forget these edits
        </button>
      </div>
    </section>
  );
}
