import { MINUTE } from "../../../base/clock.ts";
import { LOCAL_MODEL } from "../../../base/names.ts";
import {
  LOCAL_REPLY_LIMIT_MS,
  type Message,
  type Model,
  type ModelReply,
  type ModelRequest,
  NO_USAGE,
  type Usage,
} from "../../model.ts";
import { blocksOf, type Chat, chatForAnswer, chatWithTools } from "./chat.ts";
import { assertNothingCut } from "./context-check.ts";
import { cutOffByServer, noTokenCounts, ToolsUnsupported, tooSlow } from "./errors.ts";
import { complete, type LocalServer } from "./server.ts";

export type LocalOptions = { id: string; url: string; replyLimitMs?: number };

/** A model behind an OpenAI-style server. `id` is `local:NAME`. */
export function localModel({ id, url, replyLimitMs = LOCAL_REPLY_LIMIT_MS }: LocalOptions): Model {
  const server = { url, name: id.slice(LOCAL_MODEL.length + 1) };
  return {
    id,
    async reply(request) {
      request.signal.throwIfAborted();
      const limit = new AbortController();
      const stop = (): void => limit.abort(request.signal.reason);
      const timer = setTimeout(() => limit.abort(tooSlow(server, Math.round(replyLimitMs / MINUTE))), replyLimitMs);
      request.signal.addEventListener("abort", stop);
      try {
        return await reply(server, { ...request, signal: limit.signal });
      } finally {
        clearTimeout(timer);
        request.signal.removeEventListener("abort", stop);
      }
    },
  };
}

/**
 * A server that is given a schema lets the model call no tool. So the tools are offered first, and a reply that calls
 * none is a pause: the loop calls again, and from then on the schema is sent in their place.
 */
async function reply(server: LocalServer, request: ModelRequest): Promise<ModelReply> {
  const { tools, toolChoice, answerSchema, messages } = request;
  const mayCallTools = tools.length > 0 && toolChoice === "auto" && !messages.some(endsLookups);
  if (!mayCallTools) return ask(server, chatForAnswer(request), request);
  if (!answerSchema) return ask(server, chatWithTools(request), request);

  try {
    const lookup = await ask(server, chatWithTools(request), request);
    return lookup.stopReason === "tool_use" ? lookup : pause(lookup.usage);
  } catch (error) {
    // Code has already fetched what a draft needs.
    if (error instanceof ToolsUnsupported) return pause(NO_USAGE);
    throw error;
  }
}

/** The block marks the pause in the history, and is never sent to the server. */
const pause = (usage: Usage): ModelReply => ({ content: [{ type: "thinking" }], stopReason: "pause_turn", usage });

const endsLookups = ({ role, content }: Message): boolean =>
  role === "assistant" && !content.some(({ type }) => type === "tool_use");

const STOP_REASONS = new Map([
  ["stop", "end_turn"],
  ["tool_calls", "tool_use"],
  ["length", "max_tokens"],
  ["content_filter", "refusal"],
]);

async function ask(server: LocalServer, chat: Chat, { messages, signal, listener }: ModelRequest): Promise<ModelReply> {
  let httpStatus = 0;
  let usage = NO_USAGE;
  async function send(sent: Chat) {
    httpStatus = 0;
    const answered = await complete(server, sent, signal, (status) => {
      httpStatus = status;
    });
    if (!answered.usage) throw noTokenCounts(server);
    return { answered, promptTokens: answered.usage.prompt_tokens, answerTokens: answered.usage.completion_tokens };
  }

  try {
    const { answered, ...used } = await send(chat);
    usage = { ...NO_USAGE, inputTokens: used.promptTokens, outputTokens: used.answerTokens };
    const content = blocksOf(answered, messages.length);
    let stopReason = STOP_REASONS.get(answered.choices[0].finish_reason ?? "") ?? "unknown";
    if (stopReason === "max_tokens" && used.answerTokens < chat.max_tokens) throw cutOffByServer(used.answerTokens);
    // Some servers say `stop` after a tool call.
    if (stopReason === "end_turn" && content.some(({ type }) => type === "tool_use")) stopReason = "tool_use";

    await assertNothingCut(chat, used, async (probe) => (await send(probe)).promptTokens);
    return { content, stopReason, usage };
  } catch (error) {
    // A model with no tools is not a failure: the caller goes on without them.
    if (!(error instanceof ToolsUnsupported)) listener?.onFailure({ httpStatus, usage });
    throw error;
  }
}
