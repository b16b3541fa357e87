import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { CLAUDE_MODELS } from "../../shared/base/claude-models.ts";
import { offlineModel } from "../../shared/offline/model.ts";
import { whyInvalid } from "./anthropic-rules.ts";

/** A reply, an HTTP error, or a stream that goes wrong after it has begun. */
export type Answer =
  | {
      text?: string;
      thinking?: string;
      tools?: { name: string; input?: unknown }[];
      stopReason?: string;
      stopDetails?: unknown;
      stream?: "dropped" | "overloaded";
    }
  | { status: number; message?: string; errorCode?: string; headers?: Record<string, string> };

const ERROR_TYPES = {
  400: "invalid_request_error",
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  429: "rate_limit_error",
  529: "overloaded_error",
};

/** Errors that the status alone does not explain, worded as Anthropic's documentation and its users report them. */
export const API_ERRORS = {
  grammarTooLarge: { status: 400, message: "The compiled grammar is too large, which would cause performance issues." },
  schemaTooComplex: { status: 400, message: "Schema is too complex for compilation." },
  noCredit: { status: 400, message: "Your credit balance is too low to access the Anthropic API." },
  ownLimit: { status: 400, message: "You have reached your specified API usage limits." },
  workspaceLimit: { status: 400, message: "You have reached your specified workspace API usage limits." },
  contractLimit: { status: 429, errorCode: "contract_spend_limit_reached" },
  enforcedLimit: { status: 429, errorCode: "enforced_spend_limit_reached" },
  noWorkspace: { status: 400, message: "This key needs the anthropic-workspace-id header." },
  wrongWorkspace: { status: 400, message: "The anthropic-workspace-id header does not name a workspace of this key." },
} satisfies Record<string, Answer>;

export const STAND_IN_KEY = "dummy-anthropic-key";

/** Answers a workflow's request as the offline drafter would. */
export async function draftedAnswer(body): Promise<Answer> {
  if (!JSON.stringify(body.messages[0]).includes("<session>")) return { text: "{}" };
  const { content } = await offlineModel.reply({
    system: "",
    messages: body.messages,
    tools: [],
    toolChoice: "auto",
    answerSchema: body.output_config?.format.schema,
    signal: new AbortController().signal,
  });
  return { text: content.map((block) => (block.type === "text" ? block.text : "")).join("") };
}

/**
 * The Messages API as a `fetch` function. It refuses what the real service is documented to refuse.
 * Answers come from `answers`, in order, and then from `respond`. Set `account.grammarError` to refuse every grammar,
 * and `account.workspaceId` to make the key one that must name that workspace.
 */
