import { expect, it } from "vitest";
import { NO_USAGE } from "../../../shared/agent/model.ts";
import { estimateCost } from "../../../shared/trace/prices.ts";

it.each([
  ["claude-opus-5-5", 0.2],
  ["claude-opus-5-6", 0.2],
  ["claude-fable-5-2", 0.2],
  ["claude-fable-5-1", 1],
  ["claude-sonnet-4-6", 0.3],
  ["local", 0],
])("a million tokens read from the cache of %s cost $%d", (model, dollars) => {
  expect(estimateCost(model, { ...NO_USAGE, cacheReadTokens: 1_000_000 })).toBeCloseTo(dollars);
});
