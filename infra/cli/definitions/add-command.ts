import type { Command } from "commander";
import type { CommandContext } from "../context.ts";

/** Runs a command with its context, and keeps its exit code. */
export type Dispatch = (command: (context: CommandContext) => Promise<number>) => Promise<void>;

export const examples = (...lines: string[]): string =>
  `\nExamples:\n${lines.map((line) => `  mentor ${line}`).join("\n")}`;

/** Every command takes `--json`, and has examples in its help. */
export const addCommand = (parent: Command, usage: string, summary: string, ...shown: string[]): Command =>
  parent
    .command(usage)
    .description(summary)
    .option("--json", "print JSON")
    .addHelpText("after", examples(...shown));

/** For `mentor students add` and the like. */
export function addSubcommand(parent: Command, usage: string, summary: string, ...shown: string[]): Command {
  return addCommand(parent, usage, summary, ...shown).hook("preAction", (command) => {
    // Commander gives a flag that both commands have to the parent, wherever it was typed.
    for (const option of parent.options) {
      const name = option.attributeName();
      const value: unknown = parent.getOptionValue(name);
      if (value === undefined) continue;
      if (!command.options.some(({ long }) => long === option.long)) command.error(`unknown option '${option.long}'`);
      command.setOptionValue(name, value);
    }
  });
}

/**
 * For a command that has subcommands and also runs by itself, where Commander would answer a misspelt subcommand with
 * "too many arguments". Call it after adding the subcommands, which would otherwise inherit the setting.
 */
export function refusingUnknownSubcommands(parent: Command): Command {
  return parent.allowExcessArguments().hook("preAction", (_, chosen) => {
    if (chosen !== parent || parent.args.length === 0) return;
    const known = parent.commands.map((command) => command.name()).join(", ");
    parent.error(`there is no command '${parent.name()} ${parent.args[0]}'. There are: ${known}`);
  });
}
