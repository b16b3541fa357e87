import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { plural } from "../client/format.ts";
import { useAction } from "../client/hooks.ts";
import { links } from "../client/links.ts";
import { Icon } from "../components/icon.tsx";
import { ErrorNotice } from "../components/notices.tsx";
import { Screen } from "../components/screen.tsx";
import { FileDrop } from "../forms/file-drop.tsx";
import { type ImportResult, importFile } from "./api.ts";
import { ImportSummary, isChange } from "./import-summary.tsx";

/** `parts` has an answer for each request so far. */
type Import = { file: File; dryRun: boolean; parts: ImportResult[] };

/** A chosen file is only previewed. Nothing is saved until the mentor has seen what it would do. */
export function ImportScreen(): VNode {
  const [state, setState] = useState<Import>();
  const action = useAction();

  const start = (file: File, dryRun: boolean): void =>
    action.run(async (signal) => {
      let parts: ImportResult[] = [];
      setState({ file, dryRun, parts });
      for await (const part of importFile(file, dryRun, signal)) {
        parts = [...parts, part];
        setState({ file, dryRun, parts });
      }
    });

  const left = state?.parts.at(-1)?.left;
  return (
    <Screen title="Import students">
      <p class="muted">
        Save your spreadsheet as CSV, with a row for each student and a column called Name. Columns such as Email, Slot
        and Rate are read too. An export from mentor-desk also works. You will see what changes before anything is
        saved.
      </p>
      {!action.busy && (
        <FileDrop
          title={state ? "Choose another file" : "Choose a file"}
          hint="A spreadsheet as CSV, or an export"
          onFile={(file) => start(file, true)}
        />
      )}
      {state && action.busy && (
        <p class="muted" role="status">
          {state.dryRun ? "Reading" : "Importing"} {state.file.name}… {left ? `${plural(left, "student")} to go.` : ""}
        </p>
      )}
      <ErrorNotice error={action.error}>
        {state && action.error?.isTransient && (
          <button type="button" class="button small" onClick={() => start(state.file, state.dryRun)}>
            Try again
          </button>
        )}
      </ErrorNotice>
      {state && left === 0 && (
        <>
          {!state.dryRun && (
            <div class="notice good" role="status">
              <Icon name="check" />
              <p>The import is done.</p>
              <a class="button small" href={links.students}>
                See your students
              </a>
            </div>
          )}
          <ImportSummary name={state.file.name} parts={state.parts} dryRun={state.dryRun} />
          {state.dryRun && state.parts.some(isChange) && (
            <button type="button" class="button primary large" onClick={() => start(state.file, false)}>
              Import
            </button>
          )}
        </>
      )}
    </Screen>
  );
}
