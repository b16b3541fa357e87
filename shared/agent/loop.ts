import type { Ending } from "./endings.ts";
import {
  type JsonSchema,
  type Message,
  type Model,
  type ModelReply,
  type ModelRequest,
  NO_USAGE,
  type RequestListener,
  textOf,
  type Usage,
} from "./model.ts";
import { runTools, type Tool, type ToolOutcome } from "./tools.ts";

export const MAX_MODEL_CALLS = 5;

export type AgentEvent =
  | { type: "model_asked" }
  | { type: "model_replied"; reply: ModelReply; durationMs: number }
  | { type: "model_failed"; durationMs: number; usage: Usage; httpStatus?: number }
  | ({ type: "tool_ran" } & ToolOutcome);

export type Agent = {
  model: Model;
  system: string;
  tools: readonly Tool[];
  answerSchema?: JsonSchema;
  signal: AbortSignal;
  /** Events hold the content of replies and tool results, so the caller must choose what is safe to record. */
  onEvent?: (event: AgentEvent) => void;
};

/** `messages` is the whole history, ready to be continued. */
export type AgentResult = { ending: Ending; messages: Message[] };

/** Asks the model, runs the tools it calls, and repeats until it answers or `maxCalls` calls have been made. */
export async function runAgent(
  agent: Agent,
  opening: readonly Message[],
  maxCalls: number = MAX_MODEL_CALLS,
): Promise<AgentResult> {
  const messages = [...opening];
  const end = (ending: Ending): AgentResult => ({ ending, messages });
  let textBeforePause = "";

  for (let call = 1; call <= maxCalls; call++) {
    // The last call still lists the tools but forbids their use: removing them would invalidate earlier thinking blocks.
    const isLast = call === maxCalls;
    const { content, stopReason, refusalCategory } = await ask(agent, messages, isLast ? "none" : "auto");
    // The API refuses an empty message, and a caller may continue this history.
    if (content.length > 0) messages.push({ role: "assistant", content });

    switch (stopReason) {
      case "end_turn":
        return end({ kind: "answered", text: textBeforePause + textOf(content) });
      case "pause_turn":
        textBeforePause += textOf(content);
        break;
      case "tool_use": {
        const calls = content.filter((block) => block.type === "tool_use");
        if (calls.length === 0) return end({ kind: "unknown_stop" });
        if (isLast) return end({ kind: "turn_limit" });
        const results = await runTools(agent.tools, calls, (outcome) =>
          agent.onEvent?.({ type: "tool_ran", ...outcome }),
        );
        messages.push({ role: "user", content: results });
        textBeforePause = "";
        break;
      }
      // None of the endings below runs a tool: a cut-off call can look complete and be wrong.
      case "max_tokens":
      case "model_context_window_exceeded":
        return end({ kind: "model_truncated" });
      case "refusal":
        return end({ kind: "model_refused", category: refusalCategory });
      case "schema_enforcement_failed":
        return end({ kind: "invalid_answer" });
      default:
        return end({ kind: "unknown_stop" });
    }
  }
  return end({ kind: "turn_limit" });
}

async function ask(agent: Agent, history: Message[], toolChoice: ModelRequest["toolChoice"]): Promise<ModelReply> {
  const { model, system, tools, answerSchema, signal, onEvent } = agent;
  signal.throwIfAborted();
  onEvent?.({ type: "model_asked" });
  let started = performance.now();
  let isReported = false;
  const listener: RequestListener = {
    onFailure(failed) {
      isReported = true;
      onEvent?.({ type: "model_failed", durationMs: performance.now() - started, ...failed });
    },
    onRetry() {
      isReported = false;
      started = performance.now();
    },
  };
  let reply: ModelReply;
  try {
    reply = await model.reply({ system, messages: [...history], tools, toolChoice, answerSchema, signal, listener });
  } catch (error) {
    if (!isReported) onEvent?.({ type: "model_failed", durationMs: performance.now() - started, usage: NO_USAGE });
    throw error;
  }
  onEvent?.({ type: "model_replied", reply, durationMs: performance.now() - started });
  return reply;
}
