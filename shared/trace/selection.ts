import { type Clock, DAY } from "../base/clock.ts";
import { AppError } from "../base/errors.ts";
import type { ListPage } from "../storage/records.ts";
import { eventKeyOf, type TraceEvent } from "./events.ts";
import type { TraceQuery } from "./store.ts";

// Which runs a query selects, and in what order. Shared by the file and DynamoDB stores.

export const TRACES_KEPT_MS = 400 * DAY;
export const RUNS_PER_PAGE = 50;

/** `sortKey` orders runs and is the cursor. It starts with a time, so it can be compared with an event's `at`. */
export type SelectedRun = { sortKey: string; events: TraceEvent[] };

export const utcDayOf = (at: string): string => at.slice(0, 10);

export const oldestKept = (clock: Clock): string => new Date(clock.now() - TRACES_KEPT_MS).toISOString();

/** The time in a query's cursor. */
export function cursorTime({ after }: TraceQuery): string | undefined {
  if (after === undefined) return undefined;
  const time = /^(\d{4}-\d\d-\d\dT[\d:.]{12}Z)_run_[0-9a-f]{20}$/.exec(after)?.[1];
  if (time && !Number.isNaN(Date.parse(time))) return time;
  throw new AppError(
    "invalid_request",
    "`after` is not a valid cursor. Pass the `next` value of the previous response.",
  );
}

/**
 * Takes all of one run's stored events, and returns the run if `query` matches it. `since` applies to the run's start.
 * A run sorts by its first event that carries the queried ID, so that a later approval does not change its position.
 */
export function selectRun(stored: readonly TraceEvent[], query: TraceQuery, keptFrom: string): SelectedRun | undefined {
  const firstWritten = new Map(stored.toReversed().map((event) => [eventKeyOf(event), event]));
  const events = [...firstWritten.values()]
    .filter(({ at }) => at >= keptFrom)
    .sort((a, b) => a.attempt - b.attempt || a.seq - b.seq);
  const firstWith = (field: "runId" | "studentId" | "fingerprint"): TraceEvent | undefined =>
    events.find((event) => query[field] === undefined || event[field] === query[field]);

  const [first, ofStudent, ofFingerprint] = [firstWith("runId"), firstWith("studentId"), firstWith("fingerprint")];
  if (!first || !ofStudent || !ofFingerprint) return undefined;
  if (query.since !== undefined && Date.parse(first.at) < query.since) return undefined;
  const sortKey = `${(query.fingerprint === undefined ? ofStudent : ofFingerprint).at}_${first.runId}`;
  return query.after === undefined || sortKey < query.after ? { sortKey, events } : undefined;
}

export function toListPage(runs: readonly SelectedRun[]): ListPage<TraceEvent> {
  const newest = runs.toSorted((a, b) => (a.sortKey < b.sortKey ? 1 : -1)).slice(0, RUNS_PER_PAGE);
  const items = newest.flatMap(({ events }) => events);
  return runs.length > RUNS_PER_PAGE ? { items, next: newest.at(-1)?.sortKey } : { items };
}
