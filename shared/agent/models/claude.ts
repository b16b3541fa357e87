// The bare client. Its resources would add about 400 KiB to each Lambda, and print warnings that no setting silences.
import { BaseAnthropic } from "@anthropic-ai/sdk/client";
import type { Stream } from "@anthropic-ai/sdk/core/streaming";
import type {
  MessageCreateParamsStreaming,
  MessageParam,
  RawMessageStreamEvent,
} from "@anthropic-ai/sdk/resources/messages";
import { type Clock, SECOND, systemClock } from "../../base/clock.ts";
import { isTransient } from "../../base/errors.ts";
import { httpFetch } from "../../base/http-fetch.ts";
import type { Model, ModelRequest } from "../model.ts";
import { claudeError } from "./claude-errors.ts";
import { collectReply } from "./claude-stream.ts";

/** Thinking comes out of this too. */
const MAX_TOKENS = 32_000;
const TRIES = 3;
/** A longer wait is left to the queue. */
const LONGEST_WAIT_MS = 10 * SECOND;
/** For the first byte, and between two events of the stream. The caller's signal bounds the whole. */
const SILENCE_MS = 120 * SECOND;

export type ClaudeOptions = { id: string; apiKey: string; baseUrl?: string; clock?: Clock; fetch?: typeof fetch };

export function claudeModel({ id, clock = systemClock, ...connection }: ClaudeOptions): Model {
  const client = createClient(connection);
  return {
    id,
    async reply(request) {
      const { signal } = request;
      // The SDK's own retries miss dropped streams, repeat a spent budget, and wait as long as the server says.
      for (let tries = 1; ; tries++) {
        try {
          // Streamed, so that a long answer can be told from a dead connection.
          const options = { body: toParams(id, request), stream: true, signal };
          return await collectReply(await client.post<Stream<RawMessageStreamEvent>>("/v1/messages", options));
        } catch (error) {
          signal.throwIfAborted();
          const fault = claudeError(error, id);
          const wait = fault.retryAfterMs ?? 250 * 2 ** tries;
          if (!isTransient(fault.code) || tries === TRIES || wait > LONGEST_WAIT_MS) throw fault;
          await clock.sleep(wait, signal);
        }
      }
    },
  };
}

/** Nothing is taken from the environment: no key, address, header, log level or telemetry. */
function createClient({ apiKey, baseUrl, fetch = httpFetch }: Omit<ClaudeOptions, "id" | "clock">): BaseAnthropic {
  // This variable has no switch and can replace the key, so it is hidden while the SDK looks.
  const customHeaders = process.env.ANTHROPIC_CUSTOM_HEADERS;
  delete process.env.ANTHROPIC_CUSTOM_HEADERS;
  try {
    return new BaseAnthropic({
      apiKey,
      baseURL: baseUrl ?? "",
      webhookKey: null,
      logLevel: "off",
      openTelemetry: false,
      maxRetries: 0,
      timeout: SILENCE_MS,
      streamIdleTimeout: SILENCE_MS,
      fetch,
    });
  } finally {
    if (customHeaders !== undefined) process.env.ANTHROPIC_CUSTOM_HEADERS = customHeaders;
  }
}

function toParams(
  model: string,
  { system, messages, tools, toolChoice, answerSchema }: ModelRequest,
): MessageCreateParamsStreaming {
  return {
    model,
    max_tokens: MAX_TOKENS,
    stream: true,
    // The cached prefix ends here. Tools and instructions are the same for every student, and hold nothing of any.
    system: [{ type: "text", text: system, cache_control: { type: "ephemeral" } }],
    // Thinking blocks go back as they came, with fields that the loop's types do not name.
    messages: messages as MessageParam[],
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, inputSchema }) => ({
        name,
        description,
        strict: true,
        input_schema: { ...inputSchema, type: "object" as const },
      })),
      tool_choice: { type: toolChoice },
    }),
    // A plain schema: with the SDK's zod helper, a cut-off answer throws, quoting itself, before its stop reason is seen.
    ...(answerSchema && { output_config: { format: { type: "json_schema", schema: answerSchema } } }),
  };
}
