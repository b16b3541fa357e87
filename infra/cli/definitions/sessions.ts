import { type Command, Option } from "commander";
import { ATTENDANCES } from "../../../shared/base/names.ts";
import { addCommand, addSubcommand, type Dispatch } from "./add-command.ts";
import { revisionOption, STUDENT_HELP, yesOption } from "./options.ts";

const ID_HELP = "the session's id, from mentor students show";

const commands = () => import("../commands/sessions.ts");

export function defineSessions(program: Command, dispatch: Dispatch): void {
  const sessions = addCommand(
    program,
    "sessions",
    "show, amend, move or withdraw a saved session",
    "sessions show ID",
    "sessions amend ID --minutes 30",
    'sessions move ID --student "Maya Lindqvist"',
    "sessions withdraw ID",
  );

  addSubcommand(
    sessions,
    "show",
    "show a session's details, notes and report",
    "sessions show ID",
    "sessions show ID --format report",
    "sessions show ID --format recap",
  )
    .argument("<id>", ID_HELP)
    .addOption(new Option("--format <part>", "print one part alone").choices(["notes", "report", "recap", "json"]))
    .action((id, given) => dispatch(async (context) => (await commands()).showCommand(context, id, given)));

  addSubcommand(
    sessions,
    "amend",
    "correct a session",
    "sessions show ID --format notes > notes.md",
    "sessions amend ID --notes notes.md",
    "sessions amend ID --attendance late-cancelled --charge 17.50",
    "sessions amend ID --sent",
  )
    .argument("<id>", ID_HELP)
    .option("--notes <file>", "these notes in place of the saved ones; - for standard input")
    .option("--date <date>", "its date, which keeps the time unless you give another")
    .addOption(new Option("--attendance <how>", "whether it was held").choices(ATTENDANCES))
    .option("--minutes <number>", "how long it took")
    .option("--charge <amount>", 'an amount to bill in place of the rate; "" clears it')
    .option(
      "--answer <QUESTION=TEXT>",
      "an answer of the report, by its question's id; once for each",
      (pair, earlier: string[] = []) => [...earlier, pair],
    )
    .option("--sent", "the report has been sent")
    .option("--no-sent", "the report has not been sent after all")
    .addOption(revisionOption("session"))
    .action((id, given) => dispatch(async (context) => (await commands()).amendCommand(context, id, given)));

  addSubcommand(
    sessions,
    "move",
    "give a session, and the items agreed in it, to another student",
    'sessions move ID --student "Maya Lindqvist"',
  )
    .argument("<id>", ID_HELP)
    .requiredOption("--student <student>", STUDENT_HELP)
    .addOption(revisionOption("session"))
    .action((id, given) => dispatch(async (context) => (await commands()).moveCommand(context, id, given)));

  addSubcommand(
    sessions,
    "withdraw",
    "remove a session, and undo what it did to the items",
    "sessions withdraw ID",
    "sessions withdraw ID --yes",
  )
    .argument("<id>", ID_HELP)
    .addOption(yesOption())
    .addOption(revisionOption("session"))
    .action((id, given) => dispatch(async (context) => (await commands()).withdrawCommand(context, id, given)));
}
