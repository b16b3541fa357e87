import Anthropic from "@anthropic-ai/sdk";
import { type Clock, SECOND, systemClock } from "../../base/clock.ts";
import { isTransient } from "../../base/errors.ts";
import type { Model, ModelReply, ModelRequest, ReplyBlock } from "../model.ts";
import { claudeError } from "./claude-errors.ts";

/** The model's thinking counts against this limit too. */
const MAX_TOKENS = 32_000;
const MAX_ATTEMPTS = 3;
/** If the server asks for a longer wait, the call fails and the run's queue retries it later. */
const LONGEST_WAIT_MS = 10 * SECOND;
/** The longest wait for the response to begin, or for its next event. The caller's signal limits the whole call. */
const IDLE_TIMEOUT_MS = 120 * SECOND;
/** A refusal's category is shown to the mentor only in this form. Free text from the server could quote the request. */
const PLAIN_IDENTIFIER = /^[a-z][a-z0-9_]{0,39}$/;

export type ClaudeOptions = { id: string; apiKey: string; baseUrl?: string; clock?: Clock; fetch?: typeof fetch };

export function claudeModel({ id, clock = systemClock, ...connection }: ClaudeOptions): Model {
  const client = createClient(connection);
  return {
    id,
    async reply(request) {
      const { signal } = request;
      // The SDK's retries are off: they skip a dropped stream, retry a spend limit, and wait as long as the server says.
      for (let attempt = 1; ; attempt++) {
        try {
          return toReply(await streamMessage(client, toParams(id, request), signal));
        } catch (thrown) {
          signal.throwIfAborted();
          const error = claudeError(thrown, id);
          const wait = error.retryAfterMs ?? 250 * 2 ** attempt;
          if (!isTransient(error.code) || attempt === MAX_ATTEMPTS || wait > LONGEST_WAIT_MS) throw error;
          await clock.sleep(wait, signal);
        }
      }
    },
  };
}

/** Nothing is taken from the environment: no key, address, header, log level or telemetry. */
function createClient({ apiKey, baseUrl, fetch }: Omit<ClaudeOptions, "id" | "clock">): Anthropic {
  // No option turns this variable off, and it can replace the key, so it is unset while the SDK reads the environment.
  const customHeaders = process.env.ANTHROPIC_CUSTOM_HEADERS;
  delete process.env.ANTHROPIC_CUSTOM_HEADERS;
  try {
    return new Anthropic({
      apiKey,
      baseURL: baseUrl ?? "",
      webhookKey: null,
      logLevel: "off",
      openTelemetry: false,
      maxRetries: 0,
      timeout: IDLE_TIMEOUT_MS,
      streamIdleTimeout: IDLE_TIMEOUT_MS,
      fetch,
      // Following a redirect could send the key and a transcript to another address.
      fetchOptions: { redirect: "manual" },
    });
  } finally {
    if (customHeaders !== undefined) process.env.ANTHROPIC_CUSTOM_HEADERS = customHeaders;
  }
}

/**
 * Streams the reply, so that a long answer can be told from a dead connection.
 * Throws on two kinds of damage that the SDK would turn into a plausible but wrong message: a missing block, whose
 * neighbours' text it drops or misplaces, and a tool input that stops half way, which it completes.
 */
async function streamMessage(
  client: Anthropic,
  params: Anthropic.MessageStreamParams,
  signal: AbortSignal,
): Promise<Anthropic.Message> {
  const inputJsonByBlock: string[] = [];
  const message = await client.messages
    .stream(params, { signal })
    .on("streamEvent", (event) => {
      if (event.type === "content_block_start") {
        if (event.index !== inputJsonByBlock.length) throw new Error("The stream skipped or repeated a block.");
        inputJsonByBlock.push("");
      } else if (event.type === "content_block_delta") {
        if (!(event.index in inputJsonByBlock)) throw new Error("The stream added to a block that never started.");
        if (event.delta.type === "input_json_delta") inputJsonByBlock[event.index] += event.delta.partial_json;
      }
    })
    .finalMessage();
  // With any other stop reason no tool runs, and an unfinished input must not hide that reason.
  if (message.stop_reason === "tool_use") for (const json of inputJsonByBlock) JSON.parse(json || "{}");
  return message;
}

function toReply({ content, stop_reason, stop_details, usage }: Anthropic.Message): ModelReply {
  const category = stop_details?.category;
  return {
    // Requests offer no server tools, so these are the only kinds of block that come back.
    content: content as ReplyBlock[],
    stopReason: stop_reason ?? "unknown",
    ...(typeof category === "string" && PLAIN_IDENTIFIER.test(category) && { refusalCategory: category }),
    usage: {
      inputTokens: usage.input_tokens ?? 0,
      outputTokens: usage.output_tokens ?? 0,
      cacheReadTokens: usage.cache_read_input_tokens ?? 0,
      cacheWriteTokens: usage.cache_creation_input_tokens ?? 0,
    },
  };
}

function toParams(
  model: string,
  { system, messages, tools, toolChoice, answerSchema }: ModelRequest,
): Anthropic.MessageStreamParams {
  return {
    model,
    max_tokens: MAX_TOKENS,
    // The cached prefix ends here. Tools and instructions are the same for every student, and hold no student content.
    system: [{ type: "text", text: system, cache_control: { type: "ephemeral" } }],
    // Thinking blocks go back as they came, with fields that the loop's types do not name.
    messages: messages as Anthropic.MessageParam[],
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, inputSchema }) => ({
        name,
        description,
        strict: true,
        input_schema: { ...inputSchema, type: "object" as const },
      })),
      tool_choice: { type: toolChoice },
    }),
    // Not the SDK's zod helper: on a truncated answer it throws an error that quotes the answer and hides the stop reason.
    ...(answerSchema && { output_config: { format: { type: "json_schema", schema: answerSchema } } }),
  };
}
