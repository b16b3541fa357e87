import type { ListPage } from "../storage/records.ts";
import type { TraceEvent } from "./events.ts";

/** Where a run sends its events: a file, a table, or the queue in front of the trace Lambda. */
export type TraceSink = { write(events: readonly TraceEvent[]): Promise<void> };

/** Filters combine. Each one selects runs, and a selected run comes with its whole trace. */
export type TraceQuery = {
  runId?: string;
  studentId?: string;
  fingerprint?: string;
  /** Milliseconds since the epoch. */
  since?: number;
  after?: string;
};

/** Writing an event again changes nothing. Events are kept for 400 days. */
export type TraceStore = TraceSink & {
  /** Newest run first, each run's events in order. All of a run's events are in the same response. */
  query(query: TraceQuery): Promise<ListPage<TraceEvent>>;
};

/** Follows a query through all its pages. */
export async function allTraces(
  store: Pick<TraceStore, "query">,
  query: TraceQuery,
  signal?: AbortSignal,
): Promise<TraceEvent[]> {
  const events: TraceEvent[] = [];
  let after: string | undefined;
  do {
    signal?.throwIfAborted();
    const page = await store.query({ ...query, after });
    events.push(...page.items);
    after = page.next;
  } while (after);
  return events;
}
