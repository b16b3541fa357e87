import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useAction } from "../client/hooks.ts";
import { ErrorNotice } from "./notices.tsx";

type Props = {
  title: string;
  confirm: string;
  destructive?: boolean;
  onConfirm(): Promise<void>;
  onClose(): void;
  children: ComponentChildren;
};

/** Open for as long as it is rendered. It stays open if `onConfirm` fails, and says why. */
export function Dialog({ title, confirm, destructive, onConfirm, onClose, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const action = useAction();
  useLayoutEffect(() => dialog.current?.showModal(), []);

  function submit(event: Event): void {
    event.preventDefault();
    action.run(onConfirm);
  }
  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <h2 id={titleId}>{title}</h2>
        {children}
        <ErrorNotice error={action.error} />
        <div class="buttons end">
          <button type="button" class="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button type="submit" class={destructive ? "button danger" : "button primary"} aria-busy={action.busy}>
            {confirm}
          </button>
        </div>
      </form>
    </dialog>
  );
}
