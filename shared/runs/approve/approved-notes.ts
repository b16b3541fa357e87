import { AppError } from "../../base/errors.ts";
import type { Attendance } from "../../base/names.ts";
import { withoutControls } from "../../base/text.ts";
import type { DraftAnswer } from "../../drafting/render/draft-schema.ts";
import { isWholeDraft, notesMarkdown } from "../../drafting/render/render.ts";
import { savedLines } from "../../drafting/render/sections.ts";
import { copyOf, type Item } from "../../students/items.ts";
import { readLegacyNotes } from "../../students/legacy.ts";
import { readEditedNotes } from "../../students/notes/edit.ts";
import { withoutFactChanges } from "../../students/notes/fact-changes.ts";
import { isItem, itemIdOf, type NoteLine, type People } from "../../students/notes/lines.ts";
import { fromMarkdown } from "../../students/notes/markdown.ts";
import { reportAnswer, type SessionContent } from "../../students/session.ts";
import { WORKFLOW_BY_NAME } from "../../workflows/index.ts";
import { assertIsQuestion, checkedEdits } from "../edits/check.ts";
import { editedDraft } from "../edits/edited-draft.ts";
import { FIRST_REVISION, hasEdits, NO_EDITS } from "../edits/edits.ts";
import { isSame } from "../edits/merge.ts";
import type { EditedAnswer } from "../edits/report.ts";
import type { AnswerEdit, KeptEdits } from "../edits/schema.ts";
import { withOwnNotes } from "../edits/sections.ts";
import type { RunRecord } from "../record.ts";
import type { ApproveRequest } from "../requests.ts";
import { linesToSave } from "./edits.ts";

const MAX_NOTES_BYTES = 100_000;

/** What the mentor approved. `lines` is absent when the notes came as Markdown, which `linesOf` then reads. */
export type ApprovedNotes = {
  markdown: string;
  lines?: NoteLine[];
  report: SessionContent["report"];
  edits?: KeptEdits;
};

export type Choices = Pick<ApproveRequest, "notes" | "edits" | "report"> & {
  /** Nobody has read the draft, as with `--approve`. */
  unread?: boolean;
};

/** Notes as the mentor typed them, for an approval or an amendment. */
export function readTypedNotes(notes: string): string {
  const text = withoutControls(notes.replace(/\r\n?/g, "\n")).trim();
  if (!/[\p{L}\p{N}]/u.test(text))
    throw new AppError(
      "invalid_request",
      "The notes are empty. Write some, or leave them out to keep those that there are.",
    );
  assertTypedNotes(text);
  return text;
}

/** Unlike `readTypedNotes`, this allows notes that are still empty. */
export function assertTypedNotes(text: string): void {
  if (Buffer.byteLength(text) > MAX_NOTES_BYTES)
    throw new AppError("too_large", "The notes are over 100 KB. Shorten them.");
  if (isWholeDraft(text)) {
    throw new AppError(
      "invalid_request",
      "This is the whole draft, whose concerns and report must not be saved. Edit the notes alone: get them with --format notes.",
    );
  }
}

const nothingToApprove = (message: string): AppError => new AppError("nothing_to_approve", message);

/** Throws if the run has nothing to save, or if an earlier approval has begun to save something else. */
export function approvedNotes(run: RunRecord, choices: Choices, people: People): ApprovedNotes {
  assertApprovable(run);
  if (choices.notes !== undefined && choices.edits)
    throw new AppError("invalid_request", 'Give "notes" or "edits", not both.');
  const { notes: markdown, report, edits } = run.approval ?? {};
  if (markdown === undefined) return editedNotes(run, choices, people);

  const isOtherNotes = (choices.notes ?? choices.edits) && editedNotes(run, choices, people).markdown !== markdown;
  const isOtherReport = choices.report && !isSame(withAnswers(report, choices.report), report);
  if (!isOtherNotes && !isOtherReport) return { markdown, report: report ?? reportToSave(run.output?.report), edits };
  const next = run.approvedAt
    ? `Correct them with: mentor sessions amend ${run.sessionId ?? "SESSION"}`
    : "Approve it with no changes to finish saving.";
  throw new AppError("already_approved", `This run was already approved with other notes. ${next}`);
}

