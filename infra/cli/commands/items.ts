import { type ItemFilter, listOpenItems, type OpenItems, setItemStatus } from "../../../shared/practice/items.ts";
import type { ItemView } from "../../../shared/practice/views.ts";
import type { CommandContext } from "../context.ts";
import { longRead, openRecords } from "../record/open.ts";
import { printItems, printWarnings } from "../record/print.ts";
import type { Terminal } from "../terminal.ts";

const READING = "Reading the students' sessions";

/** Exits 1 if time ran out before every student was read. */
export async function listCommand(
  context: CommandContext,
  { json, ...filter }: ItemFilter & { json?: boolean },
): Promise<number> {
  const { terminal } = context;
  const practice = await openRecords(context, READING);
  const found = await listOpenItems(practice, filter, longRead(context, practice, READING));
  if (json) terminal.printJson(found.items);
  else if (found.items.length > 0) printByStudent(terminal, found, practice.today);
  else if (found.complete) terminal.print(noItemsText(filter, found));
  printWarnings(terminal, found.warnings);
  return found.complete ? 0 : 1;
}

function printByStudent(terminal: Terminal, { items, names }: OpenItems, today: string): void {
  const byStudent = new Map([...names.keys()].map((id): [string, ItemView[]] => [id, []]));
  for (const item of items) byStudent.get(item.studentId)?.push(item);
  const groups = [...byStudent]
    .flatMap(([id, theirs]) => (theirs.length > 0 ? { name: names.get(id) ?? id, theirs } : []))
    .sort((a, b) => a.name.localeCompare(b.name));
  for (const [at, { name, theirs }] of groups.entries()) {
    if (at > 0) terminal.print("");
    terminal.printHeading(name);
    printItems(terminal, theirs, today);
  }
  terminal.note("\nTo close one: mentor items done ID, or mentor items drop ID");
}

function noItemsText({ student, owner }: ItemFilter, { names }: OpenItems): string {
  const where = student === undefined ? "" : ` in ${[...names.values()][0]}'s record`;
  if (owner) return `No open items${where} have the owner "${owner}".`;
  return `No open items${where}. They come from the notes that you approve.`;
}

const VERBS = { done: "Done", dropped: "Dropped", open: "Reopened" };

export async function statusCommand(
  context: CommandContext,
  ids: string[],
  status: keyof typeof VERBS,
  options: { student?: string; json?: boolean },
): Promise<number> {
  const { terminal } = context;
  const practice = await openRecords(context, READING);
  const { onProgress } = longRead(context, practice, READING);
  const { items, warnings } = await setItemStatus(practice, ids, status, options.student, onProgress);
  if (options.json) terminal.printJson(items);
  else terminal.printFields(items.map(({ id, text }) => [`${VERBS[status]} ${id}`, text]));
  printWarnings(terminal, warnings);
  return 0;
}
