import { groupBy } from "../base/group-by.ts";
import type { TraceEvent } from "./events.ts";
import { eventsNamed } from "./events-named.ts";
import { type Failure, failureOrigin } from "./failure-origin.ts";

/** The nth try at approval numbers its events from n times this, so that they sort after the attempt's events. */
export const SEQS_PER_APPROVAL = 10_000;
/** A deletion sorts last in its attempt, clear of the events that a worker may still be adding. */
export const DELETION_SEQ = SEQS_PER_APPROVAL - 1;

/** The part of a run's trace that belongs to one attempt, or to one try at approval. */
export type Segment = {
  kind: "attempt" | "approval";
  attempt: number;
  events: TraceEvent[];
  /** False while it is still running, and if its process was killed. */
  ended: boolean;
  failure?: Failure;
  /** The step that caused `failure`, if a traced step did. */
  origin?: TraceEvent;
};

/** Takes one run's events, in order. */
export function segmentsOf(runEvents: readonly TraceEvent[]): Segment[] {
  const groups = groupBy(runEvents, ({ attempt, seq }) => `${attempt} ${Math.floor(seq / SEQS_PER_APPROVAL)}`);
  return [...groups.values()].map((events) => {
    const [{ attempt, seq }] = events;
    const [failure] = eventsNamed(events, "run_failed", "approval_failed");
    return {
      kind: seq < SEQS_PER_APPROVAL ? "attempt" : "approval",
      attempt,
      events,
      ended:
        eventsNamed(events, "run_completed", "run_failed", "run_deleted", "draft_approved", "approval_failed").length >
        0,
      failure,
      origin: failure && failureOrigin(failure, events),
    };
  });
}
