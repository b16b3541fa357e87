import { resolve } from "node:path";
import type { AgentEvent } from "../../../shared/agent/loop.ts";
import { textOf } from "../../../shared/agent/model.ts";
import { readScript, scriptedModel } from "../../../shared/agent/models/scripted.ts";
import { AppError } from "../../../shared/base/errors.ts";
import { OFFLINE_MODEL } from "../../../shared/base/names.ts";
import { ask } from "../../../shared/research/ask.ts";
import { budgetFor, COMMAND_BUDGET_MS, startDeadline } from "../../../shared/runs/deadline.ts";
import type { CommandContext } from "../context.ts";

type ModelTurn = {
  text: string;
  stopReason: string;
  tools: { name: string; input: unknown; result: string; ok: boolean }[];
};

export async function askCommand(
  context: CommandContext,
  question: string,
  options: { script?: string; json?: boolean },
): Promise<number> {
  const { terminal } = context;
  if (!question.trim())
    throw new AppError("invalid_request", "The question is empty. Put one in quotes after mentor ask.");
  if (options.script === undefined && context.settings().model === OFFLINE_MODEL) {
    throw new AppError(
      "not_configured",
      "mentor ask needs a Claude model id or local:NAME (--model or MENTOR_MODEL), or a script to replay (--script FILE).",
    );
  }
  const services = await context.services();
  const model =
    options.script === undefined
      ? await services.model()
      : scriptedModel(readScript(resolve(context.cwd, options.script)));
  // With a script, the turns are the output. With a real model they are only progress.
  const show = options.json ? () => {} : options.script === undefined ? terminal.note : terminal.print;
  const turns: ModelTurn[] = [];

  function onEvent(event: AgentEvent): void {
    if (event.type === "model_asked") terminal.progress("Thinking…");
    if (event.type === "model_replied") {
      const turn = { text: textOf(event.reply.content), stopReason: event.reply.stopReason, tools: [] };
      show(
        `ModelTurn ${turns.push(turn)} (${turn.stopReason})${turn.stopReason === "tool_use" && turn.text ? `: ${turn.text}` : ""}`,
      );
    }
    if (event.type === "tool_ran") {
      const { call, result } = event;
      turns.at(-1)?.tools.push({ name: call.name, input: call.input, result: result.content, ok: !result.is_error });
      show(`  ${call.name} ${JSON.stringify(call.input)} → ${result.is_error ? "error: " : ""}${result.content}`);
    }
  }

  const { signal } = startDeadline(services, budgetFor(model.id, COMMAND_BUDGET_MS), context.signal);
  const answer = await ask(question, {
    model,
    system: services.prompts.text("research"),
    clock: services.clock,
    timeZone: services.timeZone,
    signal,
    onEvent,
  });
  if (options.json) terminal.printJson({ answer, turns });
  else terminal.print(answer);
  return 0;
}
