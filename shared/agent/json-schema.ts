import * as z from "zod";
import { toDotPath } from "zod/v4/core";
import type { JsonSchema, ModelRequest } from "./model.ts";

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

/** The system prompt for a model that would not otherwise see the answer's schema. */
export const systemWithSchema = ({ system, answerSchema }: ModelRequest): string =>
  `${system}\n\nYour final answer must be one JSON object that fits this JSON Schema, with no other text:\n${JSON.stringify(answerSchema)}`;

export function parseAnswer<Answer>(schema: z.ZodType<Answer>, text: string): { answer: Answer } | { fault: string } {
  const json = jsonIn(text);
  if (json === undefined) return { fault: "It is not JSON." };
  const parsed = schema.safeParse(json);
  return parsed.success ? { answer: parsed.data } : { fault: describeIssues(parsed.error) };
}

/**
 * A model that no grammar holds may put its JSON in a code fence or a sentence. Both searches take the widest span,
 * so an answer with two objects is not JSON: choosing one could drop a concern that only the other reports.
 */
function jsonIn(text: string): unknown {
  const between = (open: string, close: string): string =>
    text.slice(text.indexOf(open), text.lastIndexOf(close) + close.length);
  const fenced = between("```", "```").replace(/^```\w*|```$/g, "");
  const outsideFence = text.replace(fenced, "");
  for (const candidate of [text, between("{", "}"), /\{\s*"/.test(outsideFence) ? "" : fenced]) {
    try {
      return JSON.parse(candidate);
    } catch {
      // Try the next.
    }
  }
  return undefined;
}