export function anthropicStandIn(respond: (body) => Answer | Promise<Answer> = draftedAnswer) {
  const requests = [];
  const answers: Answer[] = [];
  const account: { grammarError?: Extract<Answer, { status: number }>; workspaceId?: string } = {};
  const signatures = new Map();

  async function handle(request: Request): Promise<Response> {
    if (request.method !== "POST" || new URL(request.url).pathname !== "/v1/messages") return failure({ status: 404 });
    const text = await request.text();
    const body = JSON.parse(text);
    const number = requests.push({
      body,
      bytes: Buffer.byteLength(text),
      headers: Object.fromEntries(request.headers),
    });
    if (request.headers.get("authorization") !== `Bearer ${STAND_IN_KEY}`) return failure({ status: 401 });
    const workspaceId = request.headers.get("anthropic-workspace-id");
    if (workspaceId === null && account.workspaceId) return failure(API_ERRORS.noWorkspace);
    if (workspaceId !== null && workspaceId !== account.workspaceId) return failure(API_ERRORS.wrongWorkspace);
    if (!CLAUDE_MODELS.includes(body.model)) return failure({ status: 404 });
    const problem = request.headers.has("anthropic-version")
      ? whyInvalid(body, signatures)
      : "anthropic-version: required";
    if (problem) return failure({ status: 400, message: problem });
    const hasGrammar = body.output_config?.format || body.tools?.some((tool) => tool.strict);
    if (hasGrammar && account.grammarError) return failure(account.grammarError);

    const answer = answers.shift() ?? (await respond(body));
    if ("status" in answer) return failure(answer);
    const tools = answer.tools ?? [];
    signatures.set(`signature-${number}`, body);
    const message = {
      id: `msg_${number}`,
      type: "message",
      role: "assistant",
      model: body.model,
      content: [
        { type: "thinking", thinking: answer.thinking ?? "", signature: `signature-${number}` },
        ...(answer.text ? [{ type: "text", text: answer.text }] : []),
        ...tools.map(({ name, input = {} }, at) => ({ type: "tool_use", id: `toolu_${number}_${at}`, name, input })),
      ],
      stop_reason: answer.stopReason ?? (tools.length > 0 ? "tool_use" : "end_turn"),
      stop_sequence: null,
      stop_details: answer.stopDetails ?? null,
      usage: {
        input_tokens: Math.ceil(text.length / 4),
        output_tokens: Math.ceil((answer.text?.length ?? 0) / 4),
        cache_creation_input_tokens: null,
        cache_read_input_tokens: null,
      },
    };
    if (!body.stream) return Response.json(message);
    return new Response(framesOf(message, answer.stream), { headers: { "content-type": "text/event-stream" } });
  }

  const fetch: typeof globalThis.fetch = (input, init) => handle(new Request(input, init));
  return { handle, fetch, requests, answers, account };
}

/** The stand-in on a loopback port. `env` points the product at it. */
export async function startAnthropic(respond?: Parameters<typeof anthropicStandIn>[0]) {
  const standIn = anthropicStandIn(respond);
  const server = createServer(getRequestListener(standIn.handle, { overrideGlobalObjects: false })).listen(
    0,
    "127.0.0.1",
  );
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    ...standIn,
    url,
    env: { MENTOR_MODEL: "claude-opus-5-5", ANTHROPIC_API_KEY: STAND_IN_KEY, ANTHROPIC_BASE_URL: url },
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}

function failure({ status, message = "refused", errorCode, headers }: Extract<Answer, { status: number }>) {
  const error = {
    type: ERROR_TYPES[status] ?? "api_error",
    message,
    ...(errorCode && { details: { error_code: errorCode } }),
  };
  return Response.json({ type: "error", error }, { status, headers });
}

function framesOf({ content, stop_reason, stop_details, usage, ...message }, fault) {
  const events = [
    {
      type: "message_start",
      message: { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 0 } },
    },
    ...content.flatMap((block, index) => {
      const { start, deltas } = split(block);
      return [
        { type: "content_block_start", index, content_block: start },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      ];
    }),
  ];
  if (fault === "overloaded")
    events.push({ type: "error", error: { type: "overloaded_error", message: "Overloaded" } });
  if (!fault) {
    events.push({
      type: "message_delta",
      delta: { stop_reason, stop_details, stop_sequence: null },
      usage: { output_tokens: usage.output_tokens },
    });
    events.push({ type: "message_stop" });
  }
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
}

function split(block) {
  const pieces = (text) => text.match(/.{1,200}/gsu) ?? [];
  if (block.type === "text") {
    return { start: { ...block, text: "" }, deltas: pieces(block.text).map((text) => ({ type: "text_delta", text })) };
  }
  if (block.type === "tool_use") {
    const deltas = pieces(JSON.stringify(block.input)).map((json) => ({
      type: "input_json_delta",
      partial_json: json,
    }));
    return { start: { ...block, input: {} }, deltas };
  }
  const thoughts = pieces(block.thinking).map((thinking) => ({ type: "thinking_delta", thinking }));
  return {
    start: { ...block, thinking: "", signature: "" },
    deltas: [...thoughts, { type: "signature_delta", signature: block.signature }],
  };
}
