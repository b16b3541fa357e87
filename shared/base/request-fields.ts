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
  // An entry of a list of plain values is named by its list, and a field inside an entry by its place: `edits[2].due`.
  const isNested = issue.path.length > 2 || issue.code === "unrecognized_keys";
  const field = z.core.toDotPath(isNested ? issue.path : issue.path.slice(0, 1));
  if (issue.code === "unrecognized_keys") {
    const unknown = issue.keys[0]?.slice(0, 60);
    return field
      ? `"${field}" has no field "${unknown}". Check its spelling.`
      : `There is no field "${unknown}". The fields are: ${known.join(", ")}.`;
  }
  if (!field) return `Send an object with these fields: ${known.join(", ")}.`;
  if (issue.input === undefined || issue.input === "") return `"${field}" is missing or empty. Give it a value.`;
  if (issue.code === "invalid_value") return `"${field}" must be one of: ${issue.values.join(", ")}.`;
  if (issue.code === "too_big" && issue.origin === "string")
    return `"${field}" is too long. Keep it to ${issue.maximum} characters.`;
  if (issue.code === "invalid_type") {
    if (issue.expected === "object") return `Each entry of "${field}" must be an object.`;
    const isNumber = issue.expected === "number" || issue.expected === "int";
    return isNumber ? `"${field}" must be a whole number.` : `"${field}" must be of type ${issue.expected}.`;
  }
  if (issue.code !== "invalid_union") return `"${field}" is not valid: ${issue.message}.`;
  const takesNumber = issue.errors.flat().some((each) => each.code === "invalid_type" && each.expected === "number");
  return `"${field}" must be text or a ${takesNumber ? "number" : "file"}.`;
}
