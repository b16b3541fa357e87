import * as z from "zod";
import { ATTENDANCES, GUARDS } from "../base/names.ts";
import { collapseSpace, withoutControls } from "../base/text.ts";

// The fields from which each workflow builds its request. Routes and command flags follow from that request.

export const oneLine = (maxLength: number) =>
  z
    .string()
    .overwrite((text) => collapseSpace(withoutControls(text)))
    .min(1)
    .max(maxLength);

/** A form or a flag gives a number as text. */
export const minutesField = z.preprocess(
  (value) => (typeof value === "string" && /^\d+$/.test(value.trim()) ? Number(value) : value),
  z.int().min(0, "give 0 to 1440").max(1440, "give 0 to 1440"),
);

export const commonFields = {
  student: oneLine(200).describe("A student ID, a name or the first words of a name."),
  date: oneLine(100)
    .describe(
      "The session's date, and its time if you like. If left out, the day that the transcript states, or today.",
    )
    .optional(),
  instructions: z
    .string()
    .trim()
    .max(4000)
    .describe("What the mentor wants done differently in this draft.")
    .optional(),
  allow: z.array(z.enum(GUARDS)).describe("Guards to lift.").optional(),
  rerun: z.boolean().describe("Start a new run even if an identical one exists.").optional(),
};

export const transcriptFields = {
  transcript: z
    .union([z.string(), z.instanceof(Uint8Array)])
    .describe("The transcript or rough notes, as text or a file.")
    .optional(),
  fileName: oneLine(300).describe("The file's name, which may state the day. A form's file gives its own.").optional(),
};

/** For a workflow that can find its student from the transcript. */
export const foundStudentFields = {
  student: commonFields.student.describe("A student ID or a name. Found from the transcript if left out.").optional(),
};

export const notionFields = {
  fromNotion: z.boolean().describe("Take the transcript from the session's page in Notion.").optional(),
};

/** For a workflow with `toSave`. */
export const approvalFields = {
  approve: z.boolean().describe("Save the notes at once, unless the draft has flags or concerns.").optional(),
};

export const newStudentFields = {
  student: oneLine(200).describe("The new student's name."),
  learningPath: oneLine(200).describe("The student's learning path, if it is known.").optional(),
};

export const attendanceFields = {
  attendance: z.enum(ATTENDANCES).describe("A transcript is required only when the session was held.").optional(),
  minutes: minutesField
    .describe("How long the session took. If left out, the transcript's length, or the student's usual one.")
    .optional(),
};

/** A request to any workflow. */
export type RunRequest = z.output<
  z.ZodObject<
    Omit<typeof commonFields & typeof newStudentFields, "student"> &
      typeof foundStudentFields &
      typeof notionFields &
      typeof transcriptFields &
      typeof approvalFields &
      typeof attendanceFields
  >
>;
