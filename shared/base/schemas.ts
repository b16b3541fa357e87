import * as z from "zod";
import type { When } from "./dates.ts";
import { ERROR_CODES, type ErrorBody, type Notice } from "./errors.ts";

// Schemas of the small values that stored records and the API's answers share.

export const whenSchema = z.object({ date: z.string(), time: z.string().optional() }) satisfies z.ZodType<When>;

export const noticeSchema = z.object({ code: z.string(), message: z.string() }) satisfies z.ZodType<Notice>;

export const errorSchema = z.object({
  code: z.enum(ERROR_CODES),
  message: z.string(),
  candidates: z.array(z.object({ id: z.string(), name: z.string() })).optional(),
  dates: z.array(z.string()).optional(),
}) satisfies z.ZodType<ErrorBody>;