export function assertApprovable({ workflow, status, sessionChange }: RunRecord): void {
  const { toSave, title } = WORKFLOW_BY_NAME[workflow];
  if (!toSave) {
    const approvable = Object.values(WORKFLOW_BY_NAME).flatMap((each) => (each.toSave ? each.name : []));
    throw nothingToApprove(
      `A ${title.toLowerCase()} has no notes to save. Only ${approvable.join(" and ")} runs are approved.`,
    );
  }
  if (status === "failed") throw nothingToApprove("This run failed, so it has no notes. Start it again.");
  if (status !== "completed") throw nothingToApprove("This run has not finished. Approve it when its draft is ready.");
  if (sessionChange === "withdrawn")
    throw nothingToApprove("This run's session was withdrawn. Draft it again to save it.");
}

/** The draft with its kept edits, and those of `choices` on top. */
function editedNotes(run: RunRecord, { unread, ...given }: Choices, people: People): ApprovedNotes {
  const { output, keptEdits } = run;
  const names = { student: run.student.name, mentor: people.mentor[0] };
  // An approval that was cut off is finished with its edits, unless this one brings notes or edits of its own.
  const earlier = (given.notes ?? given.edits) === undefined ? (run.approval?.edits ?? keptEdits) : keptEdits;
  const all = checkedEdits(run, earlier ?? NO_EDITS, given);
  const revision = keptEdits?.revision ?? FIRST_REVISION;
  const edits: KeptEdits | undefined = hasEdits(all) ? { v: 1, ...all, revision, mentorName: names.mentor } : undefined;
  const edited = editedDraft({ ...output, sections: withOwnNotes(output?.sections ?? []) }, all, names);
  const report = reportToSave(edited.report, unread);
  if (all.notes !== undefined) return { markdown: readTypedNotes(all.notes), report, edits };

  const saved = linesToSave(edited.sections, run.id, { unread });
  if (output?.notes === undefined && saved.length === 0)
    throw nothingToApprove("This run's notes were withheld. Add notes of your own, then approve it.");
  if (!output?.sections) return { markdown: output?.notes ?? "", report, edits };
  const lines = unread ? withoutFactChanges(saved) : saved;
  return { markdown: notesMarkdown(run.attendance, lines), lines, report, edits };
}

type AnswerToSave = DraftAnswer & Partial<Pick<EditedAnswer, "isTyped" | "notesChanged">>;

/** A drafted answer that may contradict the edited notes stays marked, which keeps it out of the student's recap. */
function reportToSave(report: readonly AnswerToSave[] | undefined, unread = false): SessionContent["report"] {
  return report?.map((answer) => {
    const isDoubtful = (unread && answer.flagged) || (!answer.isTyped && answer.notesChanged?.length);
    return reportAnswer.parse({ ...answer, ...(isDoubtful ? { unconfirmed: true } : {}) });
  });
}

/** The report with the mentor's answers in place of its own. */
export function withAnswers(
  report: SessionContent["report"],
  edits: readonly AnswerEdit[] = [],
): SessionContent["report"] {
  const ids = report?.map(({ id }) => id) ?? [];
  for (const { id } of edits) assertIsQuestion(id, ids);
  return report?.map((saved) => {
    const { unconfirmed: _unconfirmed, ...checked } = saved;
    const edit = edits.findLast(({ id }) => id === saved.id);
    return edit?.answer !== undefined ? { ...checked, answer: edit.answer } : saved;
  });
}

/** The typed lines to save. `openItems` are the student's, as they are now. */
export function linesOf(
  run: RunRecord,
  { markdown, lines }: ApprovedNotes,
  people: People,
  openItems: readonly Item[],
): { lines: NoteLine[]; attendance: Attendance } {
  const attendance = run.attendance ?? "held";
  if (lines) return { lines, attendance };
  const before = run.output?.sections ? savedLines(run.output.sections) : format1Lines(run, people, openItems);
  const newId = (at: number): string => itemIdOf(`${run.id} typed ${at}`);
  const edited = readEditedNotes(fromMarkdown(markdown, { escaped: true }), { before, people, newId });
  return { lines: edited.lines, attendance: edited.attendance ?? attendance };
}

/** A draft that format 1 made has only Markdown. Its new items are read from that, and its earlier ones are the record's. */
function format1Lines({ id, output }: RunRecord, people: People, openItems: readonly Item[]): NoteLine[] {
  const blocks = fromMarkdown(output?.notes ?? "", { escaped: true });
  const { lines } = readLegacyNotes({ title: "", blocks, wasApproved: true }, people, (at) =>
    itemIdOf(`${id} drafted ${at}`),
  );
  const agreed = lines.filter(isItem).filter(({ status, since }) => status === "open" && !since);
  return [...openItems.map(copyOf), ...agreed.map(({ legacy: _legacy, ...item }) => item)];
}
