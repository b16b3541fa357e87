import { readFileSync } from "node:fs";
import { type Command, Help } from "commander";
import { shippedPath } from "../../shared/base/package-root.ts";
import { type Dispatch, examples } from "./definitions/add-command.ts";
import { defineArrivals } from "./definitions/arrivals.ts";
import { defineAssistants } from "./definitions/assistants.ts";
import { defineDrafting } from "./definitions/drafting.ts";
import { defineHours } from "./definitions/hours.ts";
import { defineItems } from "./definitions/items.ts";
import { defineLookups } from "./definitions/lookups.ts";
import { defineQuality } from "./definitions/quality.ts";
import { defineRunning } from "./definitions/running.ts";
import { defineSessions } from "./definitions/sessions.ts";
import { defineStudents } from "./definitions/students.ts";
import { defineWeek } from "./definitions/week.ts";

/** In the order of `mentor --help`. */
const GROUPS = {
  "Sessions:": [defineWeek, defineDrafting, defineArrivals, defineHours],
  "The students' records:": [defineStudents, defineSessions, defineItems],
  "Looking things up:": [defineLookups],
  "Quality:": [defineQuality],
  "Running it:": [defineRunning, defineAssistants],
};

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
    .option("--model <id>", "offline, a Claude model id, or local:NAME (default: MENTOR_MODEL, or offline)")
    .option("--profile <name>", "where students are kept: own, notion or example (default: MENTOR_PROFILE, or example)")
    .configureHelp({
      showGlobalOptions: true,
      // The default would list the flags of `mentor items` under `mentor items done` too.
      visibleGlobalOptions: (command) => (command === program ? [] : [...program.options]),
      // The arguments of `mentor students set` would leave no room for its summary.
      subcommandTerm: (command) => (command.parent?.parent ? command.name() : new Help().subcommandTerm(command)),
    })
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

  for (const [heading, definitions] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const define of definitions) define(program, dispatch);
  }
}
