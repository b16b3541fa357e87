import { MINUTE } from "../base/clock.ts";

export type JsonSchema = Record<string, unknown>;

export type TextBlock = { type: "text"; text: string };
export type ToolCall = { type: "tool_use"; id: string; name: string; input: unknown };
export type ToolResult = { type: "tool_result"; tool_use_id: string; content: string; is_error?: boolean };

/** The loop never reads these. It sends them back unchanged, as the API requires. */
export type OpaqueBlock = { type: "thinking" | "redacted_thinking" };

export type ReplyBlock = TextBlock | ToolCall | OpaqueBlock;

export type Message =
  { role: "user"; content: (TextBlock | ToolResult)[] } | { role: "assistant"; content: ReplyBlock[] };

export type ToolSpec = { name: string; description: string; inputSchema: JsonSchema };

export type Usage = { inputTokens: number; outputTokens: number; cacheReadTokens: number; cacheWriteTokens: number };
export const NO_USAGE: Usage = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 };

/** `httpStatus` is 0 if nothing answered, and 200 if the reply broke off or could not be used. */
export type FailedRequest = { httpStatus: number; usage: Usage };

/** One reply can take several requests. A model that has a server reports each that failed, and the start of a retry. */
export type RequestListener = { onFailure(failed: FailedRequest): void; onRetry(): void };

export type ModelRequest = {
  system: string;
  messages: readonly Message[];
  tools: readonly ToolSpec[];
  toolChoice: "auto" | "none";
  /** When set, the final text must be JSON of this schema. */
  answerSchema?: JsonSchema;
  signal: AbortSignal;
  listener?: RequestListener;
};

export type ModelReply = {
  content: ReplyBlock[];
  stopReason: string;
  /** Why the model refused, as an identifier such as `cyber`. Never free text. */
  refusalCategory?: string;
  /** True if the server refused to enforce the schema, so that the model was only asked to follow it. */
  schemaInPrompt?: boolean;
  usage: Usage;
};

/** A laptop with no graphics card can need many minutes just to read a transcript. */
export const LOCAL_REPLY_LIMIT_MS = 30 * MINUTE;

/** `reply` throws when no reply came, or its server is at fault. A refused or truncated answer is still a reply: see its `stopReason`. */
export type Model = { id: string; reply(request: ModelRequest): Promise<ModelReply> };

export const textOf = (content: readonly (ReplyBlock | ToolResult)[]): string =>
  content.map((block) => (block.type === "text" ? block.text : "")).join("");

export const userText = (text: string): Message => ({ role: "user", content: [{ type: "text", text }] });

export const addUsage = (a: Usage, b: Usage): Usage => ({
  inputTokens: a.inputTokens + b.inputTokens,
  outputTokens: a.outputTokens + b.outputTokens,
  cacheReadTokens: a.cacheReadTokens + b.cacheReadTokens,
  cacheWriteTokens: a.cacheWriteTokens + b.cacheWriteTokens,
});
