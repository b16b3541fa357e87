import * as z from "zod";
import { ATTENDANCES } from "../../base/names.ts";
import { noticeSchema } from "../../base/schemas.ts";

// The public shape of a month's hours. Fields can be added to it, but never renamed or removed.

const hoursRow = z.object({
  sessionId: z.string(),
  studentId: z.string(),
  name: z.string(),
  payer: z.string().optional(),
  date: z.string(),
  time: z.string().optional(),
  attendance: z.enum(ATTENDANCES),
  minutes: z.number().optional(),
  amount: z.number().describe("Absent if the session is unconfirmed, or has no rate to work it out from.").optional(),
  currency: z.string().optional(),
  unconfirmed: z.literal(true).describe("mentor-desk did not save this session, so it is in no total.").optional(),
});
export type HoursRow = z.output<typeof hoursRow>;

const hoursTotal = z.object({
  payer: z.string().optional(),
  currency: z.string().optional(),
  sessions: z.number().describe("Those that were held or charged for."),
  minutes: z.number(),
  amount: z.number(),
});
export type HoursTotal = z.output<typeof hoursTotal>;

export const hoursView = z.object({
  month: z.string(),
  rows: z.array(hoursRow).describe("Oldest first."),
  totals: z.array(hoursTotal).describe("One for each payer and currency."),
  complete: z.boolean().describe("False if a student could not be read, or not in time. Do not bill from it then."),
  asOf: z.number().describe("When the reading began. If time ran out, pass it back to go on from there."),
  warnings: z.array(noticeSchema),
});
export type Hours = z.output<typeof hoursView>;
