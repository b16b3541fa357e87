import * as z from "zod";
import type { ErrorCode } from "../base/errors.ts";
import type { RunRecord } from "./record.ts";
import { isUnfinished } from "./state.ts";

export const delaySchema = z.object({
  reason: z.string().describe('One short sentence, such as "Claude is busy."'),
  detail: z.string().describe("The last attempt's error message.").optional(),
  nextTryAt: z.string().describe("An ISO 8601 instant. Absent while an attempt is starting or under way.").optional(),
});
export type Delay = z.output<typeof delaySchema>;

const REASONS: Partial<Record<ErrorCode, string>> = {
  model_unavailable: "The model is not answering.",
  model_rate_limited: "The model has had too many requests.",
  notion_unavailable: "Notion is not answering.",
  notion_rate_limited: "Notion is busy.",
  timeout: "The last try ran out of time.",
};

/** Why an unfinished run is taking longer than usual, if it is. */
export function delayOf(run: RunRecord): Delay | undefined {
  const { error, errorSummary, retryAt } = run;
  if (!isUnfinished(run)) return undefined;
  if (!error) return run.waitingForNotion && { reason: "Notion is slow to answer." };
  return {
    reason: errorSummary ?? REASONS[error.code] ?? "A service is not answering.",
    detail: error.message,
    nextTryAt: retryAt === undefined ? undefined : new Date(retryAt).toISOString(),
  };
}
