import type { Model, ModelRequest, ReplyBlock } from "../agent/model.ts";
import { sum } from "../trace/aggregate.ts";

/** Everything that a model is sent, as compact JSON. */
export const requestJson = ({ system, tools, toolChoice, messages, answerSchema }: ModelRequest): string =>
  JSON.stringify({ system, tools, toolChoice, messages, answerSchema });

export const requestBytes = (request: ModelRequest): number => Buffer.byteLength(requestJson(request));

/** Answers and tool calls as compact JSON, so that indentation does not count. Thinking is left out. */
export const answerBytes = (content: ReplyBlock[]): number =>
  sum(content, (block) => {
    if (block.type === "text") return Buffer.byteLength(compact(block.text));
    return block.type === "tool_use" ? Buffer.byteLength(JSON.stringify(block.input ?? {})) : 0;
  });

function compact(text: string): string {
  try {
    return JSON.stringify(JSON.parse(text));
  } catch {
    return text;
  }
}

export type Bytes = { requestBytes: number; answerBytes: number };

/** `bytes` grows with every reply of the returned model. */
export function countingBytes(model: Model): { model: Model; bytes: Bytes } {
  const bytes = { requestBytes: 0, answerBytes: 0 };
  async function reply(request: ModelRequest) {
    const replied = await model.reply(request);
    bytes.requestBytes += requestBytes(request);
    bytes.answerBytes += answerBytes(replied.content);
    return replied;
  }
  return { model: { ...model, reply }, bytes };
}
