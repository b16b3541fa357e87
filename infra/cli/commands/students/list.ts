import { toCandidate } from "../../../shared/students/match.ts";
import type { Context } from "../context.ts";

export async function studentsCommand(context: Context, options: { json?: boolean }): Promise<number> {
  const { terminal, signal } = context;
  const services = await context.services();
  terminal.progress("Reading the roster…");
  const roster = await (await services.openStore({ signal })).roster();
  const students = roster.map(toCandidate).sort((a, b) => a.name.localeCompare(b.name));

  if (options.json) terminal.printJson(students);
  else if (students.length === 0) terminal.print("No students yet. Add one with mentor new-student.");
  else
    terminal.printTable(
      ["ID", "NAME"],
      students.map(({ id, name }) => [id, name]),
    );
  if (!options.json && services.profile === "example" && !context.settings().exampleData) {
    terminal.note("\nThis is the example profile, whose own students are invented. For yours, see docs/notion.md.");
  }
  return 0;
}
