import * as z from "zod";
import { ERROR_CODES } from "../base/errors.ts";

const count = z.number();
/** A rate or a median with nothing to count is null, never 0. */
const orNull = z.number().nullable();
const tokens = z.object({ inputTokens: count, outputTokens: count, cacheReadTokens: count, cacheWriteTokens: count });

export const traceStatsSchema = z.object({
  runs: count,
  completed: count,
  failed: count.describe("With no retry left, or expired."),
  unfinished: count,
  deleted: count.describe("Deleted before they finished."),
  retried: count,
  successRate: orNull,
  failures: z.array(z.object({ reason: z.enum(ERROR_CODES), runs: count })),
  failedApprovals: z
    .array(z.object({ reason: z.enum(ERROR_CODES), runs: count }))
    .describe("Runs whose latest save failed."),
  failedRequests: z.array(z.object({ httpStatus: count, requests: count })).describe("Requests to the model."),
  medians: z.object({ durationMs: orNull, tokens: orNull, flags: orNull }).describe("Of completed runs."),
  latencyMs: z.array(z.object({ of: z.string(), count, p50: count, p90: count, p99: count, max: count })),
  tokens,
  estimatedCostUsd: z.number().describe("Leaves out `unpricedModels`."),
  unpricedModels: z.array(z.string()),
  byModel: z.array(tokens.extend({ model: z.string(), calls: count, costUsd: orNull })),
  missingContext: z.array(z.object({ what: z.string(), sought: count, missing: count, errors: count, rate: orNull })),
  byPrompt: z.array(
    z.object({
      promptHash: z.string(),
      model: z.string(),
      drafts: count,
      claims: count,
      flagged: count,
      flagRate: orNull,
      approved: count,
      editedShare: orNull,
    }),
  ),
});
export type TraceStats = z.output<typeof traceStatsSchema>;
