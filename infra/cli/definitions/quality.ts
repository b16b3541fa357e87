import type { Command } from "commander";
import { addCommand, type Dispatch } from "./add-command.ts";
import { TRANSCRIPT_HELP } from "./options.ts";

export function defineQuality(program: Command, dispatch: Dispatch): void {
  addCommand(
    program,
    "check",
    "check any notes against their transcript",
    "check --transcript session.vtt --notes notes.md",
  )
    .requiredOption("--transcript <file>", TRANSCRIPT_HELP)
    .requiredOption("--notes <file>", "the notes, with one claim on each line or bullet")
    .action((given) =>
      dispatch(async (context) => (await import("../commands/check.ts")).checkCommand(context, given)),
    );
  addCommand(
    program,
    "eval",
    "score the drafts of the evaluation cases",
    "eval --out before",
    "eval --model claude-opus-5-5 --baseline before/report.json",
    "eval --answers my-answers",
  )
    .option("--cases <folder>", "your own cases in place of the shipped ones")
    .option("--answers <folder>", "replay recorded answers, and write there each request that has none")
    .option("--baseline <report>", "compare with an earlier report, and exit 1 on a regression")
    .option("--out <path>", "where to write the report (default: under MENTOR_HOME)")
    .action((given) => dispatch(async (context) => (await import("../commands/eval.ts")).evalCommand(context, given)));
}
