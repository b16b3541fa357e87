import { AppError } from "../../../../shared/base/errors.ts";
import { plural } from "../../../../shared/base/text.ts";
import { exportStudents } from "../../../../shared/practice/export/export-students.ts";
import { exportMarkdown } from "../../../../shared/practice/export/markdown.ts";
import type { CommandContext } from "../../context.ts";
import { longRead, openRecords } from "../../record/open.ts";
import { printWarnings } from "../../record/print.ts";

const READING = "Reading the students' records";

/** Exits 1 if part of a record could not be read, so that a script does not take it for a whole backup. */
export async function exportCommand(
  context: CommandContext,
  sought: string | undefined,
  options: { all?: boolean; format?: "json" | "markdown"; json?: boolean },
): Promise<number> {
  const { terminal } = context;
  if ((sought === undefined) !== (options.all === true)) {
    throw new AppError("invalid_request", "Say whom to export: either one student, or --all.");
  }
  const practice = await openRecords(context, READING);
  const data = await exportStudents(practice, sought, longRead(context, practice, READING));
  if (options.format === "markdown" && !options.json) terminal.printMarkdown(exportMarkdown(data).trimEnd());
  else terminal.printJson(data);

  printWarnings(terminal, data.warnings);
  if (!options.json) {
    const sessions = data.students.reduce((count, student) => count + student.sessions.length, 0);
    const exported = `${plural(data.students.length, "student")} and ${plural(sessions, "session")}`;
    terminal.note(`Exported ${exported}, private notes included.`);
  }
  return data.complete ? 0 : 1;
}
