import type { Command } from "commander";
import { addCommand, type Dispatch } from "./add-command.ts";

const INIT_HELP = `
Piped answers go one to a line, in this order:
  your name, time zone, currency, profile (own, notion or example), model (offline, claude, a model id or local:NAME)
  then, for notion, the link of your students and the token; then, for Claude, the API key,
  or for a local model, its server's address
An empty or missing line keeps the current value, and - removes an optional one.`;

export function defineRunning(program: Command, dispatch: Dispatch): void {
  addCommand(
    program,
    "init",
    "answer a few questions, save the settings for every folder, and run doctor",
    "init",
    "init < answers.txt",
  )
    .addHelpText("after", INIT_HELP)
    .action((given) => dispatch(async (context) => (await import("../commands/init.ts")).initCommand(context, given)));
  addCommand(program, "serve", "host the web page, the API and the schedule on this machine", "serve --port 9000")
    .option("--port <number>", "the port to listen on (default: 8787)")
    .action((given) =>
      dispatch(async (context) => (await import("../commands/serve.ts")).serveCommand(context, given)),
    );
  addCommand(
    program,
    "doctor",
    "check the settings, the model and the students' records",
    "doctor",
    "doctor --profile notion",
  )
    .option("--remove <record>", "remove a stored record that cannot be read, by the name that doctor gave it")
    .action((given) =>
      dispatch(async (context) => (await import("../commands/doctor.ts")).doctorCommand(context, given)),
    );
  addCommand(program, "secrets", "put the keys into a deployed stack", "secrets", "secrets --show-token")
    .option("--show-token", "print the API's token, and change nothing")
    .option("--new-token", "replace the API's token, and print the new one")
    .action((given) =>
      dispatch(async (context) => (await import("../commands/secrets.ts")).secretsCommand(context, given)),
    );
}
