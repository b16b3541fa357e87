import type { When } from "../../base/dates.ts";
import { AppError } from "../../base/errors.ts";
import { readVersioned } from "../../storage/records.ts";
import { type Deadline, isLive } from "../lease.ts";
import { RUNS_KEPT_MS, type RunRecord } from "../record.ts";
import { approvalOf } from "../run-store.ts";
import type { Services } from "../services.ts";

const TURN_POLL_MS = 250;

/** A claim holds for as long as the lease of that try at approval does, so it is never given back. */
type Claim = { runId: string; when: When; tries: number };
type Claims = { v: 1; runs: Claim[] };

/**
 * Lets one run at a time look at a student's day, or at a new name, and write there.
 * Waits for its turn, then gives the sessions of the other runs that were approved under this key.
 */
export async function claim(services: Services, run: RunRecord, key: string, deadline: Deadline): Promise<When[]> {
  const own: Claim = { runId: run.id, when: run.when, tries: run.approval?.tries ?? 0 };
  for (;;) {
    const stored = await services.records.get("claims", key);
    const all = stored ? readVersioned<Claims>(stored.value).runs : [];
    const others = all.filter(({ runId }) => runId !== run.id);
    // A try that stalled and was taken over must not unseat the one that took over.
    if (all.some(({ runId, tries }) => runId === run.id && tries > own.tries)) throw inProgress();
    const rivals = await Promise.all(
      others.map(async (other) => ({ other, ...(await approvalOf(services, other.runId)) })),
    );
    if (rivals.some(({ other, approval }) => approval?.tries === other.tries && isLive(approval.lease, services))) {
      await awaitTurn(services, deadline);
      continue;
    }
    const now = services.clock.now();
    const value: Claims = { v: 1, runs: [...others, own] };
    const body = { value, createdAt: now, expiresAt: now + RUNS_KEPT_MS };
    if (await services.records.put("claims", key, body, stored?.revision)) {
      return rivals.flatMap(({ other, approvedAt }) => (approvedAt ? [other.when] : []));
    }
  }
}

/** A short wait for whoever is saving. Throws once the deadline is over. */
export async function awaitTurn({ clock }: Services, { signal }: Deadline): Promise<void> {
  if (signal.aborted) throw inProgress();
  await clock.sleep(TURN_POLL_MS);
}

const inProgress = (): AppError =>
  new AppError("approval_in_progress", "Another request is saving notes for this session. Try again in a minute.");
