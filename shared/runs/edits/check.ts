import { AppError } from "../../base/errors.ts";
import type { DraftSection } from "../../drafting/render/draft-schema.ts";
import type { RunRecord } from "../record.ts";
import { combineEdits } from "./edits.ts";
import type { DraftEdit, RunEdits } from "./schema.ts";
import { ACTION_ITEMS, FACT_SECTIONS, withOwnNotes } from "./sections.ts";

const refuse = (message: string): AppError => new AppError("invalid_request", message);

/** `later` on top of `earlier`. Throws unless every edit fits the run's draft. */
export function checkedEdits({ output }: RunRecord, earlier: RunEdits, later: Partial<RunEdits>): RunEdits {
  const questions = output?.report?.map(({ id }) => id) ?? [];
  for (const { id } of later.report ?? []) assertIsQuestion(id, questions);
  if (later.edits?.length && !output?.sections)
    throw refuse('This run has no sections to edit. Give "notes" in place of "edits".');
  if (later.edits?.length && earlier.notes !== undefined)
    throw refuse('These notes are kept as text, so their lines cannot be edited. Give "notes", or discard the edits.');

  const sections = withOwnNotes(output?.sections ?? []).filter(({ saved }) => saved);
  const added = [...earlier.edits, ...(later.edits ?? [])].filter(({ section }) => section !== undefined);
  for (const edit of later.edits ?? []) assertApplies(edit, sections, added);
  return combineEdits(earlier, later);
}

export function assertIsQuestion(id: string, questions: readonly string[]): void {
  if (questions.includes(id)) return;
  throw refuse(`The report has no question "${id}". Its questions are: ${questions.join(", ") || "none"}.`);
}

function assertApplies(edit: DraftEdit, sections: readonly DraftSection[], added: readonly DraftEdit[]): void {
  if ((edit.line === undefined) === (edit.section === undefined)) {
    throw refuse('Each edit needs either "line", to change a line, or "section", to add one.');
  }
  const homeOf = (id?: string): DraftSection | undefined =>
    sections.find(({ lines }) => lines.some((line) => line.id === id));
  const sectionId = edit.section ?? homeOf(edit.line)?.id ?? added.find(({ id }) => id === edit.line)?.section;
  const section = sections.find(({ id }) => id === sectionId);
  if (!section && edit.section !== undefined) {
    throw refuse(`The notes have no section "${edit.section}". They are: ${sections.map(({ id }) => id).join(", ")}.`);
  }
  if (!section) throw refuse(`The notes have no line "${edit.line}". Take its id from the run's sections.`);
  if (edit.section !== undefined && ((edit.text ?? edit.fact) === undefined || edit.remove))
    throw refuse(`A new line in "${section.id}" needs "text", and cannot be removed.`);
  if (edit.id !== undefined && (edit.line !== undefined || homeOf(edit.id)))
    throw refuse(`"id" names a new line, and cannot be that of a drafted one. To change a line, give "line".`);

  const name = edit.line ?? edit.section;
  const drafted = section.lines.find(({ id }) => id === edit.line);
  const isItem = drafted ? drafted.item !== undefined : section.id === ACTION_ITEMS;
  if (!isItem && [edit.owner, edit.due, edit.status].some((value) => value !== undefined))
    throw refuse(`Only an action item has an owner, a due date or a status, and "${name}" is not one.`);
  if (edit.fact && (edit.text !== undefined || !FACT_SECTIONS.includes(section.id)))
    throw refuse(`"fact" takes the place of "text", and only in ${FACT_SECTIONS.join(" or ")}.`);
}
