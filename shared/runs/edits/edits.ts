import type { AnswerEdit, DraftEdit, RunEdits } from "./schema.ts";

export const MAX_LINE_LENGTH = 2000;
export const MAX_FACT_LENGTH = 300;
export const MAX_ANSWER_LENGTH = 20_000;

export const NO_EDITS: RunEdits = { edits: [], report: [] };
export const FIRST_REVISION = "0";

export const hasEdits = ({ edits, report, notes }: RunEdits): boolean =>
  edits.length + report.length > 0 || notes !== undefined;

/** The line that an edit changes or adds. */
export const lineIdOf = ({ line, id }: DraftEdit): string | undefined => line ?? id;

/** `later` on top of `earlier`, with one edit left for each line and each answer. Every new line gets an id. */
export function combineEdits(earlier: RunEdits, later: Partial<RunEdits>): RunEdits {
  const notes = later.notes ?? earlier.notes;
  const edits = onePerLine([...earlier.edits, ...(later.edits ?? [])]);
  const answers = new Map<string, AnswerEdit>();
  for (const edit of [...earlier.report, ...(later.report ?? [])])
    answers.set(edit.id, { ...answers.get(edit.id), ...edit });
  return { edits, report: [...answers.values()], ...(notes !== undefined && { notes }) };
}

function onePerLine(edits: readonly DraftEdit[]): DraftEdit[] {
  const taken = new Set(edits.map(lineIdOf));
  const byLine = new Map<string, DraftEdit>();
  let count = 0;

  function newId(): string {
    do count++;
    while (taken.has(`added-${count}`));
    return `added-${count}`;
  }

  for (const edit of edits) {
    const id = lineIdOf(edit) ?? newId();
    const { line: _line, section, id: _id, ...fields } = { ...byLine.get(id), ...edit };
    // A line is either words or a fact, whichever was given last.
    if (edit.text !== undefined) delete fields.fact;
    else if (edit.fact) delete fields.text;
    if (section !== undefined && fields.remove) byLine.delete(id);
    else byLine.set(id, section === undefined ? { line: id, ...fields } : { section, id, ...fields });
  }
  return [...byLine.values()];
}
