import type { Command } from "commander";
import { addCommand, addSubcommand, type Dispatch, refusingUnknownSubcommands } from "./add-command.ts";
import { STUDENT_HELP } from "./options.ts";

const SKIPS = [
  { name: "skip", skipped: true, summary: "skip booked sessions, as for a holiday" },
  { name: "unskip", skipped: false, summary: "put skipped sessions back" },
];
const DISMISSALS = [
  { name: "dismiss", dismissed: true, summary: "take entries off the list of what is owed" },
  { name: "restore", dismissed: false, summary: "bring dismissed entries back" },
];

const commands = () => import("../commands/week.ts");

export function defineWeek(program: Command, dispatch: Dispatch): void {
  const week = addCommand(
    program,
    "week",
    "list seven days of sessions, and what you owe",
    "week",
    "week --date 2027-01-04",
    "week skip 2026-12-24 --until 2027-01-03",
  )
    .option("--date <date>", "the first day (default: today)")
    .option("--student <student>", STUDENT_HELP)
    .option("--dismissed", "also list what you have dismissed");

  for (const { name, skipped, summary } of SKIPS) {
    const shown = [`week ${name} 2026-12-29 --student "Maya Okafor"`, `week ${name} 2026-12-24 --until 2027-01-03`];
    addSubcommand(week, name, summary, ...shown)
      .argument("<date>", "the day; with a time, only the session at that time")
      .option("--until <date>", "the last day, for several")
      .option("--student <student>", "whose sessions (default: everyone's)")
      .action((date, given) =>
        dispatch(async (context) => (await commands()).skipCommand(context, { ...given, date, skipped })),
      );
  }
  for (const { name, dismissed, summary } of DISMISSALS) {
    addSubcommand(week, name, summary, `week ${name} ID`)
      .argument("<id...>", "from mentor week --dismissed")
      .option("--student <student>", "whose they are, which on Notion saves reading everyone")
      .action((ids, given) =>
        dispatch(async (context) => (await commands()).dismissCommand(context, ids, { ...given, dismissed })),
      );
  }

  refusingUnknownSubcommands(week).action((given) =>
    dispatch(async (context) => (await commands()).weekCommand(context, given)),
  );
}
