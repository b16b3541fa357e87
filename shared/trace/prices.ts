import { LOCAL_MODEL, OFFLINE_MODEL } from "../base/names.ts";
import type { Tokens } from "./tokens.ts";

/** Dollars per million tokens. `cacheRead` is a share of the input price. */
type Price = { input: number; output: number; cacheRead?: number };

const USUAL_CACHE_READ = 0.1;
/** A multiple of the input price, for the five-minute cache that runs use. */
const CACHE_WRITE = 1.25;

/** Anthropic's list prices in December 2026. Haiku 5.5's is the lowest of its tiers. */
const PRICES: Record<string, Price> = {
  [OFFLINE_MODEL]: { input: 0, output: 0 },
  [LOCAL_MODEL]: { input: 0, output: 0 },
  scripted: { input: 0, output: 0 },
  "claude-opus-4-8": { input: 5, output: 25 },
  "claude-opus-5": { input: 5, output: 25 },
  "claude-opus-5-5": { input: 4, output: 20, cacheRead: 0.05 },
  "claude-opus-5-6": { input: 4, output: 20, cacheRead: 0.05 },
  "claude-sonnet-4-6": { input: 3, output: 15 },
  "claude-sonnet-5": { input: 2, output: 10 },
  "claude-sonnet-5-5": { input: 2, output: 10 },
  "claude-sonnet-5-6": { input: 2, output: 10 },
  "claude-haiku-4-5": { input: 1, output: 5 },
  "claude-haiku-5-5": { input: 0.1, output: 0.5 },
  "claude-fable-5": { input: 10, output: 50 },
  "claude-fable-5-1": { input: 10, output: 50 },
  "claude-fable-5-2": { input: 8, output: 40, cacheRead: 0.025 },
};

/** In dollars. Undefined for a model with no listed price, so that it is not mistaken for a free one. */
export function estimateCost(model: string, tokens: Tokens): number | undefined {
  const price = PRICES[model];
  if (!price) return undefined;
  const { input, output, cacheRead = USUAL_CACHE_READ } = price;
  const asInput = tokens.inputTokens + tokens.cacheWriteTokens * CACHE_WRITE + tokens.cacheReadTokens * cacheRead;
  return (asInput * input + tokens.outputTokens * output) / 1_000_000;
}
