import { MINUTE } from "../base/clock.ts";
import { allRecords, type StoredRecord } from "../storage/records.ts";
import { parseIfReadable } from "../storage/stored-value.ts";
import { replacingUnreadable } from "../storage/unreadable.ts";
import { isLive } from "./lease.ts";
import { type RunRecord, runInput, runRecord, type Tombstone } from "./record.ts";
import type { RunQueue, Services } from "./services.ts";
import { hasWorkLeft, RETRY_WINDOW_MS } from "./state.ts";

// Finishes what a killed request or command left half done. It is safe to repeat, and to run twice at once.

export const SWEEP_EVERY_MS = 10 * MINUTE;
/** A run that is younger than this may still be queued, or worked, by whoever stored it. */
const UNATTENDED_AFTER_MS = 2 * MINUTE;
/** Well past the time in which a run can still be worked. Reading no further keeps a sweep cheap. */
const LOOK_BACK_MS = 2 * RETRY_WINDOW_MS;
const PAGE_SIZE = 25;

/** Queues the recent runs that no message stands for, and removes the recent transcripts that have no run. */
export async function sweepRuns(services: Services, queue: RunQueue): Promise<void> {
  const since = services.clock.now() - LOOK_BACK_MS;
  let count = 0;
  for await (const stored of recordsSince(services, "runs", since)) {
    const run = parseIfReadable(runRecord, stored);
    if (!run || !isUnattended(services, run)) continue;
    await queue.send(run.workflow, run.id);
    count++;
  }
  if (count > 0) services.log({ event: "sweep", count });
  await removeOrphanTranscripts(services, since);
}

/** Once a queue has delivered a run, its message stays until the run ends. A command's run never had one. */
const isUnattended = (services: Services, run: RunRecord): boolean =>
  run.profile === services.profile &&
  hasWorkLeft(run) &&
  (run.attempt === 0 || run.trigger === "cli") &&
  !isLive(run.lease ?? run.approval?.lease, services) &&
  services.clock.now() - (run.retryAt ?? run.createdAt) > UNATTENDED_AFTER_MS;

/** A writer that was killed between a transcript and its run leaves one that no list shows, so nobody could delete it. */
export async function removeOrphanTranscripts(services: Services, since = 0): Promise<void> {
  const { records } = services;
  for await (const stored of recordsSince(services, "inputs", since)) {
    const input = parseIfReadable(runInput, stored);
    if (!input) continue;
    // An earlier release stored no lease.
    const { lease = { until: stored.createdAt + RETRY_WINDOW_MS } } = input;
    if (isLive(lease, services) || (await replacingUnreadable(records).get("runs", stored.key))) continue;
    // A deployed function may not delete. This has expired already, so the same request can store the transcript again.
    const value: Tombstone = { v: 1, deleted: true };
    await records.put(
      "inputs",
      stored.key,
      { value, createdAt: stored.createdAt, expiresAt: stored.createdAt },
      stored.revision,
    );
  }
}

async function* recordsSince(
  { records }: Services,
  collection: "runs" | "inputs",
  since: number,
): AsyncGenerator<StoredRecord> {
  for await (const stored of allRecords(records, collection, since > 0 ? PAGE_SIZE : undefined)) {
    if (stored.createdAt < since) return;
    yield stored;
  }
}
