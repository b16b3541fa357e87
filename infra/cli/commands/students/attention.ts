import { listAttention } from "../../../../shared/practice/attention/list.ts";
import type { CommandContext } from "../../context.ts";
import { longRead, openRecords } from "../../record/open.ts";
import { printWarnings } from "../../record/print.ts";

const READING = "Reading the students' sessions";

/** Exits 1 if not every student could be read. */
export async function attentionCommand(context: CommandContext, { json }: { json?: boolean }): Promise<number> {
  const { terminal } = context;
  const practice = await openRecords(context, READING);
  const { items, complete, warnings } = await listAttention(practice, {}, longRead(context, practice, READING));
  const students = items.filter(({ attention }) => attention.length > 0).sort((a, b) => a.name.localeCompare(b.name));
  if (json) terminal.printJson(students);
  else if (students.length > 0) {
    const rows = students.flatMap(({ id, name, attention }) =>
      attention.map(({ message }, at) => (at === 0 ? [id, name, message] : ["", "", message])),
    );
    terminal.printTable(["ID", "NAME", "WHY"], rows);
  } else if (complete) terminal.print("No student needs attention.");
  printWarnings(terminal, warnings);
  return complete ? 0 : 1;
}
