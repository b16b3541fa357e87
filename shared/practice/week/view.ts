import * as z from "zod";
import { ATTENDANCES } from "../../base/names.ts";
import { noticeSchema } from "../../base/schemas.ts";
import { RUN_STATUSES } from "../../runs/record.ts";

// The public shape of the week. Fields can be added to it, but never renamed or removed.

export const bookedSession = z.object({
  studentId: z.string(),
  name: z.string(),
  start: z.string().describe("An ISO 8601 instant. Without `time`, it is the start of the mentor's day."),
  date: z.string().describe("In the mentor's time zone, as `time` is."),
  time: z.string().optional(),
  minutes: z.number().describe("The calendar event's length, or else the student's usual one.").optional(),
});
export type BookedSession = z.output<typeof bookedSession>;

const weekSession = bookedSession.extend({
  ended: z.boolean(),
  brief: z.object({ runId: z.string(), status: z.enum(RUN_STATUSES), outOfDate: z.boolean() }).optional(),
  draftId: z.string().describe("A run that is writing it up, or is waiting for approval.").optional(),
  sessionId: z.string().describe("Once it is written up.").optional(),
  attendance: z.enum(ATTENDANCES).optional(),
});
export type WeekSession = z.output<typeof weekSession>;

export const OWED_KINDS = ["write-up", "draft", "report", "promise"] as const;

export const owedEntry = z.object({
  id: z.string().describe("A draft's is its run's id, a report's its session's, and a promise's its item's."),
  kind: z.enum(OWED_KINDS),
  studentId: z.string().describe("Absent for the draft of a new student.").optional(),
  name: z.string(),
  date: z.string().describe("Of the session."),
  time: z.string().optional(),
  text: z.string().describe("What was promised.").optional(),
  due: z.string().optional(),
  private: z.boolean().describe("A promise from a private part of the notes.").optional(),
});
export type Owed = z.output<typeof owedEntry>;

export const weekView = z.object({
  from: z.string().describe("The first of the seven days."),
  today: z.string(),
  timeZone: z.string(),
  studentCount: z.number(),
  sessions: z.array(weekSession).describe("Earliest first."),
  skipped: z.array(bookedSession),
  owed: z.array(owedEntry).describe("As of now, whichever week was asked for. By kind, and then oldest first."),
  dismissed: z.array(owedEntry).describe("What would be owed, had it not been dismissed."),
  complete: z
    .boolean()
    .describe("False if a student or the calendar could not be read, or not in time. A warning says which."),
  warnings: z.array(noticeSchema.extend({ studentId: z.string().optional() })),
});
export type Week = z.output<typeof weekView>;
