import * as z from "zod";
import { STUDENT_ID } from "../base/id-patterns.ts";

export const studentParameter = z
  .string()
  .regex(STUDENT_ID)
  .optional()
  .describe("A student ID, from /v1/students. A name never goes in a URL.");

export const afterParameter = z.string().optional().describe("The `next` of the page before.");

export const listPageOf = <Item extends z.ZodType>(item: Item) =>
  z.object({
    items: z.array(item),
    next: z.string().describe("Pass it as `after` for the next page. The last page has none.").optional(),
  });
