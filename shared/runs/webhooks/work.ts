import { AppError, isTransient, toAppError } from "../../base/errors.ts";
import { receiveTranscript } from "../arrivals/receive.ts";
import { startDeadline } from "../deadline.ts";
import type { RunQueue, Services } from "../services.ts";
import { RETRY_WINDOW_MS } from "../state.ts";
import { closeWebhook, findPendingWebhook, type Meeting } from "./record.ts";
import { DOWNLOAD_LIMIT_MS, downloadFromZoom } from "./zoom-download.ts";

/** Handles one delivery of a webhook's id, which may be a duplicate. If it throws, deliver the id again later. */
export async function workWebhook(services: Services, queue: RunQueue, id: string, signal: AbortSignal): Promise<void> {
  const pending = await findPendingWebhook(services, id);
  if (!pending) return;
  const { transcript: _, ...facts } = pending.meeting;
  const isLastTry = services.clock.now() >= pending.receivedAt + RETRY_WINDOW_MS;
  const file = await fileOf(services, pending.meeting, isLastTry, signal);
  await receiveTranscript(services, queue, { ...facts, file, savedAt: pending.receivedAt, isLastTry }, signal);
  await closeWebhook(services, id);
}

/** An error that is returned is final, and is shown to the mentor in the transcript's place. */
async function fileOf(
  services: Services,
  { transcript }: Meeting,
  isLastTry: boolean,
  signal: AbortSignal,
): Promise<Uint8Array | string | AppError> {
  if ("text" in transcript) return transcript.text;
  if ("error" in transcript) return new AppError(transcript.error.code, transcript.error.message);
  const deadline = startDeadline(services, DOWNLOAD_LIMIT_MS, signal);
  return downloadFromZoom(transcript.url, transcript.token, deadline.signal).catch((caught: unknown) => {
    const error = toAppError(caught);
    const mayRetry = signal.aborted || !isLastTry;
    if (mayRetry && isTransient(error.code)) throw error;
    return error;
  });
}
