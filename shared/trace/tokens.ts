import { sum } from "./aggregate.ts";

/** As the API counts them: `inputTokens` leaves out input that was read from the cache or written to it. */
export type Tokens = { inputTokens: number; outputTokens: number; cacheReadTokens: number; cacheWriteTokens: number };

export const sumTokens = (calls: readonly Tokens[]): Tokens => ({
  inputTokens: sum(calls, (call) => call.inputTokens),
  outputTokens: sum(calls, (call) => call.outputTokens),
  cacheReadTokens: sum(calls, (call) => call.cacheReadTokens),
  cacheWriteTokens: sum(calls, (call) => call.cacheWriteTokens),
});

/** All input, cached or not. */
export const totalInputTokens = (tokens: Tokens): number =>
  tokens.inputTokens + tokens.cacheReadTokens + tokens.cacheWriteTokens;

export const totalTokens = (tokens: Tokens): number => totalInputTokens(tokens) + tokens.outputTokens;
