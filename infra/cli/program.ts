import { readFileSync } from "node:fs";
import { type Command, Option } from "commander";
import { shippedPath } from "../../shared/base/package-root.ts";
import { WORKFLOW_BY_NAME } from "../../shared/workflows/index.ts";
import type { Context } from "./context.ts";
import { allowOption, formatOption, STUDENT_HELP, TRANSCRIPT_HELP } from "./options.ts";
import { WORKFLOW_EXAMPLES, workflowOptions } from "./workflow-options.ts";

/** Runs a command with its context, and keeps its exit code. */
export type Dispatch = (command: (context: Context) => Promise<number>) => Promise<void>;

const examples = (...lines: string[]): string => `\nExamples:\n${lines.map((line) => `  mentor ${line}`).join("\n")}`;

const INIT_HELP = `
Piped answers go one to a line, in this order:
  your name, time zone, currency, profile (own, notion or example), model (offline, claude or a model id)
  then, for notion, the link of your students and the token; then, for Claude, the API key
An empty or missing line keeps the current value, and - removes an optional one.`;

/** Names, flags and help. Each command's code is loaded only when it runs, which keeps the command quick. */
export function defineCommands(program: Command, dispatch: Dispatch): void {
  const { version }: { version: string } = JSON.parse(readFileSync(shippedPath("package.json"), "utf8"));
  program
    .name("mentor")
    .description(
      "Briefs before a mentoring session, and notes and the report after it, with a quote behind every claim.",
    )
    .version(version)
    .optionsGroup("Options for every command:")
    .option("--model <id>", "offline, or a Claude model id (default: MENTOR_MODEL, or offline)")
    .option("--profile <name>", "where students are kept: own, notion or example (default: MENTOR_PROFILE, or example)")
    .configureHelp({ showGlobalOptions: true })
    .addHelpText(
      "after",
      examples(
        "init",
        "students",
        'post-session --student "Maya Okafor" --transcript session.vtt',
        "approve RUN",
        'pre-session --student "Maya Okafor"',
      ),
    );

  const command = (usage: string, summary: string, ...shown: string[]): Command =>
    program
      .command(usage)
      .description(summary)
      .option("--json", "print JSON")
      .addHelpText("after", examples(...shown));

  program.commandsGroup("Sessions:");
  for (const workflow of Object.values(WORKFLOW_BY_NAME)) {
    const { name, summary } = workflow;
    const shown = WORKFLOW_EXAMPLES[name] ?? [`${name} --student "Maya Okafor"`];
    const defined = command(name, summary.charAt(0).toLowerCase() + summary.slice(1), ...shown);
    for (const option of workflowOptions(workflow)) defined.addOption(option);
    defined.action((given) =>
      dispatch(async (context) => (await import("./commands/workflow.ts")).workflowCommand(context, name, given)),
    );
  }
  command(
    "approve <run>",
    "save a run's notes to the student's record",
    "approve RUN",
    "runs RUN --format notes > notes.md",
    "approve RUN --notes notes.md",
  )
    .option("--notes <file>", "save these notes in place of the draft's; - for standard input")
    .addOption(allowOption())
    .action((run, given) =>
      dispatch(async (context) => (await import("./commands/approve.ts")).approveCommand(context, run, given)),
    );

  program.commandsGroup("Looking things up:");
  command("runs [run]", "list the last 30 days' runs, or show one", "runs", "runs RUN --format report")
    .addOption(formatOption())
    .option("--delete", "forget the run's transcript and draft")
    .action((run, given) =>
      dispatch(async (context) => (await import("./commands/runs.ts")).runsCommand(context, run, given)),
    );
  command("students", "list the students and their IDs", "students").action((given) =>
    dispatch(async (context) => (await import("./commands/students.ts")).studentsCommand(context, given)),
  );
  command("transcript <file>", "show how a file is read; - for standard input", "transcript session.vtt").action(
    (file, given) =>
      dispatch(async (context) => (await import("./commands/transcript.ts")).transcriptCommand(context, file, given)),
  );
  command(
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
      dispatch(async (context) => (await import("./commands/traces.ts")).tracesCommand(context, run, given)),
    );
  command(
    "ask <question>",
    "ask the research helper, which has a calculator and a calendar",
    'ask "What is 15% of 38 hours?" --model claude-opus-5-5',
    'ask "What do I invoice?" --script example-data/ask-script.json',
  )
    .option("--script <file>", "replay a script's replies in place of a model, showing each turn")
    .action((question, given) =>
      dispatch(async (context) => (await import("./commands/ask.ts")).askCommand(context, question, given)),
    );

  program.commandsGroup("Quality:");
  command("check", "check any notes against their transcript", "check --transcript session.vtt --notes notes.md")
    .requiredOption("--transcript <file>", TRANSCRIPT_HELP)
    .requiredOption("--notes <file>", "the notes, with one claim on each line or bullet")
    .action((given) => dispatch(async (context) => (await import("./commands/check.ts")).checkCommand(context, given)));
  command(
    "eval",
    "score the drafts of the evaluation cases",
    "eval --out before",
    "eval --model claude-opus-5-5 --baseline before/report.json",
  )
    .option("--cases <folder>", "your own cases in place of the shipped ones")
    .option("--baseline <report>", "compare with an earlier report, and exit 1 on a regression")
    .option("--out <path>", "where to write the report (default: under MENTOR_HOME)")
    .action((given) => dispatch(async (context) => (await import("./commands/eval.ts")).evalCommand(context, given)));

  program.commandsGroup("Running it:");
  command(
    "init",
    "answer a few questions, save the settings for every folder, and run doctor",
    "init",
    "init < answers.txt",
  )
    .addHelpText("after", INIT_HELP)
    .action((given) => dispatch(async (context) => (await import("./commands/init.ts")).initCommand(context, given)));
  command("serve", "host the web page, the API and the schedule on this machine", "serve --port 9000")
    .option("--port <number>", "the port to listen on (default: 8787)")
    .action((given) => dispatch(async (context) => (await import("./commands/serve.ts")).serveCommand(context, given)));
  command(
    "doctor",
    "check the settings, the model and the students' records",
    "doctor",
    "doctor --profile notion",
  ).action((given) =>
    dispatch(async (context) => (await import("./commands/doctor.ts")).doctorCommand(context, given)),
  );
  command("secrets", "put the keys into a deployed stack", "secrets", "secrets --show-token")
    .option("--show-token", "print the API's token, and change nothing")
    .option("--new-token", "replace the API's token, and print the new one")
    .action((given) =>
      dispatch(async (context) => (await import("./commands/secrets.ts")).secretsCommand(context, given)),
    );
}
