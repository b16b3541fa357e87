import type { ErrorCode } from "../base/errors.ts";
import type { EventOf, TraceEvent } from "./events.ts";
import { eventsNamed } from "./events-named.ts";

export type Failure = EventOf<"run_failed" | "approval_failed">;

/** Errors that come from what a look-up of the student found, each with that look-up's outcome. */
const LOOKUP_OUTCOMES: Partial<Record<ErrorCode, EventOf<"notion_retrieval">["outcome"]>> = {
  student_not_found: "not_found",
  student_ambiguous: "ambiguous",
  roster_incomplete: "incomplete",
  student_exists: "found",
};

/** Errors that are caused by a model's reply although the call itself succeeded. */
const UNUSABLE_REPLY: readonly ErrorCode[] = ["invalid_answer", "turn_limit"];

/**
 * The innermost step that caused an attempt or an approval to fail, or undefined if no traced step did. It is chosen by the error,
 * so that a step that the run got past, such as a request that was retried, is not blamed for an unrelated failure.
 */
export function failureOrigin(failure: Failure, attempt: readonly TraceEvent[]): TraceEvent | undefined {
  const { reason } = failure;
  const lookups = eventsNamed(attempt, "notion_retrieval");
  const failedLookup = lookups.find(({ outcome }) => outcome === "error");
  const lastCall = eventsNamed(attempt, "model_call").at(-1);

  if (reason in LOOKUP_OUTCOMES) {
    // Finding no notes or no guide is normal, so only these two look-ups can be the cause.
    const ofStudent = lookups.filter(({ sought }) => sought === "student" || sought === "context");
    return ofStudent.find(({ outcome }) => outcome === LOOKUP_OUTCOMES[reason]);
  }
  if (reason.startsWith("notion_")) {
    return eventsNamed(attempt, "notion_request").findLast(({ ok }) => !ok) ?? failedLookup;
  }
  if (failure.event === "approval_failed") return undefined;
  const { stage } = failure;
  if (UNUSABLE_REPLY.includes(reason)) return lastCall;
  if (stage === "model" || stage === "check") return lastCall?.ok ? undefined : lastCall;
  if (stage !== "resolve" && stage !== "tools") return undefined;
  // When a tool that the model called fails, the model is told so and the attempt continues.
  return failedLookup ?? eventsNamed(attempt, "tool_execution").find(({ ok, calledBy }) => !ok && calledBy === "code");
}
