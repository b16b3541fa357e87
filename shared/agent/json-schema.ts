import * as z from "zod";
import { toDotPath } from "zod/v4/core";
import type { JsonSchema } from "./model.ts";

/** Structured output refuses these keywords. zod still checks them on the answer. */
const UNSUPPORTED = [
  "$schema",
  "default",
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "multipleOf",
  "minLength",
  "maxLength",
  "minItems",
  "maxItems",
  "pattern",
];

const converted = new WeakMap<z.ZodType, JsonSchema>();

export function toJsonSchema(schema: z.ZodType): JsonSchema {
  let json = converted.get(schema);
  if (!json) {
    const dropUnsupported = (node: JsonSchema): void => {
      for (const keyword of UNSUPPORTED) delete node[keyword];
    };
    json = { ...z.toJSONSchema(schema, { override: ({ jsonSchema }) => dropUnsupported(jsonSchema) }) };
    dropUnsupported(json);
    converted.set(schema, json);
  }
  return json;
}

/** A lower-case enum that accepts any case, because structured output sometimes changes it. */
export const lenientEnum = <const Values extends readonly [string, ...string[]]>(values: Values) =>
  z.preprocess((value) => (typeof value === "string" ? value.toLowerCase() : value), z.enum(values));

export const describeIssues = (error: z.ZodError): string =>
  error.issues
    .slice(0, 10)
    .map((issue) => `${toDotPath(issue.path) || "top level"}: ${issue.message}`)
    .join("; ");

export function parseAnswer<Answer>(schema: z.ZodType<Answer>, text: string): { answer: Answer } | { fault: string } {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return { fault: "It is not JSON." };
  }
  const parsed = schema.safeParse(json);
  return parsed.success ? { answer: parsed.data } : { fault: describeIssues(parsed.error) };
}
