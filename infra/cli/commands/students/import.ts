import * as z from "zod";
import { readFields } from "../../../../shared/base/request-fields.ts";
import { plural } from "../../../../shared/base/text.ts";
import {
  fromLineField,
  type ImportResult,
  importFile,
  MAX_IMPORT_BYTES,
} from "../../../../shared/practice/import/import-file.ts";
import type { CommandContext } from "../../context.ts";
import { readInputBytes } from "../../input.ts";
import { EXAMPLE_HINT, hasOnlyInventedStudents } from "../../record/example-hint.ts";
import { longRead, openRecords } from "../../record/open.ts";
import { printFilledColumns, printWarnings } from "../../record/print.ts";
import type { Terminal } from "../../terminal.ts";

/** Exits 1 if time ran out before the last student. */
export async function importCommand(
  context: CommandContext,
  path: string,
  options: { dryRun?: boolean; fromLine?: string; json?: boolean },
): Promise<number> {
  const { terminal } = context;
  const { fromLine } = readFields(z.object({ fromLine: fromLineField }), options);
  const bytes = await readInputBytes(context, path, MAX_IMPORT_BYTES);
  const doing = options.dryRun ? "Comparing the students" : "Importing the students";
  const practice = await openRecords(context, doing);
  const isFirst = await hasOnlyInventedStudents(context, practice);
  const read = longRead(context, practice, doing);
  const result = await importFile(practice, bytes, { dryRun: options.dryRun, fromLine, ...read });

  if (options.json) terminal.printJson(result);
  else printResult(terminal, result);
  printWarnings(terminal, result.warnings);
  if (result.left > 0) {
    terminal.warn(
      `Time ran out with ${plural(result.left, "student")} left. Run it again with --from-line ${result.nextLine}.`,
    );
  }
  if (isFirst && !result.dryRun && result.added.length > 0) terminal.note(EXAMPLE_HINT);
  return result.left > 0 ? 1 : 0;
}

function printResult(terminal: Terminal, result: ImportResult): void {
  const { dryRun, added, updated, unchanged } = result;
  if (result.kind === "roster") {
    const columns = result.columns.map(({ number, heading, field, reason }) => [
      heading || `(column ${number})`,
      field ?? `left out. ${reason}`,
    ]);
    terminal.printTable(["COLUMN", "TAKEN FOR"], columns);
    terminal.print("");
  }

  const [wasAdded, wasUpdated] = dryRun ? ["to add", "to update"] : ["added", "updated"];
  const rows: { line: number; id?: string; name?: string; outcome: string }[] = [
    ...added.map((student) => ({ ...student, outcome: wasAdded })),
    ...updated.map((student) => ({ ...student, outcome: `${wasUpdated}: ${student.fields.join(", ")}` })),
    ...unchanged.map((student) => ({ ...student, outcome: "unchanged" })),
    ...(result.kind === "roster" ? result.skipped : []).map(({ line, text }) => ({
      line,
      outcome: `left out, as it is no student: ${text}`,
    })),
  ].sort((a, b) => a.line - b.line);
  if (rows.length > 0) {
    printFilledColumns(
      terminal,
      ["LINE", "ID", "NAME", "RESULT"],
      rows.map(({ line, id, name, outcome }) => [result.kind === "roster" ? String(line) : "", id, name, outcome]),
    );
    terminal.print("");
  }

  terminal.print(
    `${plural(added.length, "student")} ${wasAdded}, ${updated.length} ${wasUpdated}, ${unchanged.length} unchanged.`,
  );
  if (result.kind === "export") {
    const { added, unchanged, notImported } = result.sessions;
    terminal.print(`${plural(added, "session")} ${wasAdded}, ${unchanged} unchanged, ${notImported.length} left out.`);
  }
  if (dryRun) terminal.print("Nothing was saved. To import, run it again without --dry-run.");
}
