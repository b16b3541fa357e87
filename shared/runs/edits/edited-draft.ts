import type { Draft, DraftAnswer, DraftSection } from "../../drafting/render/draft-schema.ts";
import type { Run } from "../view.ts";
import { type EditedAnswer, followNotes } from "./report.ts";
import type { RunEdits } from "./schema.ts";
import { type EditedLine, type EditedSection, editSections, type Names } from "./sections.ts";

// The page, the API and approval all get a draft's present state here, so nothing that this imports may need Node.

export type Drafted = Partial<Pick<Draft, "sections" | "report" | "claims">> & { sectionsFromText?: DraftSection[] };

/** `title` is that of the line's section, or its report question. `answer` is that question's id. */
export type Flag = { title: string; line: EditedLine; section?: EditedSection; answer?: string };

export type EditedDraft = { sections: EditedSection[]; report?: EditedAnswer[]; flags: Flag[]; isText: boolean };

export function editedDraft(drafted: Drafted, { edits, report: answers }: RunEdits, names: Names): EditedDraft {
  const edited = editSections(drafted.sections ?? [], edits, names);
  const sections = drafted.sectionsFromText ?? edited;
  const withLines = drafted.report?.map((answer) => withSentences(answer, drafted.claims));
  const report = withLines && followNotes(withLines, edited, answers);
  const flags = [
    ...sections.flatMap((section) =>
      section.lines.filter(({ flagged }) => flagged).map((line) => ({ title: section.title, line, section })),
    ),
    ...(report ?? []).flatMap(({ id, question, flags }) =>
      flags.map((line) => ({ title: question, line, answer: id })),
    ),
  ];
  return { sections, report, flags, isText: drafted.sectionsFromText !== undefined };
}

/** A public run's answers already have its edits in them. This takes them out again. */
export const asDrafted = (run: Run): Drafted => ({
  ...run,
  report: run.report?.map((each) => ({ ...each, answer: each.draftedAnswer ?? each.answer })),
});

/** An older draft has an answer's sentences only among its claims. */
function withSentences(answer: DraftAnswer, claims: Draft["claims"] = []): DraftAnswer {
  if (answer.lines) return answer;
  const own = claims.filter(({ section }) => section === answer.question);
  return { ...answer, lines: own.map((claim, at) => ({ ...claim, id: `${answer.id}-${at}` })) };
}
