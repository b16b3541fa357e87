import { type Command, Option } from "commander";
import { addCommand, type Dispatch } from "./add-command.ts";

export function defineHours(program: Command, dispatch: Dispatch): void {
  addCommand(
    program,
    "hours",
    "list a month's sessions, with totals by payer and currency",
    "hours",
    "hours 2026-12 --csv > hours.csv",
  )
    .argument("[month]", "such as 2026-12 (default: this month)")
    .addOption(new Option("--csv", "print CSV").conflicts("json"))
    .action((month, given) =>
      dispatch(async (context) => (await import("../commands/hours.ts")).hoursCommand(context, month, given)),
    );
}
