import { type Command, Option } from "commander";
import { addCommand, type Dispatch } from "./add-command.ts";
import { formatOption, STUDENT_HELP } from "./options.ts";

export function defineLookups(program: Command, dispatch: Dispatch): void {
  addCommand(program, "runs [run]", "list the last 30 days' runs, or show one", "runs", "runs RUN --format report")
    .addOption(formatOption())
    .option("--unedited", "show the draft as it was made, with its quotes")
    .option("--turn <number>", "show the talk around this turn of its transcript")
    .addOption(new Option("--retry", "try a waiting run now").conflicts("delete"))
    .option("--delete", "forget the run's transcript and draft")
    .action((run, given) =>
      dispatch(async (context) => (await import("../commands/runs.ts")).runsCommand(context, run, given)),
    );
  addCommand(
    program,
    "transcript <file>",
    "show how a file is read; - for standard input",
    "transcript session.vtt",
  ).action((file, given) =>
    dispatch(async (context) => (await import("../commands/transcript.ts")).transcriptCommand(context, file, given)),
  );
  addCommand(
    program,
    "traces [run]",
    "show what runs did, with no student content",
    "traces RUN",
    'traces --student "Maya Okafor"',
    "traces --since 7d --stats",
  )
    .option("--student <student>", STUDENT_HELP)
    .addOption(new Option("--fingerprint <hex>", "runs whose transcript had this fingerprint").conflicts("transcript"))
    .option("--transcript <file>", "runs that were given this transcript")
    .option("--since <date>", "a date, or a number of days such as 7d")
    .option("--stats", "success rate, latency, tokens, cost and edits")
    .action((run, given) =>
      dispatch(async (context) => (await import("../commands/traces.ts")).tracesCommand(context, run, given)),
    );
  addCommand(
    program,
    "ask <question>",
    "ask the research helper, which has a calculator and a calendar",
    'ask "What is 15% of 38 hours?" --model claude-opus-5-5',
    'ask "What do I invoice?" --script example-data/ask-script.json',
  )
    .option("--script <file>", "replay a script's replies in place of a model, showing each turn")
    .action((question, given) =>
      dispatch(async (context) => (await import("../commands/ask.ts")).askCommand(context, question, given)),
    );
}
