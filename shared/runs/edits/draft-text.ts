import { escapeMarkdown } from "../../base/markdown.ts";
import { DRAFT_HEADINGS } from "../../base/wording.ts";
import type { Run } from "../view.ts";
import { asDrafted, editedDraft } from "./edited-draft.ts";
import type { RunEdits } from "./schema.ts";

const list = (title: string, items: readonly string[]): string[] =>
  items.length > 0 ? [`## ${title}`, items.map((item) => `- ${escapeMarkdown(item)}`).join("\n")] : [];

/** A draft that has edits, in Markdown. The quotes are left out: they are in `Run.draft`, which never changes. */
export function editedDraftText(run: Run, edits: RunEdits, title: string): string {
  const { report = [], concerns = [], warnings, notes } = run;
  const { flags } = editedDraft(asDrafted(run), edits, { student: run.student.name });
  return [
    `# ${escapeMarkdown(title)}`,
    `With your edits. For the quotes, see the draft as it was made: mentor runs ${run.id} --unedited`,
    ...list(
      DRAFT_HEADINGS.concerns,
      concerns.map(({ text }) => text),
    ),
    ...list(DRAFT_HEADINGS.flags, [
      ...flags.map(
        ({ title, line }) => `${title}: "${line.text}". ${line.reasons.map((each) => each.message).join(" ")}`,
      ),
      ...report.flatMap(({ question, notesChanged = [] }) =>
        notesChanged.map(({ sentence, message }) => `${question}: "${sentence}". ${message}`),
      ),
    ]),
    ...list(
      DRAFT_HEADINGS.warnings,
      warnings.map(({ message }) => message),
    ),
    ...(notes ? [`## ${DRAFT_HEADINGS.notes}`, notes.replace(/^## /gm, "### ")] : []),
    ...(report.length > 0 ? [`## ${DRAFT_HEADINGS.report}`] : []),
    ...report.flatMap(({ question, answer, flagged }) => [
      `### ${flagged ? "⚠ " : ""}${escapeMarkdown(question)}`,
      answer.split("\n").map(escapeMarkdown).join("\n"),
    ]),
  ].join("\n\n");
}
