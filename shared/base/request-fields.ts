import * as z from "zod";
import { AppError } from "./errors.ts";

/** The schema of a request's body or a command's flags. */
export type FieldsSchema<Fields> = z.ZodObject & z.ZodType<Fields>;

/** Throws `invalid_request`, naming the field and what it takes. */
export function readFields<Fields>(schema: FieldsSchema<Fields>, fields: unknown): Fields {
  const parsed = z.safeParse<z.ZodType<Fields>>(schema, fields, { reportInput: true });
  if (parsed.success) return parsed.data;
  throw invalidRequest(parsed.error, Object.keys(schema.shape));
}

/** `error` must come from a parse with `reportInput`, which tells a missing field from a wrong one. */
function invalidRequest(error: z.ZodError, knownFields: string[]): AppError {
  // A misspelt field also makes the right one look missing. The misspelling is the better clue.
  const issue = error.issues.find(({ code }) => code === "unrecognized_keys") ?? error.issues[0];
  return new AppError("invalid_request", issue ? explain(issue, knownFields) : "The request is not valid.");
}

function explain(issue: z.core.$ZodIssue, known: string[]): string {
  const field = String(issue.path[0] ?? "");
  if (issue.code === "unrecognized_keys") {
    return `There is no field "${issue.keys[0]?.slice(0, 60)}". The fields are: ${known.join(", ")}.`;
  }
  if (!field) return `Send an object with these fields: ${known.join(", ")}.`;
  if (issue.input === undefined || issue.input === "") return `"${field}" is missing or empty. Give it a value.`;
  if (issue.code === "invalid_value") return `"${field}" must be one of: ${issue.values.join(", ")}.`;
  if (issue.code === "too_big" && issue.origin === "string")
    return `"${field}" is too long. Keep it to ${issue.maximum} characters.`;
  if (issue.code === "invalid_type") return `"${field}" must be of type ${issue.expected}.`;
  return issue.code === "invalid_union"
    ? `"${field}" must be text or a file.`
    : `"${field}" is not valid: ${issue.message}.`;
}
