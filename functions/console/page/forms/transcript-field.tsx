import type { VNode } from "preact";
import { formatCount } from "../../../../shared/base/wording.ts";
import { Icon } from "../components/icon.tsx";
import { FileDrop } from "./file-drop.tsx";
import { fileProblem } from "./form-request.ts";
import { fileValues } from "./form-values.ts";
import type { FormValues } from "./unsent-forms.ts";

type Props = { legend: string; values: FormValues; change(changes: FormValues): void; onFiles?(files: File[]): void };

export function TranscriptField({ legend, values, change, onFiles }: Props): VNode {
  const { file, fileName, transcript, sendsBoth = false } = values;
  const problem = fileProblem(values);
  return (
    <fieldset class="stack tight">
      <legend>{legend}</legend>
      <FileDrop
        title={fileName ? "Use another file" : "Add a file"}
        onFile={(chosen) => change(fileValues(chosen))}
        onFiles={onFiles}
      />
      {fileName && (
        <div class={`chosen-file ${problem ? "bad" : "good"}`} role="status">
          <Icon name={problem ? "alert" : "file"} />
          <span class="row-text">
            <strong>{fileName}</strong>
            <span class="muted">{problem ?? `${formatCount(Math.ceil((file?.size ?? 0) / 1000))} KB`}</span>
          </span>
          <button type="button" class="button small" onClick={() => change(fileValues(undefined))}>
            Remove
          </button>
        </div>
      )}
      {(!fileName || transcript !== undefined) && (
        <textarea
          aria-label="Paste a transcript or rough notes"
          placeholder="Or paste a transcript, or your own rough notes"
          rows={4}
          value={transcript ?? ""}
          onInput={(event) => change({ transcript: event.currentTarget.value })}
        />
      )}
      {fileName && transcript?.trim() && (
        <label class="option">
          <input type="checkbox" checked={sendsBoth} onChange={() => change({ sendsBoth: !sendsBoth })} />
          <span>
            Send these notes too
            <span class="hint">
              {sendsBoth
                ? "They go with the file as instructions, and the report may use them."
                : "Only the file is sent. Your notes are kept here for later."}
            </span>
          </span>
        </label>
      )}
    </fieldset>
  );
}
