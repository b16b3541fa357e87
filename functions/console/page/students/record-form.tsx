import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ApiError } from "../client/api.ts";
import { useAction, useStoredState } from "../client/hooks.ts";
import { Dialog } from "../components/dialog.tsx";
import { ErrorNotice } from "../components/notices.tsx";
import { type Field, RecordField } from "./record-field.tsx";

export type Values = Record<string, string>;

/** A student or a session as its form shows it. */
export type Version = { values: Values; revision?: string };

/** `typed` has only the fields that differ from `base`, the version on which the typing began. */
type Edit = { base: Version; typed: Values };

type Props = {
  /** Typing is kept under this key until it is saved or discarded. */
  storageKey: string;
  fields: Field[];
  current: Version;
  submit: string;
  save(typed: Values, options: { revision?: string; allow?: string[] }): Promise<void>;
  /** Called when a save finds that the record was changed elsewhere. */
  reread?(): Promise<Version>;
  onClose(): void;
};

const MESSAGES: Record<string, string | undefined> = {
  changed_meanwhile:
    "This was changed somewhere else, so nothing was saved. Your typing is kept. Check the fields, then save again.",
  report_sent: "The report is marked as sent, so it is kept as it is. To change an answer, mark it as not sent first.",
  student_exists: "One of your students already has this name.",
};

/** Sends only what was typed, so that it never undoes a change to another field. */
export function RecordForm({ storageKey, fields, current, submit, save, reread, onClose }: Props): VNode {
  const [edit, setEdit] = useStoredState<Edit>(storageKey);
  const [changedElsewhere, setChangedElsewhere] = useState<string[]>([]);
  const [isDiscarding, setDiscarding] = useState(false);
  const action = useAction();
  const form = useRef<HTMLFormElement>(null);
  const { base, typed } = edit ?? { base: current, typed: {} };
  useLayoutEffect(() => form.current?.focus({ preventScroll: true }), []);

  function type(name: string, value: string): void {
    const changed = Object.entries({ ...typed, [name]: value }).filter(
      ([each, text]) => text !== (base.values[each] ?? ""),
    );
    setEdit(changed.length > 0 ? { base, typed: Object.fromEntries(changed) } : undefined);
  }

  const send = (allow?: string[]): void =>
    action.run(async () => {
      if (!edit) return onClose();
      try {
        await save(typed, { revision: base.revision, allow });
        setEdit(undefined);
      } catch (error) {
        if (reread && error instanceof ApiError && error.code === "changed_meanwhile") {
          const latest = await reread();
          setChangedElsewhere(Object.keys(typed).filter((name) => latest.values[name] !== base.values[name]));
          setEdit({ base: latest, typed });
        }
        throw error;
      }
    });

  function onSubmit(event: Event): void {
    event.preventDefault();
    send();
  }

  async function discard(): Promise<void> {
    setEdit(undefined);
    onClose();
  }

  const { error, busy } = action;
  return (
    <>
      <form class="stack" ref={form} tabIndex={-1} onSubmit={onSubmit}>
        <div class="record-fields">
          {fields
            .filter(({ name, isClosed }) => !isClosed || name in typed)
            .map((field) => (
              <RecordField
                key={field.name}
                field={field}
                value={typed[field.name] ?? base.values[field.name] ?? ""}
                savedElsewhere={changedElsewhere.includes(field.name) ? base.values[field.name] : undefined}
                isLocked={busy}
                onType={(value) => type(field.name, value)}
              />
            ))}
        </div>
        <ErrorNotice error={error && { message: MESSAGES[error.code] ?? error.message }}>
          {error?.code === "student_exists" && (
            <button type="button" class="button small" onClick={() => send(["student_exists"])}>
              Save as someone else
            </button>
          )}
        </ErrorNotice>
        <div class="buttons end">
          <button type="button" class="button" onClick={() => (edit ? setDiscarding(true) : onClose())}>
            Cancel
          </button>
          <button type="submit" class="button primary" aria-busy={busy}>
            {submit}
          </button>
        </div>
      </form>
      {isDiscarding && (
        <Dialog
          title="Discard what you typed?"
          confirm="Discard"
          destructive
          onConfirm={discard}
          onClose={() => setDiscarding(false)}
        >
          <p>It has not been saved.</p>
        </Dialog>
      )}
    </>
  );
}
