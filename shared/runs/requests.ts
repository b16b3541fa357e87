import * as z from "zod";
import { WORKFLOWS, type WorkflowName } from "../base/names.ts";
import { readFields } from "../base/request-fields.ts";
import { commonFields, type RunRequest } from "../drafting/request.ts";
import { WORKFLOW_BY_NAME } from "../workflows/index.ts";
import { answerEdit, draftEdit } from "./edits/schema.ts";

const { student, date, instructions, allow } = commonFields;

export const readRunRequest = (workflow: WorkflowName, fields: unknown): RunRequest =>
  readFields(WORKFLOW_BY_NAME[workflow].request, fields);

export const redoRequest = z.strictObject({
  student: student.describe("Another student, or a new student's name.").optional(),
  date: date.describe("Another date, and its time if you like."),
  workflow: z.enum(WORKFLOWS).describe("For a transcript whose student turns out to be new, or not new.").optional(),
  instructions,
  allow,
});
export type RedoRequest = z.output<typeof redoRequest>;

const notes = z.string().describe("The notes to save, in Markdown, in place of the draft's.").optional();
const edits = z.array(draftEdit).max(500).describe("Changes to the run's `sections`.").optional();
const revision = z
  .string()
  .describe('The `keptEdits.revision` that you read, or "0" if there were none. Refused if they have changed since.')
  .optional();

export const editsRequest = z.strictObject({
  edits,
  report: z.array(answerEdit).max(100).describe("Changes to the report's answers.").optional(),
  notes,
  revision,
});
export type EditsRequest = z.output<typeof editsRequest>;

export const approveRequest = z.strictObject({
  ...editsRequest.shape,
  replace: z.boolean().describe("Save in place of the notes that this session already has.").optional(),
  allow,
});
export type ApproveRequest = z.output<typeof approveRequest>;
