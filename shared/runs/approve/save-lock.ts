import * as z from "zod";
import { MINUTE } from "../../base/clock.ts";
import type { When } from "../../base/dates.ts";
import { AppError } from "../../base/errors.ts";
import { whenSchema } from "../../base/schemas.ts";
import { parseUnlessDamaged } from "../../storage/stored-value.ts";
import { replacingDamaged } from "../../storage/unreadable.ts";
import type { Deadline } from "../deadline.ts";
import { isLive } from "../lease.ts";
import type { RunRecord } from "../record.ts";
import { approvalOf } from "../run-store.ts";
import type { Services } from "../services.ts";
import { RUNS_KEPT_MS } from "../state.ts";

/** The stored name of the locks, from format 1. */
const COLLECTION = "claims";
const POLL_MS = 250;
const JUST_SAVED_MS = 5 * MINUTE;

/** Every run that has taken the lock. One holds it while the lease of that try at approval lasts, so none unlocks. */
export const lockRecord = z.object({
  v: z.literal(1),
  runs: z.array(z.object({ runId: z.string(), when: whenSchema, tries: z.number() })),
});

/**
 * Waits until no other run is saving under `key`, which names a student's day or a new student's name, and takes
 * the lock. Returns the sessions that other runs have just saved under this key, which Notion may not show yet.
 */
export async function lockForSave(
  services: Services,
  run: RunRecord,
  key: string,
  deadline: Deadline,
): Promise<When[]> {
  const own = { runId: run.id, when: run.when, tries: run.approval?.tries ?? 0 };
  for (;;) {
    const stored = await replacingDamaged(services.records).get(COLLECTION, key);
    const entries = (stored && parseUnlessDamaged(lockRecord, stored)?.runs) ?? [];
    // If this try stalled and a later one took over, the lock stays with the later one.
    if (entries.some(({ runId, tries }) => runId === run.id && tries > own.tries)) throw inProgress();
    const otherEntries = entries.filter(({ runId }) => runId !== run.id);
    const others = await Promise.all(
      otherEntries.map(async (entry) => ({ entry, ...(await approvalOf(services, entry.runId)) })),
    );
    if (others.some(({ entry, approval }) => approval?.tries === entry.tries && isLive(approval.lease, services))) {
      await waitForOtherSave(services, deadline);
      continue;
    }
    const now = services.clock.now();
    const value: z.output<typeof lockRecord> = { v: 1, runs: [...otherEntries, own] };
    const body = { value, createdAt: now, expiresAt: now + RUNS_KEPT_MS };
    if (await services.records.put(COLLECTION, key, body, stored?.revision)) {
      return others.flatMap(({ entry, approvedAt = 0, sessionChange }) =>
        now - approvedAt < JUST_SAVED_MS && !sessionChange ? [entry.when] : [],
      );
    }
  }
}

/** Sleeps for one poll. Throws once the deadline has passed. */
export async function waitForOtherSave({ clock }: Services, { signal }: Deadline): Promise<void> {
  if (signal.aborted) throw inProgress();
  await clock.sleep(POLL_MS);
}

const inProgress = (): AppError =>
  new AppError("approval_in_progress", "Another request is saving notes for this session. Try again in a minute.");
