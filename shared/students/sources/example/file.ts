import * as z from "zod";
import { readJsonFile } from "../../../base/data-file.ts";
import { isCalendarDate, TIME_OF_DAY } from "../../../base/dates.ts";
import { ATTENDANCES } from "../../../base/names.ts";
import { collapseSpace, withoutControls } from "../../../base/text.ts";

const session = z.strictObject({
  date: z.string().refine(isCalendarDate, "expected a real date such as 2026-11-24"),
  time: z.string().regex(TIME_OF_DAY, "expected a time such as 16:30").optional(),
  attendance: z.enum(ATTENDANCES).optional(),
  /** Markdown, whole or line by line. */
  notes: z.union([z.string(), z.array(z.string())]).default([]),
});

export const exampleStudent = z.strictObject({
  recordId: z.string().min(1),
  name: z
    .string()
    .overwrite((name) => collapseSpace(withoutControls(name)))
    .min(1),
  mentor: z.string().optional(),
  path: z.string().optional(),
  currentProject: z.string().optional(),
  sessionMinutes: z.int().min(5).max(480).optional(),
  nextSession: z.string().optional(),
  meets: z.string().optional(),
  background: z.string().default(""),
  sessions: z.array(session).default([]),
});
export type ExampleStudent = z.output<typeof exampleStudent>;

const studentsFile = z.strictObject({
  version: z.literal(1),
  about: z.string().optional(),
  students: z.array(exampleStudent).superRefine((students, context) => {
    const seen = new Set<string>();
    students.forEach(({ recordId }, at) => {
      if (seen.has(recordId)) {
        context.addIssue({
          code: "custom",
          path: [at, "recordId"],
          message: "another student has this id; give each their own",
        });
      }
      seen.add(recordId);
    });
  }),
});

export const readExampleStudents = (path: string): ExampleStudent[] => readJsonFile(path, studentsFile).students;
