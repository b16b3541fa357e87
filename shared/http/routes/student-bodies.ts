import * as z from "zod";
import { revisionField } from "../../practice/sessions/amend.ts";
import type { STUDENT_FIELDS, StudentFields } from "../../practice/students.ts";

const text = (description: string) => z.string().describe(description);

/** Each takes what `mentor students set` takes, and what a `Student` holds. The operations read the values. */
const FIELDS = {
  status: text("active, paused or finished."),
  aliases: z.array(z.string()).describe("Other names that the student has in transcripts."),
  email: text("One address."),
  path: text("Their learning path."),
  currentProject: text("The project that they are on."),
  deadline: text("The current project's, as a date."),
  sessionMinutes: z.union([z.number(), z.string()]).describe("Such as 45 or 1 hour."),
  meets: text("Their usual slot, such as Tuesdays 4:30 PM."),
  nextSession: text("A date, with or without a time."),
  rate: text("35 or £35 for a session, or 40 EUR/hour."),
  payer: text("Who pays for their sessions."),
  form: text("The report form."),
  background: text("Markdown. Drafts are written from it."),
} satisfies Record<Exclude<(typeof STUDENT_FIELDS)[number], "name">, z.ZodType>;

type Clearable = { [Name in keyof typeof FIELDS]: z.ZodOptional<z.ZodNullable<(typeof FIELDS)[Name]>> };
const clearable = Object.fromEntries(
  Object.entries(FIELDS).map(([name, field]) => [name, field.nullable().optional()]),
) as Clearable;

const allow = z.array(z.enum(["student_exists"])).describe("Lifts the guard against two students of one name.");

export const addStudentBody = z.strictObject({ name: z.string(), ...clearable, allow: allow.optional() });

export const changeStudentBody = z.strictObject({
  name: z.string().optional(),
  ...clearable,
  revision: revisionField,
  allow: allow.optional(),
});

/** The values as they would be typed, so `null` becomes the empty value that clears a field. */
export const asTyped = (fields: Omit<z.output<typeof changeStudentBody>, "revision" | "allow">): StudentFields =>
  Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, [value ?? []].flat().join(", ")]));
