import Anthropic, { APIError } from "@anthropic-ai/sdk";
import { type Clock, SECOND, systemClock } from "../../base/clock.ts";
import { isTransient } from "../../base/errors.ts";
import { systemWithSchema } from "../json-schema.ts";
import { type Model, type ModelReply, type ModelRequest, NO_USAGE, type ReplyBlock, type Usage } from "../model.ts";
import { claudeError, isGrammarRefusal } from "./claude-errors.ts";

/** The model's thinking counts against this limit too. */
const MAX_TOKENS = 32_000;
const MAX_ATTEMPTS = 3;
/** If the server asks for a longer wait, the call fails and the run's queue retries it later. */
const LONGEST_WAIT_MS = 10 * SECOND;
/**
 * The longest wait for the response to begin, or for its next event. A new schema can take 180 seconds to compile.
 * The caller's signal limits the whole call.
 */
const IDLE_TIMEOUT_MS = 200 * SECOND;
/** A refusal's category is shown to the mentor only in this form. Free text from the server could quote the request. */
const PLAIN_IDENTIFIER = /^[a-z][a-z0-9_]{0,39}$/;

type Connection = { apiKey: string; workspaceId?: string; baseUrl?: string; fetch?: typeof fetch };

export type ClaudeOptions = Connection & {
  id: string;
  clock?: Clock;
  /** The schemas, as JSON, that the API would not compile. Share one set, so that each is refused only once. */
  refusedSchemas?: Set<string>;
};

export function claudeModel(options: ClaudeOptions): Model {
  const { id, clock = systemClock, refusedSchemas = new Set() } = options;
  const client = createClient(options);
  /**
   * Whether a conversation, known by its first message, has its schema in the prompt. The first reply settles it,
   * because the API refuses a system prompt that changes after a thinking block.
   */
  const settled = new WeakMap<object, boolean>();

  async function send(request: ModelRequest): Promise<ModelReply> {
    const conversation = request.messages[0] ?? request;
    const schema = request.answerSchema && JSON.stringify(request.answerSchema);
    const schemaInPrompt = settled.get(conversation) ?? (schema !== undefined && refusedSchemas.has(schema));
    const sent = schemaInPrompt ? { ...request, system: systemWithSchema(request), answerSchema: undefined } : request;
    try {
      const reply = toReply(await streamMessage(client, toParams(id, sent), request));
      settled.set(conversation, schemaInPrompt);
      return schemaInPrompt ? { ...reply, schemaInPrompt } : reply;
    } catch (error) {
      if (!schema || schemaInPrompt || !isGrammarRefusal(error)) throw error;
      refusedSchemas.add(schema);
      if (settled.has(conversation)) throw error;
      request.listener?.onRetry();
      return send(request);
    }
  }

  return {
    id,
    async reply(request) {
      const { signal } = request;
      // The SDK's retries are off: they skip a dropped stream, retry a spend limit, and wait as long as the server says.
      for (let attempt = 1; ; attempt++) {
        try {
          return await send(request);
        } catch (thrown) {
          signal.throwIfAborted();
          const error = claudeError(thrown, options);
          const wait = error.retryAfterMs ?? 250 * 2 ** attempt;
          if (!isTransient(error.code) || attempt === MAX_ATTEMPTS || wait > LONGEST_WAIT_MS) throw error;
          await clock.sleep(wait, signal);
          request.listener?.onRetry();
        }
      }
    },
  };
}

/** Nothing is taken from the environment: no key, address, header, log level or telemetry. */
function createClient({ apiKey, workspaceId, baseUrl, fetch }: Connection): Anthropic {
  // No option turns this variable off, and it can replace the key, so it is unset while the SDK reads the environment.
  const customHeaders = process.env.ANTHROPIC_CUSTOM_HEADERS;
  delete process.env.ANTHROPIC_CUSTOM_HEADERS;
  try {
    return new Anthropic({
      apiKey,
      baseURL: baseUrl ?? "",
      defaultHeaders: workspaceId ? { "anthropic-workspace-id": workspaceId } : {},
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
  { signal, listener }: ModelRequest,
): Promise<Anthropic.Message> {
  const inputJsonByBlock: string[] = [];
  let usage = NO_USAGE;
  const stream = client.messages.stream(params, { signal }).on("streamEvent", (event, soFar) => {
    usage = toUsage(soFar.usage);
    if (event.type === "content_block_start") {
      if (event.index !== inputJsonByBlock.length) throw new Error("The stream skipped or repeated a block.");
      inputJsonByBlock.push("");
    } else if (event.type === "content_block_delta") {
      if (!(event.index in inputJsonByBlock)) throw new Error("The stream added to a block that never started.");
      if (event.delta.type === "input_json_delta") inputJsonByBlock[event.index] += event.delta.partial_json;
    }
  });
  try {
    const message = await stream.finalMessage();
    // With any other stop reason no tool runs, and an unfinished input must not hide that reason.
    if (message.stop_reason === "tool_use") for (const json of inputJsonByBlock) JSON.parse(json || "{}");
    return message;
  } catch (error) {
    const refusedWith = error instanceof APIError ? error.status : undefined;
    listener?.onFailure({ httpStatus: refusedWith ?? stream.response?.status ?? 0, usage });
    throw error;
  }
}

function toReply({ content, stop_reason, stop_details, usage }: Anthropic.Message): ModelReply {
  const category = stop_details?.category;
  return {
    // Requests offer no server tools, so these are the only kinds of block that come back.
    content: content as ReplyBlock[],
    stopReason: stop_reason ?? "unknown",
    ...(typeof category === "string" && PLAIN_IDENTIFIER.test(category) && { refusalCategory: category }),
    usage: toUsage(usage),
  };
}

const toUsage = (usage: Anthropic.Usage): Usage => ({
  inputTokens: usage.input_tokens ?? 0,
  outputTokens: usage.output_tokens ?? 0,
  cacheReadTokens: usage.cache_read_input_tokens ?? 0,
  cacheWriteTokens: usage.cache_creation_input_tokens ?? 0,
});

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
      // Not `strict`: that counts towards the limit on the grammar's size, and zod checks the input anyway.
      tools: tools.map(({ name, description, inputSchema }) => ({
        name,
        description,
        input_schema: { ...inputSchema, type: "object" as const },
      })),
      tool_choice: { type: toolChoice },
    }),
    // Not the SDK's zod helper: on a truncated answer it throws an error that quotes the answer and hides the stop reason.
    ...(answerSchema && { output_config: { format: { type: "json_schema", schema: answerSchema } } }),
  };
}
