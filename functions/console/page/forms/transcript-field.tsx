import type { VNode } from "preact";
import { formatCount } from "../../../../shared/base/wording.ts";
import { Icon } from "../components/icon.tsx";
import { FileDrop } from "./file-drop.tsx";
import type { FormValues } from "./form-values.ts";

type Props = { legend: string; values: FormValues; change(changes: FormValues): void };

export function TranscriptField({ legend, values: { file, transcript = "" }, change }: Props): VNode {
  return (
    <fieldset class="stack tight">
      <legend>{legend}</legend>
      <FileDrop title={file ? "Use another file" : "Add a file"} onFile={(chosen) => change({ file: chosen })} />
      {file ? (
        <div class="chosen-file" role="status">
          <Icon name="file" />
          <span class="row-text">
            <strong>{file.name}</strong>
            <span class="muted">{formatCount(Math.ceil(file.size / 1000))} KB</span>
          </span>
          <button type="button" class="button small" onClick={() => change({ file: undefined })}>
            Remove
          </button>
        </div>
      ) : (
        <textarea
          aria-label="Paste a transcript or rough notes"
          placeholder="Or paste a transcript, or your own rough notes"
          rows={4}
          value={transcript}
          onInput={(event) => change({ transcript: event.currentTarget.value })}
        />
      )}
    </fieldset>
  );
}
