import { randomInt } from "node:crypto";
import type { Chat, ChatMessage } from "./chat.ts";
import { contextTooSmall } from "./errors.ts";

/** One token in every common tokenizer, and at least one in any. */
const FILLER = " a";
/** Tokens can merge where two texts meet. */
const TOLERANCE = 8;
/** A word is at least one token. The margin is for tokenizers that join a few common pairs of words. */
const FEWEST_TOKENS_PER_WORD = 0.9;

/** Sends a chat, and returns how many tokens the server says that its prompt had. */
type CountPrompt = (chat: Chat) => Promise<number>;

/**
 * Throws unless the prompt and the answer were both in the model's context, whole.
 *
 * A server may drop messages or tokens from the prompt, before or while it answers, and report success. No estimate
 * from the text's length can show that in every language, so the server's own tokenizer is asked: the prompt is sent
 * again with filler as long as the answer. Only a server with room for both counts that many more tokens.
 */
export async function assertNothingCut(
  chat: Chat,
  used: { promptTokens: number; answerTokens: number },
  countPrompt: CountPrompt,
): Promise<void> {
  const count = (messages: ChatMessage[]): Promise<number> => countPrompt({ ...chat, messages, max_tokens: 1 });
  const filler = FILLER.repeat(used.answerTokens + 2 * TOLERANCE);
  const fewest = FEWEST_TOKENS_PER_WORD * chat.messages.flatMap(({ content }) => content.match(/\S+/g) ?? []).length;

  async function isWhole(promptTokens: number, prepare = (messages: ChatMessage[]) => messages): Promise<boolean> {
    if (promptTokens < fewest) return false;
    for (const at of droppable(chat.messages)) {
      const longer = chat.messages.map((each, index) =>
        index === at ? { ...each, content: each.content + filler } : each,
      );
      if ((await count(prepare(longer))) - promptTokens < used.answerTokens + TOLERANCE) return false;
    }
    return true;
  }

  if (await isWhole(used.promptTokens)) return;
  // Some servers leave cached tokens out of their count, which looks like a cut.
  if (await isWhole(await count(uncached(chat.messages)), uncached)) return;
  throw contextTooSmall(
    "The local model's context is too small for the prompt and its answer, and the server dropped part of the prompt without saying so. The answer was not used.",
  );
}

/**
 * Where the filler goes, one request each: filler in a message that was dropped is not counted. No server drops the
 * last message while it keeps an earlier one. The latest comes first, since it leaves the most of the cache in use.
 */
function droppable(messages: ChatMessage[]): number[] {
  const users = messages.flatMap(({ role }, at) => (role === "user" ? at : []));
  return users.filter((at) => at < messages.length - 1 || users.length === 1).reverse();
}

/** A cache matches from the start, so a new first word leaves nothing to match. */
const uncached = (messages: ChatMessage[]): ChatMessage[] =>
  messages.map((message, at) =>
    at === 0 ? { ...message, content: `${randomInt(100_000, 1_000_000)} ${message.content}` } : message,
  );
