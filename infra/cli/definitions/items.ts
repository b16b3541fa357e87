import { type Command, Option } from "commander";
import { OWNERS } from "../../../shared/students/notes/lines.ts";
import { addCommand, addSubcommand, type Dispatch, refusingUnknownSubcommands } from "./add-command.ts";
import { STUDENT_HELP } from "./options.ts";

const CHANGES = [
  { name: "done", status: "done", summary: "tick items" },
  { name: "drop", status: "dropped", summary: "close items that will not be done" },
  { name: "reopen", status: "open", summary: "open items again" },
] as const;

const commands = () => import("../commands/items.ts");

export function defineItems(program: Command, dispatch: Dispatch): void {
  const items = addCommand(
    program,
    "items",
    "list the open action items; or tick, drop or reopen them",
    "items",
    "items --owner mentor",
    'items --student "Maya Okafor"',
    "items done ID ID",
  )
    .option("--student <student>", STUDENT_HELP)
    .addOption(new Option("--owner <owner>", "whose task it is").choices(OWNERS))
    .option("--refresh", "read every Notion page again, and not only those known to have changed");

  for (const { name, status, summary } of CHANGES) {
    addSubcommand(items, name, summary, `items ${name} ID`, `items ${name} ID ID --student "Maya Okafor"`)
      .argument("<id...>", "from mentor items, or mentor students show")
      .option("--student <student>", "whose items they are, which on Notion saves reading everyone")
      .action((ids, given) =>
        dispatch(async (context) => (await commands()).statusCommand(context, ids, status, given)),
      );
  }

  refusingUnknownSubcommands(items).action((given) =>
    dispatch(async (context) => (await commands()).listCommand(context, given)),
  );
}
