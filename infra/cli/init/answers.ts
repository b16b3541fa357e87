import input from "@inquirer/input";
import password from "@inquirer/password";
import select from "@inquirer/select";
import { decodeText } from "../../../shared/base/decode.ts";
import { AppError } from "../../../shared/base/errors.ts";
import type { GivenSettings } from "../../../shared/wiring/setting-sources.ts";
import type { CommandContext } from "../context.ts";
import { readInputBytes } from "../input.ts";
import { promptStreams } from "../prompt-streams.ts";
import { type Question, questions, type Reading } from "./questions.ts";

/** By setting. An empty value means that the setting is not saved. */
export type Answers = Map<string, string>;

export async function askOnTerminal(context: CommandContext, given: GivenSettings): Promise<Answers> {
  const answers: Answers = new Map();
  context.terminal.note("Enter takes the answer in brackets, and - leaves an optional one out.");
  for (const question of questions(given, answers))
    answers.set(question.setting, await askUntilRight(context, question));
  return answers;
}

async function askUntilRight(context: CommandContext, question: Question): Promise<string> {
  for (;;) {
    const typed = await prompt(context, question).catch(() => {
      throw new AppError("invalid_request", "Stopped. Nothing was saved.");
    });
    const reading = question.read(typed.trim() || question.offered.value);
    if ("value" in reading) return reading.value;
    // Only a key gets here. Its prompt starts afresh, since hidden text cannot be corrected.
    context.terminal.error(reading.problem);
  }
}

function prompt(context: CommandContext, { message, offered, isKey, choices, read }: Question): Promise<string> {
  const streams = promptStreams(context);
  if (isKey) return password({ message, mask: true, toggleMask: false }, streams);
  // A current value that is wrong is not shown: it may be a misplaced key.
  const current: Reading = read(offered.value);
  const shown = "value" in current ? current.value : undefined;
  function validate(typed: string): true | string {
    const reading = read(typed.trim() || offered.value);
    return "value" in reading || reading.problem;
  }
  if (!choices) return input({ message, default: shown, validate, theme: { validationFailureMode: "clear" } }, streams);
  return select(
    { message, choices: choices.map((choice) => ({ ...choice, short: choice.value })), default: shown },
    streams,
  );
}

/** One answer to a line. An empty or missing line takes what is offered. */
export async function readPipedAnswers(context: CommandContext, given: GivenSettings): Promise<Answers> {
  const lines = decodeText(await readInputBytes(context, "-"))
    .split("\n")
    .map((line) => line.trim());
  const answers: Answers = new Map();
  let asked = 0;
  for (const { setting, offered, read } of questions(given, answers)) {
    const typed = lines[asked++];
    const reading = read(typed || offered.value);
    if ("problem" in reading) {
      const place = typed ? `line ${asked} of the answers` : offered.place;
      throw new AppError(
        typed ? "invalid_request" : "invalid_setting",
        `Nothing was saved, because of ${place}. ${reading.problem}`,
      );
    }
    answers.set(setting, reading.value);
  }
  const spare = lines.findIndex((line, at) => line && at >= asked);
  if (spare === -1) return answers;
  throw new AppError(
    "invalid_request",
    `Nothing was saved, because line ${spare + 1} answers no question. See mentor init --help for their order.`,
  );
}
