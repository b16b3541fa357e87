import * as z from "zod";
import { MINUTE } from "../../base/clock.ts";
import { AppError } from "../../base/errors.ts";
import { randomRunId } from "../../base/ids.ts";
import { sha256 } from "../../base/text.ts";
import { parseUnlessDamaged } from "../../storage/stored-value.ts";
import { replacingDamaged, skipUnreadable } from "../../storage/unreadable.ts";
import type { RunRecord } from "../record.ts";
import { findReadableRun } from "../run-store.ts";
import type { RunQueue, Services } from "../services.ts";
import { isUnfinished, RETRY_WINDOW_MS } from "../state.ts";
import type { Submission } from "./submit.ts";

const JOIN_COMPLETED_MS = 10 * MINUTE;
/** Nobody is still waiting for a request this old. */
const ABANDONED_AFTER_MS = 5 * MINUTE;

export const requestRecord = z.object({ v: z.literal(1), runId: z.string() });

/**
 * Identical requests share one record, which holds their run's id. That record is written first, and any request
 * that finds the run missing creates it. So a race or a crash still leaves exactly one run.
 */
export async function joinOrCreate(
  services: Services,
  queue: RunQueue,
  submission: Submission,
  create: (id: string) => Promise<RunRecord | undefined>,
): Promise<RunRecord> {
  const { records, clock } = services;
  const { params, transcript } = submission;
  const startedAt = clock.now();
  // The minute at which a brief was asked for, or what a file is called, does not make it another request.
  const compared = {
    ...params,
    clues: undefined,
    askedAt: params.askedAt !== undefined,
    uploadOnly: submission.uploadOnly,
  };
  const key = sha256(
    JSON.stringify([compared, transcript?.fingerprint, services.profile, services.modelId, services.prompts.hash]),
  );
  const joins = submission.uploadOnly ? isRecent : isJoinable;

  for (;;) {
    const { earlierId, revision, isNewer } = await readRequest(services, key);
    if (earlierId) {
      const found = await findReadableRun(services, earlierId);
      const earlier = submission.rerun ? undefined : (found ?? (await create(earlierId).catch(skipUnreadable)));
      if (earlier && joins(earlier, clock.now())) return earlier;
      // The earlier run may never have reached the queue. Queue it now: once the record points at the rerun,
      // no later request can find it.
      if (found?.status === "queued" && found.attempt === 0) await queue.send(found.workflow, found.id);
    }
    // Its sender may since have sent it again and then erased the student, whose transcript a new run would bring back.
    if (clock.now() - startedAt > ABANDONED_AFTER_MS) {
      throw new AppError("timeout", "Time ran out before the run was stored. Send the request again.");
    }
    const value: z.output<typeof requestRecord> = { v: 1, runId: randomRunId() };
    const body = { value, createdAt: clock.now(), expiresAt: clock.now() + 2 * RETRY_WINDOW_MS };
    const created = (isNewer || (await records.put("requests", key, body, revision))) && (await create(value.runId));
    if (created) return created;
  }
}

/** A damaged record is replaced. A newer release's is left alone, and the request then joins nothing. */
async function readRequest(
  { records }: Services,
  key: string,
): Promise<{ earlierId?: string; revision?: string; isNewer?: true }> {
  try {
    const stored = await replacingDamaged(records).get("requests", key);
    return { earlierId: stored && parseUnlessDamaged(requestRecord, stored)?.runId, revision: stored?.revision };
  } catch (error) {
    skipUnreadable(error);
    return { isNewer: true };
  }
}

/** Unlike `isJoinable`, it does not depend on how the run ended, which would show whether a name is a student's. */
const isRecent = (run: RunRecord, now: number): boolean => now - run.createdAt <= JOIN_COMPLETED_MS;

const isJoinable = (run: RunRecord, now: number): boolean =>
  isUnfinished(run) ||
  (run.status === "completed" &&
    run.fingerprint !== undefined &&
    // The page may have been edited since.
    !run.fromNotion &&
    !run.sessionChange &&
    !run.replacedBy &&
    now - (run.endedAt ?? 0) <= JOIN_COMPLETED_MS);
