import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { deleteRun, type Run, redoRun } from "../client/api.ts";
import { useStoredState } from "../client/hooks.ts";
import { go, links } from "../client/links.ts";
import { watchPlace } from "../client/place.ts";
import { clearStored } from "../client/storage.ts";
import { Dialog } from "../components/dialog.tsx";

export function Redo({ run }: { run: Run }): VNode | null {
  const [isOpen, setOpen] = useState(false);
  const [instructions = "", setInstructions] = useStoredState<string>(`${run.id}:redo`);
  if ((run.attendance ?? "held") !== "held") return null;

  async function redo(): Promise<void> {
    const isStillHere = watchPlace();
    const next = await redoRun(run.id, { instructions: instructions.trim() || undefined });
    setInstructions(undefined);
    if (isStillHere()) go(links.run(next.id));
  }
  return (
    <>
      <button type="button" class="button" onClick={() => setOpen(true)}>
        Redo
      </button>
      {isOpen && (
        <Dialog title="Redo this draft" confirm="Draft again" onConfirm={redo} onClose={() => setOpen(false)}>
          <label class="field">
            What should be different?
            <textarea
              rows={3}
              maxLength={4000}
              placeholder="Shorter, and lead with the project"
              value={instructions}
              onInput={(event) => setInstructions(event.currentTarget.value)}
            />
          </label>
          <p class="hint">
            {run.model === "offline" && "The offline drafter cannot follow instructions; a Claude model does. "}
            Your edits stay with this draft, and do not go to the new one.
          </p>
        </Dialog>
      )}
    </>
  );
}

export function RunLinks({ run, children }: { run: Run; children?: ComponentChildren }): VNode {
  const [isConfirming, setConfirming] = useState(false);
  async function remove(): Promise<void> {
    await deleteRun(run.id);
    clearStored(run.id);
    location.replace(links.today);
  }
  return (
    <div class="run-links">
      {children}
      <a href={links.trace(run.id)}>See the trace</a>
      <button type="button" class="link" onClick={() => setConfirming(true)}>
        Delete this run
      </button>
      {isConfirming && (
        <Dialog
          title="Delete this run?"
          confirm="Delete"
          destructive
          onConfirm={remove}
          onClose={() => setConfirming(false)}
        >
          <p>
            Its draft and transcript are removed permanently. Approved notes stay in your records, and the trace, which
            holds no content, stays too.
          </p>
        </Dialog>
      )}
    </div>
  );
}
