import { damagedStudentWarnings } from "../../../../shared/practice/read-each.ts";
import { listStudents } from "../../../../shared/practice/students.ts";
import type { CommandContext } from "../../context.ts";
import { EXAMPLE_HINT, showsInventedStudents } from "../../record/example-hint.ts";
import { openRecords } from "../../record/open.ts";
import { printFilledColumns } from "../../record/print.ts";

export async function listCommand(context: CommandContext, options: { json?: boolean }): Promise<number> {
  const { terminal } = context;
  const practice = await openRecords(context, "Reading the roster");
  const students = (await listStudents(practice)).sort((a, b) => a.name.localeCompare(b.name));
  for (const { message } of await damagedStudentWarnings(practice)) terminal.warn(message);
  if (options.json) {
    terminal.printJson(students);
    return 0;
  }
  // In Notion, a status can be on the student's page, which the roster does not show.
  const unstated = practice.services.profile === "notion" ? "" : "active";
  const rows = students.map(({ id, name, status = unstated, meets }) => [id, name, status, meets]);
  if (rows.length > 0) printFilledColumns(terminal, ["ID", "NAME", "STATUS", "MEETS"], rows);
  else
    terminal.print(
      'No students yet. Add one with mentor students add "NAME", or all with mentor students import FILE.',
    );
  if (showsInventedStudents(context)) terminal.note(EXAMPLE_HINT);
  return 0;
}
