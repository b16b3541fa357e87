import * as z from "zod";
import { isCalendarDate, TIME_OF_DAY } from "../../base/dates.ts";
import { ITEM_ID, SESSION_ID, STUDENT_ID } from "../../base/id-patterns.ts";
import { noticeSchema } from "../../base/schemas.ts";
import { isItem, type NoteLine, noteLine } from "../../students/notes/lines.ts";
import { itemView, sessionView, studentView } from "../views.ts";

// The export file. Mentors keep these for years, so a change needs a new `v`, and every older one must still be read.
// The file may come from anywhere: whatever an import uses as an id, a date or an amount of indentation is checked here.

export const EXPORT_FORMAT = "mentor-desk students";
export const EXPORT_VERSION = 2;

/** `run_` for a save by mentor-desk, and `import_` for an import of notes that mentor-desk did not save. */
export const SAVE_KEY = /^(?:run|import)_[0-9a-f]{20}$/;

const isBetween = (value: number, least: number, most: number): boolean =>
  Number.isInteger(value) && value >= least && value <= most;

function isValidLine(line: NoteLine): boolean {
  if (line.kind === "heading") return isBetween(line.level, 1, 6);
  if (line.kind === "milestone") return line.percent >= 0 && line.percent <= 100;
  if ("depth" in line && !isBetween(line.depth, 0, 100)) return false;
  if ("start" in line && !isBetween(line.start ?? 1, 0, 999_999_999)) return false;
  if (!isItem(line)) return true;
  const dates = [line.due, line.since].filter((date) => date !== undefined);
  return ITEM_ID.test(line.id) && !line.legacy && dates.every(isCalendarDate);
}

const exportedSession = sessionView.extend({
  id: z.string().regex(SESSION_ID),
  date: z.string().refine(isCalendarDate),
  time: z.string().regex(TIME_OF_DAY).optional(),
  reportSentAt: z
    .string()
    .refine((text) => !Number.isNaN(Date.parse(text)))
    .optional(),
  lines: z.array(noteLine.refine(isValidLine)).describe("The notes and items as data. An import reads these."),
  savedBy: z.array(z.string().regex(SAVE_KEY)).describe("By these an import knows the session again, in any store."),
});
export type ExportedSession = z.output<typeof exportedSession>;

const exportedStudent = studentView.extend({
  id: z.string().regex(STUDENT_ID),
  name: z.string().trim().min(1).max(2000),
  statusIsDefault: z.literal(true).describe("No status was ever set.").optional(),
  incomplete: z.literal(true).describe("Part of the record could not be read.").optional(),
  sessions: z.array(exportedSession).describe("Newest first."),
  items: z.array(itemView),
});
export type ExportedStudent = z.output<typeof exportedStudent>;

export const studentsExport = z.object({
  format: z.literal(EXPORT_FORMAT),
  v: z.literal(EXPORT_VERSION),
  exportedAt: z.iso.datetime(),
  complete: z.boolean().describe("False if something could not be read. `warnings` says what."),
  warnings: z.array(noticeSchema),
  students: z.array(exportedStudent),
});
export type StudentsExport = z.output<typeof studentsExport>;
