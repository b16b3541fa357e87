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

const errorBody = z.object({ error: errorSchema }).meta({ id: "Error" });

export const ERROR_RESPONSES: Responses = {
  "4XX": jsonResponse(errorBody, "The request was refused."),
  "5XX": jsonResponse(errorBody, "A setting is wrong, or a service failed."),
};
