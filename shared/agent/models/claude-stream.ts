import type {
  ContentBlock,
  MessageDeltaUsage,
  RawContentBlockDelta,
  RawMessageStreamEvent,
} from "@anthropic-ai/sdk/resources/messages";
import { type ModelReply, NO_USAGE, type ReplyBlock, type Usage } from "../model.ts";

/** A block as far as it has come. A tool call's input arrives as pieces of JSON. */
type Growing = { block: ContentBlock; json: string };

/**
 * Puts a streamed reply together. The SDK's `MessageStream` also copies a block and notifies listeners for each piece,
 * which nobody here needs. A stream that is cut or aborted just ends, so only `message_stop` makes a reply.
 */
export async function collectReply(events: AsyncIterable<RawMessageStreamEvent>): Promise<ModelReply> {
  const blocks: Growing[] = [];
  let stopReason = "unknown";
  let usage = NO_USAGE;
  let isComplete = false;

  // Read to its end: leaving early would close a connection that the next call can use.
  for await (const event of events) {
    if (event.type === "message_start") usage = updated(usage, event.message.usage);
    else if (event.type === "content_block_start") blocks[event.index] = { block: event.content_block, json: "" };
    else if (event.type === "content_block_delta") extend(blocks[event.index], event.delta);
    else if (event.type === "message_stop") isComplete = true;
    else if (event.type === "message_delta") {
      stopReason = event.delta.stop_reason ?? stopReason;
      usage = updated(usage, event.usage);
    }
  }
  if (!isComplete) throw new Error("The stream ended before its message did.");
  return { content: blocks.map((each) => finished(each, stopReason)), stopReason, usage };
}

function extend(growing: Growing | undefined, delta: RawContentBlockDelta): void {
  if (!growing) throw new Error("The stream added to a block that it had not started.");
  const { block } = growing;
  if (delta.type === "input_json_delta") growing.json += delta.partial_json;
  else if (delta.type === "text_delta" && block.type === "text") block.text += delta.text;
  else if (delta.type === "thinking_delta" && block.type === "thinking") block.thinking += delta.thinking;
  else if (delta.type === "signature_delta" && block.type === "thinking") block.signature = delta.signature;
}

function finished({ block, json }: Growing, stopReason: string): ReplyBlock {
  if (block.type !== "tool_use" || !json) return block as ReplyBlock;
  try {
    return { ...block, input: JSON.parse(json) };
  } catch (error) {
    // A reply that was cut off may stop inside a call. The loop runs none of its tools, and names that ending.
    if (stopReason === "tool_use") throw error;
    return block;
  }
}

/** Each count is the total so far, and is left out when there is nothing new to say. */
const updated = (usage: Usage, counts: Partial<MessageDeltaUsage>): Usage => ({
  inputTokens: counts.input_tokens ?? usage.inputTokens,
  outputTokens: counts.output_tokens ?? usage.outputTokens,
  cacheReadTokens: counts.cache_read_input_tokens ?? usage.cacheReadTokens,
  cacheWriteTokens: counts.cache_creation_input_tokens ?? usage.cacheWriteTokens,
});
