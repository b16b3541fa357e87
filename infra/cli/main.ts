import { Command, CommanderError } from "commander";
import { AppError, toAppError } from "../../shared/base/errors.ts";
import { collapseSpace } from "../../shared/base/text.ts";
import { createCommandContext, type Io } from "./context.ts";
import { reportFailure, showCause } from "./failure.ts";
import { defineCommands } from "./program.ts";
import { createTerminal } from "./terminal.ts";

/** The `mentor` command. Returns the exit code, and never throws. */
export async function main(args: string[], io: Io): Promise<number> {
  const terminal = createTerminal(io.stdout, io.stderr, io.env);
  const program = new Command().exitOverride().configureOutput({
    writeOut: (text) => io.stdout.write(text),
    writeErr: (text) => io.stderr.write(text),
    outputError: () => {},
  });
  let exitCode = 0;
  defineCommands(program, async (command) => {
    exitCode = await command(createCommandContext(io, terminal, program.opts()));
  });

  try {
    await program.parseAsync(args.length > 0 ? args : ["--help"], { from: "user" });
    return exitCode;
  } catch (caught) {
    if (caught instanceof CommanderError && caught.exitCode === 0) return 0;
    const error =
      caught instanceof CommanderError
        ? usageError(caught, program)
        : toAppError(io.signal.aborted ? io.signal.reason : caught);
    // Read from the arguments, since they may not have parsed.
    if (/(^|\0)(--json|--format[\0=]json)(\0|$)/.test(args.join("\0"))) terminal.printJson({ error });
    exitCode = reportFailure({ terminal }, error);
    showCause({ terminal, env: io.env }, error);
    return exitCode;
  }
}

function usageError({ code, message }: CommanderError, program: Command): AppError {
  const cause =
    code === "commander.help"
      ? "no command was given"
      : collapseSpace(message.replace(/^error: /, "")).replace(/\.$/, "");
  return new AppError(
    "invalid_request",
    `${cause.charAt(0).toUpperCase()}${cause.slice(1)}. See ${namesTyped(program).join(" ")} --help.`,
  );
}

/** Such as `mentor`, `students`, `add`: as far as the arguments name a command. */
function namesTyped(command: Command): string[] {
  const next = command.commands.find((each) => each.name() === command.args[0]);
  return [command.name(), ...(next ? namesTyped(next) : [])];
}
