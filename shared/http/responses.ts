import type { RouteConfig } from "@hono/zod-openapi";
import * as z from "zod";
import { errorSchema } from "../base/schemas.ts";

/** A route's responses by status, as `/openapi.json` describes them. */
export type Responses = RouteConfig["responses"];

/** A schema with `.meta({ id })` is listed under that name in the document's components. */
export const jsonResponse = (schema: z.ZodType, description: string) => ({
  description,
  content: { "application/json": { schema } },
});

/** The same, for a route whose `?format=` can ask for text. */
export const jsonOrTextResponse = (schema: z.ZodType, description: string) => ({
  description,
  content: { "application/json": { schema }, "text/plain": { schema: z.string() } },
});

export const plainText = (text: string, init: { status?: number; headers?: Record<string, string> } = {}): Response =>
  new Response(`${text}\n`, { ...init, headers: { ...init.headers, "content-type": "text/plain; charset=utf-8" } });

export const locationHeader = (description: string) => ({
  Location: { description, schema: { type: "string" as const } },
});

const errorBody = z.object({ error: errorSchema }).meta({ id: "Error" });

export const ERROR_RESPONSES: Responses = {
  "4XX": jsonResponse(errorBody, "The request was refused."),
  "5XX": jsonResponse(errorBody, "A setting is wrong, or a service failed."),
};
