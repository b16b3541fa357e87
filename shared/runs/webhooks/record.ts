import * as z from "zod";
import { DAY } from "../../base/clock.ts";
import { AppError, hasCode } from "../../base/errors.ts";
import { errorSchema } from "../../base/schemas.ts";
import { allRecords, updateRecord } from "../../storage/records.ts";
import { parseIfReadable, parseUnlessDamaged } from "../../storage/stored-value.ts";
import { ARRIVALS_KEPT_MS, arrivalIdOf } from "../arrivals/record.ts";
import type { Stores } from "../services.ts";

// What a webhook announced, kept until a worker takes it. A queue carries only the record's id.

export const WEBHOOKS_COLLECTION = "webhooks";
export const WEBHOOK_SOURCES = ["zoom", "fathom"] as const;
export type WebhookSource = (typeof WEBHOOK_SOURCES)[number];

/** As long as Zoom's download token is valid. */
const DOWNLOAD_KEPT_MS = DAY;

const meeting = z.object({
  source: z.enum(WEBHOOK_SOURCES),
  /** The same in every delivery of one transcript. */
  key: z.string(),
  title: z.string().optional(),
  attendees: z.array(z.object({ name: z.string().optional(), email: z.string().optional() })).optional(),
  start: z.number().optional(),
  minutes: z.number().optional(),
  transcript: z.union([
    z.object({ text: z.string() }),
    z.object({ url: z.string(), token: z.string().optional() }),
    z.object({ error: errorSchema }),
  ]),
});
export type Meeting = z.output<typeof meeting>;

const pending = z.object({ v: z.literal(2), meeting, receivedAt: z.number() });
export type PendingWebhook = z.output<typeof pending>;

const closed = z.object({ v: z.literal(2), closed: z.literal(true) });
export const webhookRecord = z.union([pending, closed]);

/** Delivers a record's id to `workWebhook`, at least once. */
export type WebhookQueue = { send(id: string): Promise<void> };

/** Returns the record's id. It only writes, and a redelivery leaves the first record as it is. */
export async function storeWebhook({ records, clock }: Stores, announced: Meeting): Promise<string> {
  const id = arrivalIdOf(announced.source, announced.key);
  const receivedAt = clock.now();
  const expiresAt = receivedAt + ("url" in announced.transcript ? DOWNLOAD_KEPT_MS : ARRIVALS_KEPT_MS);
  function put(kept: Meeting): Promise<boolean> {
    const value: PendingWebhook = { v: 2, meeting: kept, receivedAt };
    return records.put(WEBHOOKS_COLLECTION, id, { value, createdAt: receivedAt, expiresAt }, undefined);
  }
  await put(announced).catch((error: unknown) => {
    if (!hasCode(error, "too_large")) throw error;
    const tooLong = new AppError("too_large", "The transcript is too long to keep. Upload the session's part of it.");
    return put({ ...announced, transcript: { error: tooLong.toJSON() } });
  });
  return id;
}

export async function findPendingWebhook({ records }: Stores, id: string): Promise<PendingWebhook | undefined> {
  const stored = await records.get(WEBHOOKS_COLLECTION, id);
  return stored && parseUnlessDamaged(pending, stored);
}

export async function* pendingWebhooks({ records }: Stores): AsyncGenerator<PendingWebhook & { id: string }> {
  for await (const stored of allRecords(records, WEBHOOKS_COLLECTION)) {
    const found = parseIfReadable(pending, stored);
    if (found) yield { ...found, id: stored.key };
  }
}

/** Writes over the transcript or the download token. What is left stops a redelivery from storing them again. */
export async function closeWebhook({ records, clock }: Stores, id: string): Promise<void> {
  const createdAt = clock.now();
  const value: z.output<typeof closed> = { v: 2, closed: true };
  const body = { value, createdAt, expiresAt: createdAt + ARRIVALS_KEPT_MS };
  await updateRecord(records, WEBHOOKS_COLLECTION, id, () => body);
}
