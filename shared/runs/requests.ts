import * as z from "zod";
import { isCalendarDate } from "../base/dates.ts";
import type { WorkflowName } from "../base/names.ts";
import { readFields } from "../base/request-fields.ts";
import { withoutControls } from "../base/text.ts";
import { commonFields, oneLine, type RunRequest } from "../drafting/request.ts";
import { ITEM_STATUSES, OWNERS } from "../students/notes/lines.ts";
import { WORKFLOW_BY_NAME } from "../workflows/index.ts";

const { student, instructions, allow } = commonFields;

export const readRunRequest = (workflow: WorkflowName, fields: unknown): RunRequest =>
  readFields(WORKFLOW_BY_NAME[workflow].request, fields);

export const redoRequest = z.strictObject({ student: student.optional(), instructions, allow });
export type RedoRequest = z.output<typeof redoRequest>;

const draftEdit = z.strictObject({
  line: z.string().describe("The id of the line to change or remove.").optional(),
  section: z.string().describe("The id of the section to add a line to.").optional(),
  text: oneLine(2000).describe("For an action item, the task without its owner or due date.").optional(),
  owner: z.enum(OWNERS).optional(),
  due: z.string().refine(isCalendarDate, "write a due date like 2026-12-22").nullable().optional(),
  status: z.enum(ITEM_STATUSES).optional(),
  confirm: z.boolean().describe("Says that a flagged line is right as it stands.").optional(),
  remove: z.boolean().optional(),
});
export type DraftEdit = z.output<typeof draftEdit>;

export const reportEdits = z
  .array(z.strictObject({ id: z.string(), answer: z.string().overwrite(withoutControls).trim().max(20_000) }))
  .describe("Answers to save in place of those that the report has.");

export const approveRequest = z.strictObject({
  notes: z.string().describe("The notes to save, in Markdown, in place of the draft's.").optional(),
  edits: z.array(draftEdit).max(500).describe("Changes to the run's `sections`, in place of `notes`.").optional(),
  report: reportEdits.optional(),
  replace: z.boolean().describe("Save in place of the notes that this session already has.").optional(),
  allow,
});
export type ApproveRequest = z.output<typeof approveRequest>;
