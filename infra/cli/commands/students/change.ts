import { AppError } from "../../../../shared/base/errors.ts";
import { addStudent, changeStudent } from "../../../../shared/practice/students.ts";
import type { CommandContext } from "../../context.ts";
import { EXAMPLE_HINT, hasOnlyInventedStudents } from "../../record/example-hint.ts";
import { openRecords } from "../../record/open.ts";
import { readPairs } from "../../record/pairs.ts";
import { factFields, printWarnings } from "../../record/print.ts";
import type { Terminal } from "../../terminal.ts";

type Options = { allow?: "student_exists"; revision?: string; json?: boolean };

export async function addStudentCommand(
  context: CommandContext,
  name: string,
  pairs: string[],
  options: Options,
): Promise<number> {
  const { terminal } = context;
  const fields = readPairs(pairs, "FIELD=VALUE");
  if (name.includes("=") || "name" in fields) {
    throw new AppError("invalid_request", 'Give the name first, with no "name=": mentor students add "NAME" rate=35.');
  }
  const practice = await openRecords(context, "Adding the student");
  const isFirst = await hasOnlyInventedStudents(context, practice);
  const student = await addStudent(practice, { ...fields, name }, { allowNamesake: options.allow !== undefined });
  printChanged(terminal, "Added", student, options);
  if (isFirst) terminal.note(EXAMPLE_HINT);
  return 0;
}

export async function changeStudentCommand(
  context: CommandContext,
  sought: string,
  pairs: string[],
  options: Options,
): Promise<number> {
  const fields = readPairs(pairs, "FIELD=VALUE");
  const student = await changeStudent(await openRecords(context, "Saving"), sought, fields, {
    revision: options.revision,
    allowNamesake: options.allow !== undefined,
  });
  printChanged(context.terminal, "Changed", student, options);
  return 0;
}

/** The facts are shown as they were read, so that a date that was misunderstood is seen at once. */
function printChanged(
  terminal: Terminal,
  verb: string,
  student: Awaited<ReturnType<typeof changeStudent>>,
  { json }: Options,
): void {
  if (json) terminal.printJson(student);
  else {
    terminal.print(`${verb} ${student.name} (${student.id}).`);
    terminal.printFields(factFields(student));
  }
  printWarnings(terminal, student.warnings);
}
