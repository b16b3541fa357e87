import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A reply, or an HTTP error. `thinkingTokens` are counted and not shown. */
type Answer =
  | { text?: string; tools?: { name: string; arguments: unknown }[]; finish?: string; thinkingTokens?: number }
  | { status: number; body?: unknown; headers?: Record<string, string> };

export const TOKENIZERS = {
  /** Four letters to a token, as is usual for English. */
  usual: (text) => text.match(/ ?[a-z]{1,4}|./gis) ?? [],
  /** Fewer tokens than any real one makes: a word, or a whole sentence of a script without spaces. */
  sparing: (text) => text.match(/\s*\S+/g) ?? [],
  bytes: (text) => [...Buffer.from(text)],
};

const flat = (messages) => messages.flatMap(({ tokens }) => tokens);

function dropFrom(at) {
  return (messages, size) => {
    const kept = [...messages];
    while (flat(kept).length > size && kept.length > at + 1) kept.splice(at, 1);
    return flat(kept).slice(-size);
  };
}

/** What each kind of server keeps of a prompt that is longer than its context. None of them says that it did so. */
export const CUTS = {
  "drops the oldest messages": dropFrom(1),
  "drops the middle messages": dropFrom(2),
  "keeps the last tokens": (messages, size) => flat(messages).slice(-size),
  "keeps half a context": (messages, size) => flat(messages).slice(-size / 2),
};

type Options = {
  contextSize?: number;
  /** Without one, a prompt that is too long is refused. */
  cut?: (typeof CUTS)[keyof typeof CUTS];
  tokenize?: (text: string) => unknown[];
  usage?: "whole" | "without cached tokens" | "none";
  respond?: (body) => Answer | Promise<Answer>;
};

/**
 * A chat completions server on loopback, for one test. It answers even when the answer outgrows the context, as a
 * server that shifts its context does. `calls` leaves out the one-token requests that only count the prompt.
 */
export async function startLocalServer(options: Options = {}) {
  const { contextSize = Number.POSITIVE_INFINITY, cut, tokenize = TOKENIZERS.usual, usage = "whole" } = options;
  const { respond = (body) => ({ text: body.tools ? "READY" : "{}" }) } = options;
  const requests = [];
  const calls = [];
  const answers: Answer[] = [];
  let cached = [];

  async function handle(body): Promise<Extract<Answer, { status: number }>> {
    requests.push(body);
    if (body.max_tokens > 1) calls.push(body);
    const messages = body.messages.map(({ role, content }) => ({ tokens: [role, ...tokenize(content), "end"] }));
    const isTooLong = flat(messages).length > contextSize;
    if (isTooLong && !cut) {
      return { status: 400, body: { error: { message: "the request exceeds the available context size" } } };
    }
    const prompt = isTooLong ? cut(messages, contextSize) : flat(messages);
    const firstNew = prompt.findIndex((token, at) => token !== cached[at]);
    const newTokens = firstNew < 0 ? 1 : prompt.length - firstNew;
    cached = prompt;

    const answer = body.max_tokens === 1 ? { text: "a", finish: "length" } : (answers.shift() ?? (await respond(body)));
    if ("status" in answer) return answer;
    const { text = "", tools, finish = tools ? "tool_calls" : "stop", thinkingTokens = 0 } = answer;
    const message = {
      role: "assistant",
      content: text,
      tool_calls: tools?.map((call) => ({ id: "0", function: call })),
    };
    const counts = {
      prompt_tokens: usage === "whole" ? prompt.length : newTokens,
      completion_tokens: tokenize(text).length + thinkingTokens,
    };
    return {
      status: 200,
      body: { choices: [{ message, finish_reason: finish }], ...(usage !== "none" && { usage: counts }) },
    };
  }

  const server = createServer(async (request, response) => {
    const isChat = request.url === "/v1/chat/completions";
    const { status, body, headers } = isChat
      ? await handle(await json(request))
      : { status: 404, body: "404 page not found" };
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => void server.close().closeAllConnections();
  onTestFinished(close);
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  return { url, env: { MENTOR_MODEL: "local:tiny:1b", MENTOR_LOCAL_URL: url }, requests, calls, answers, close };
}
