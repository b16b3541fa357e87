import { AppError, type ErrorCode } from "../../base/errors.ts";
import type { EventFields } from "../../trace/events.ts";
import type { Tracer } from "../../trace/tracer.ts";

type Retrieval = EventFields<"notion_retrieval">;

const OUTCOME_OF_ERROR: Partial<Record<ErrorCode, Retrieval["outcome"]>> = {
  student_not_found: "not_found",
  student_ambiguous: "ambiguous",
  roster_incomplete: "incomplete",
};

/** Traces a look-up, with different outcomes for found, not found and failed. */
export async function traceRetrieval<Found>(
  tracer: Tracer,
  sought: Retrieval["sought"],
  retrieve: () => Promise<Found>,
  describe: (found: Found) => Omit<Retrieval, "sought">,
): Promise<Found> {
  const started = performance.now();
  try {
    const found = await retrieve();
    tracer.span("notion_retrieval", performance.now() - started, { sought, ...describe(found) });
    return found;
  } catch (error) {
    const outcome = (error instanceof AppError && OUTCOME_OF_ERROR[error.code]) || "error";
    tracer.span("notion_retrieval", performance.now() - started, { sought, outcome });
    throw error;
  }
}
