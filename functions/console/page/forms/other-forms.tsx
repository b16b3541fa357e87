import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Roster } from "../client/api.ts";
import { formatDay } from "../client/format.ts";
import { Dialog } from "../components/dialog.tsx";
import { Icon } from "../components/icon.tsx";
import type { Form } from "./form-values.ts";
import type { UnsentForm } from "./unsent-forms.ts";

/** Unsent work that is not in the form on screen. */
export function OtherForms({ form, roster }: { form: Form; roster?: Roster }): VNode | null {
  const [toDiscard, setToDiscard] = useState<UnsentForm>();
  if (form.others.length === 0) return null;

  function describe({ values: { studentId, name, date, fileName, transcript } }: UnsentForm): string {
    const who = roster?.items.find(({ id }) => id === studentId)?.name ?? name;
    return [transcript || !fileName ? "Unsent notes" : `Unsent file ${fileName}`, who, date && formatDay(date)]
      .filter(Boolean)
      .join(" · ");
  }
  async function discard(other: UnsentForm): Promise<void> {
    form.discard(other);
    setToDiscard(undefined);
  }
  return (
    <section class="stack tight" aria-label="Not sent yet">
      {form.others.map((other) => (
        <div key={other.key} class="notice plain">
          <Icon name="file" />
          <p>{describe(other)}</p>
          <div class="buttons">
            <button type="button" class="button small" onClick={() => setToDiscard(other)}>
              Discard
            </button>
            <button type="button" class="button small" onClick={() => form.open(other)}>
              Open
            </button>
          </div>
        </div>
      ))}
      {toDiscard && (
        <Dialog
          title="Discard this for good?"
          confirm="Discard"
          destructive
          onConfirm={() => discard(toDiscard)}
          onClose={() => setToDiscard(undefined)}
        >
          <p>{describe(toDiscard)}</p>
        </Dialog>
      )}
    </section>
  );
}
