import * as z from "zod";
import { type Draft, draftSchema } from "../../drafting/render/draft-schema.ts";
import { notesMarkdown } from "../../drafting/render/render.ts";
import { WORKFLOW_BY_NAME } from "../../workflows/index.ts";
import { linesToSave } from "../approve/edits.ts";
import type { RunRecord } from "../record.ts";
import { type Drafted, type EditedDraft, editedDraft } from "./edited-draft.ts";
import { hasEdits, NO_EDITS } from "./edits.ts";
import { type KeptEdits, keptEdits } from "./schema.ts";
import { withOwnNotes } from "./sections.ts";
import { sectionsFromText } from "./text-sections.ts";

const editedAnswer = draftSchema.shape.report.unwrap().element.extend({
  draftedAnswer: z.string().describe("Set if `answer` has changed since it was drafted.").optional(),
  notesChanged: z
    .array(z.object({ key: z.string(), line: z.string(), sentence: z.string(), message: z.string() }))
    .describe("Changes to the notes that this answer may no longer agree with. They set `flagged`.")
    .optional(),
});

/** The fields of a `Run` that edits add or change. Its `sections`, `claims` and `draft` stay as they were drafted. */
export const editedFields = z.object({
  report: z.array(editedAnswer).describe("Plain text, with any edits: the only shareable part.").optional(),
  keptEdits: keptEdits.describe("The mentor's edits. `notes`, `report` and `checks.flagged` follow them.").optional(),
  sectionsFromText: draftSchema.shape.sections.describe(
    "To show in place of `sections`, if the notes exist only as text.",
  ),
});

const editsOf = (run: RunRecord): KeptEdits | undefined => run.approval?.edits ?? run.keptEdits;

/** The notes, if they are not what the run's sections and line edits give. */
function notesAsText(run: RunRecord): string | undefined {
  const { approval, output } = run;
  const edits = editsOf(run);
  const notes = approval?.notes ?? edits?.notes ?? output?.notes;
  const isText = !output?.sections || edits?.notes !== undefined || (!edits && notes !== output.notes);
  return isText ? (notes ?? "") : undefined;
}

export function editedDraftOf(run: RunRecord): EditedDraft {
  const edits = editsOf(run);
  const names = { student: run.student.name, mentor: edits?.mentorName };
  return editedDraft({ ...run.output, ...sectionsOf(run) }, edits ?? NO_EDITS, names);
}

function sectionsOf(run: RunRecord): Pick<Drafted, "sections" | "sectionsFromText"> {
  const drafted = run.output?.sections;
  const text = notesAsText(run);
  return {
    sections: drafted && WORKFLOW_BY_NAME[run.workflow].toSave ? withOwnNotes(drafted) : drafted,
    sectionsFromText: text === undefined ? undefined : sectionsFromText(run, text),
  };
}

/** The draft's counts, with the flags that its edits have left. */
export function checksOf(run: RunRecord): Draft["checks"] | undefined {
  const { output } = run;
  if (!output || !hasEdits(editsOf(run) ?? NO_EDITS)) return output?.checks;
  return { ...output.checks, flagged: editedDraftOf(run).flags.length };
}

/** A completed run's draft, as its edits or its approval have left it. */
export function editedOutput(run: RunRecord): z.output<typeof editedFields> & Partial<Draft> {
  const { output, approval } = run;
  if (!output) return {};
  const edits = editsOf(run);
  const edited = edits && hasEdits(edits) ? editedDraftOf(run) : undefined;
  const lines = edits?.edits.length && edited ? linesToSave(edited.sections, run.id) : undefined;
  return {
    ...output,
    ...sectionsOf(run),
    keptEdits: edits,
    notes: approval?.notes ?? edits?.notes ?? (lines ? notesMarkdown(run.attendance, lines) : output.notes),
    report: output.report?.map((drafted, at) => {
      const { flagged, notesChanged = [], answer: followed } = edited?.report?.[at] ?? { ...drafted, notesChanged: [] };
      const answer = approval?.report?.[at]?.answer ?? followed;
      return {
        ...drafted,
        answer,
        flagged,
        ...(answer !== drafted.answer && { draftedAnswer: drafted.answer }),
        ...(notesChanged.length > 0 && { notesChanged }),
      };
    }),
  };
}
