import { OFFLINE_MODEL } from "../../../../shared/base/names.ts";
import { asDrafted, type EditedDraft, editedDraft } from "../../../../shared/runs/edits/edited-draft.ts";
import type { Run } from "../client/api.ts";
import { keptEditsOf } from "./edits/sync.ts";

/** The run's draft with `edits`, which may be newer than those that the server has. */
export function draftOf(run: Run, edits = keptEditsOf(run)): EditedDraft {
  const wereTextEditsDiscarded = run.sections && run.keptEdits?.notes !== undefined && edits.notes === undefined;
  const drafted = { ...asDrafted(run), ...(wereTextEditsDiscarded && { sectionsFromText: undefined }) };
  return editedDraft(drafted, edits, { student: run.student.name, mentor: run.keptEdits?.mentorName });
}

export const aboutOf = ({ about, model }: Run): string =>
  about ??
  (model === OFFLINE_MODEL ? "Made without a language model, by the offline drafter." : `Drafted by ${model}.`);
