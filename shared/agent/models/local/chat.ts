import * as z from "zod";
import { sha256 } from "../../../base/text.ts";
import { systemWithSchema } from "../../json-schema.ts";
import { type Message, type ModelRequest, type ReplyBlock, type ToolCall, textOf } from "../../model.ts";

// The chat completions format, which Ollama, llama.cpp and LM Studio all serve.

type ChatToolCall = { id: string; type: "function"; function: { name: string; arguments: string } };

export type ChatMessage = {
  role: "system" | "user" | "assistant" | "tool";
  content: string;
  tool_calls?: ChatToolCall[];
  tool_call_id?: string;
};

export type Chat = { messages: ChatMessage[]; max_tokens: number; tools?: object[]; response_format?: object };

const choice = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({
    content: z.string().nullish(),
    tool_calls: z.array(z.object({ function: z.object({ name: z.string(), arguments: z.unknown() }) })).nullish(),
  }),
});

export const completion = z.object({
  choices: z.tuple([choice], choice),
  usage: z
    .object({ prompt_tokens: z.int().positive(), completion_tokens: z.int().nonnegative() })
    .optional()
    .catch(undefined),
});
export type Completion = z.output<typeof completion>;

/** A model's thinking counts against both limits. */
const MAX_ANSWER_TOKENS = 12_000;
const MAX_LOOKUP_TOKENS = 1500;

const LOOKUP_ONLY =
  "Do not write your answer yet. If you need something that a tool can fetch and you do not have, call that tool. Otherwise reply with the one word READY.";

/** Offers the tools and no schema. If the answer has a schema, it is left for a later call. */
export function chatWithTools({ system, messages, tools, answerSchema }: ModelRequest): Chat {
  return {
    messages: [
      { role: "system", content: answerSchema ? `${system}\n\n${LOOKUP_ONLY}` : system },
      ...messages.flatMap(withToolRoles),
    ],
    max_tokens: answerSchema ? MAX_LOOKUP_TOKENS : MAX_ANSWER_TOKENS,
    tools: tools.map(({ name, description, inputSchema }) => ({
      type: "function",
      function: { name, description, parameters: inputSchema },
    })),
  };
}

/** Offers no tool. A server enforces the schema without showing it to the model, so the prompt has it too. */
export function chatForAnswer(request: ModelRequest): Chat {
  const { system, messages, answerSchema: schema } = request;
  return {
    messages: [{ role: "system", content: schema ? systemWithSchema(request) : system }, ...asPlainText(messages)],
    max_tokens: MAX_ANSWER_TOKENS,
    ...(schema && { response_format: { type: "json_schema", json_schema: { name: "answer", strict: true, schema } } }),
  };
}

/** Mistral's chat templates refuse an id that is not nine letters and digits. */
const chatId = (id: string): string => sha256(id).slice(0, 9);

function withToolRoles(message: Message): ChatMessage[] {
  if (message.role === "user") {
    return [
      ...message.content.flatMap((block): ChatMessage[] =>
        block.type === "tool_result"
          ? [{ role: "tool", tool_call_id: chatId(block.tool_use_id), content: block.content }]
          : [],
      ),
      ...asPlainText([{ role: "user", content: message.content.filter(({ type }) => type === "text") }]),
    ];
  }
  const calls = message.content
    .filter((block) => block.type === "tool_use")
    .map(
      ({ id, name, input }): ChatToolCall => ({
        id: chatId(id),
        type: "function",
        function: { name, arguments: JSON.stringify(input) },
      }),
    );
  return [{ role: "assistant", content: textOf(message.content), ...(calls.length > 0 && { tool_calls: calls }) }];
}

/** Some chat templates drop the `tool` role without a word, and some insist that the two other roles alternate. */
function asPlainText(messages: readonly Message[]): ChatMessage[] {
  const toolNames = new Map<string, string>();
  const plain: ChatMessage[] = [];
  for (const { role, content } of messages) {
    for (const block of content) {
      let text = "";
      if (block.type === "text") text = block.text;
      else if (block.type === "tool_result") text = `Result of ${toolNames.get(block.tool_use_id)}:\n${block.content}`;
      else if (block.type === "tool_use") {
        toolNames.set(block.id, block.name);
        text = `I call ${block.name} with ${JSON.stringify(block.input)}.`;
      }
      const last = plain.at(-1);
      if (text && last?.role === role) last.content += `\n\n${text}`;
      else if (text) plain.push({ role, content: text });
    }
  }
  return plain;
}

/** `turn` makes the calls' ids unique in the conversation, which not every server's own ids are. */
export function blocksOf({ choices: [{ message }] }: Completion, turn: number): ReplyBlock[] {
  // A server that does not know the model's format leaves its thinking in the text.
  const text = (message.content ?? "").replace(/^\s*<think>.*?<\/think>\s*/s, "");
  const calls = (message.tool_calls ?? []).map(
    ({ function: call }, at): ToolCall => ({
      type: "tool_use",
      id: `call_${turn}_${at}`,
      name: call.name,
      input: inputOf(call.arguments),
    }),
  );
  return text ? [{ type: "text", text }, ...calls] : calls;
}

/** Arguments that are not JSON stay text, which the tool refuses in words that the model can act on. */
function inputOf(given: unknown): unknown {
  if (typeof given !== "string") return given ?? {};
  try {
    return JSON.parse(given || "{}");
  } catch {
    return given;
  }
}
