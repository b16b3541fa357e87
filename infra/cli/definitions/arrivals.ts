import type { Command } from "commander";
import { addCommand, addSubcommand, type Dispatch, refusingUnknownSubcommands } from "./add-command.ts";
import { formatOption, STUDENT_HELP } from "./options.ts";

const commands = () => import("../commands/arrivals.ts");

export function defineArrivals(program: Command, dispatch: Dispatch): void {
  const claim = 'arrivals claim ID --student "Maya Okafor"';
  const summary = "list the transcripts that arrived and wait for you; or claim or dismiss one";
  const arrivals = addCommand(program, "arrivals", summary, "arrivals", claim, "arrivals dismiss ID");

  addSubcommand(arrivals, "claim", "say whose it is, and draft it", claim)
    .argument("<id>", "from mentor arrivals")
    .requiredOption("--student <student>", STUDENT_HELP)
    .option("--new-student", "they are not a student yet, so draft their profile")
    .option("--date <date>", "the session's date (default: as the file states, or the day it arrived)")
    .addOption(formatOption())
    .action((id, given) => dispatch(async (context) => (await commands()).claimCommand(context, id, given)));

  addSubcommand(arrivals, "dismiss", "forget it now; the original stays where it is", "arrivals dismiss ID")
    .argument("<id>", "from mentor arrivals")
    .action((id, given) => dispatch(async (context) => (await commands()).dismissCommand(context, id, given)));

  refusingUnknownSubcommands(arrivals).action((given) =>
    dispatch(async (context) => (await commands()).listCommand(context, given)),
  );
}
