import * as z from "zod";
import type { WorkflowName } from "../base/names.ts";
import { readFields } from "../base/request-fields.ts";
import { commonFields, type RunRequest } from "../drafting/request.ts";
import { WORKFLOW_BY_NAME } from "../workflows/index.ts";

const { student, instructions, allow } = commonFields;

export const readRunRequest = (workflow: WorkflowName, fields: unknown): RunRequest =>
  readFields(WORKFLOW_BY_NAME[workflow].request, fields);

export const redoRequest = z.strictObject({ student: student.optional(), instructions, allow });
export type RedoRequest = z.output<typeof redoRequest>;

export const approveRequest = z.strictObject({
  notes: z.string().describe("The notes to save, in Markdown, in place of the draft's.").optional(),
  allow,
});
export type ApproveRequest = z.output<typeof approveRequest>;
