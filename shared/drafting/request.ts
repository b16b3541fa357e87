import * as z from "zod";
import { AppError } from "../base/errors.ts";
import { ATTENDANCES, GUARDS, type WorkflowName } from "../base/names.ts";
import { collapseSpace, withoutControls } from "../base/text.ts";

const oneLine = (most: number) =>
  z
    .string()
    .overwrite((text) => collapseSpace(withoutControls(text)))
    .min(1)
    .max(most);

const student = oneLine(200).describe("A student ID, a name or the first words of a name.");
const instructions = z.string().trim().max(4000).describe("What the mentor wants done differently in this draft.");
const allow = z.array(z.enum(GUARDS)).describe("Guards to lift.");

const common = {
  student,
  date: oneLine(100).describe("The session's date, and its time if you like. Today if left out.").optional(),
  instructions: instructions.optional(),
  allow: allow.optional(),
  rerun: z.boolean().describe("Start a new run even if an identical one exists.").optional(),
};

const withTranscript = {
  transcript: z
    .union([z.string(), z.instanceof(Uint8Array)])
    .describe("The transcript or rough notes, as text or a file.")
    .optional(),
  approve: z.boolean().describe("Save the notes at once, unless the draft has flags or concerns.").optional(),
};

export const REQUESTS = {
  "new-student": z.strictObject({
    ...common,
    ...withTranscript,
    student: oneLine(200).describe("The new student's name."),
    learningPath: oneLine(200).describe("The student's learning path, if it is known.").optional(),
  }),
  "pre-session": z.strictObject(common),
  "post-session": z.strictObject({
    ...common,
    ...withTranscript,
    attendance: z.enum(ATTENDANCES).describe("A transcript is required only when the session was held.").optional(),
  }),
} satisfies Record<WorkflowName, z.ZodObject>;

export type RunRequest = z.output<(typeof REQUESTS)["new-student"]> & z.output<(typeof REQUESTS)["post-session"]>;

export const redoRequest = z.strictObject({
  student: student.optional(),
  instructions: instructions.optional(),
  allow: allow.optional(),
});
export type RedoRequest = z.output<typeof redoRequest>;

export const approveRequest = z.strictObject({
  notes: z.string().describe("The notes to save, in Markdown, in place of the draft's.").optional(),
  allow: allow.optional(),
});
export type ApproveRequest = z.output<typeof approveRequest>;

export const readRunRequest = (workflow: WorkflowName, fields: unknown): RunRequest =>
  readFields<RunRequest>(REQUESTS[workflow], fields);

/** Throws `invalid_request`, naming the field and what it takes. */
export function readFields<Fields>(schema: z.ZodType<Fields> & { shape: z.ZodRawShape }, fields: unknown): Fields {
  const parsed = z.safeParse(schema, fields, { reportInput: true });
  if (parsed.success) return parsed.data;
  const issue = parsed.error.issues.find(({ code }) => code === "unrecognized_keys") ?? parsed.error.issues[0];
  throw new AppError(
    "invalid_request",
    issue ? explain(issue, Object.keys(schema.shape)) : "The request is not valid.",
  );
}

function explain(issue: z.core.$ZodIssue, known: string[]): string {
  const field = String(issue.path[0] ?? "");
  if (issue.code === "unrecognized_keys") {
    return `There is no field "${issue.keys[0]?.slice(0, 60)}". The fields are: ${known.join(", ")}.`;
  }
  if (!field) return `Send an object with these fields: ${known.join(", ")}.`;
  if (issue.input === undefined || issue.input === "") return `"${field}" is missing or empty. Give it a value.`;
  if (issue.code === "invalid_value") return `"${field}" must be one of: ${issue.values.join(", ")}.`;
  if (issue.code === "too_big") return `"${field}" is too long. Keep it to ${issue.maximum} characters.`;
  if (issue.code === "invalid_type") return `"${field}" must be of type ${issue.expected}.`;
  return issue.code === "invalid_union"
    ? `"${field}" must be text or a file.`
    : `"${field}" is not valid: ${issue.message}.`;
}
