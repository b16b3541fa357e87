import { createHmac } from "node:crypto";
import * as z from "zod";
import { MINUTE, SECOND } from "../../base/clock.ts";
import type { Meeting } from "../../runs/webhooks/record.ts";
import { matchesSecret } from "../middleware/token.ts";
import { detail, instant, readEvent, type Sender, sessionMinutes, shortText } from "./sender.ts";

const MAX_AGE_MS = 5 * MINUTE;
/** A restored or deleted recording's event lists its files too, but is no new session. */
const TRANSCRIPT_EVENTS = ["recording.transcript_completed", "recording.completed"];

const anyEvent = z.object({ event: z.string() });
const challenge = z.object({ payload: z.object({ plainToken: z.string() }) });
const transcriptFile = z.object({ id: z.string(), download_url: z.string(), recording_start: instant });
const recording = z.object({
  download_token: detail(z.string()),
  payload: z.object({
    object: z.object({
      uuid: z.string(),
      topic: shortText,
      start_time: instant,
      duration: detail(z.number()),
      recording_files: z.array(z.looseObject({ file_type: shortText })),
    }),
  }),
});

const hmac = (secret: string, message: string | Buffer): string =>
  createHmac("sha256", secret).update(message).digest("hex");

export const zoom: Sender = {
  name: "Zoom",
  signatureHeader: "x-zm-signature",
  isSigned({ headers, body, secret, now }) {
    const timestamp = headers.get("x-zm-request-timestamp") ?? "";
    const isFresh = /^\d+$/.test(timestamp) && Math.abs(now - Number(timestamp) * SECOND) <= MAX_AGE_MS;
    const expected = `v0=${hmac(secret, Buffer.concat([Buffer.from(`v0:${timestamp}:`), body]))}`;
    return isFresh && matchesSecret(headers.get(zoom.signatureHeader) ?? "", expected);
  },
  read(json, secret) {
    const { event } = readEvent(anyEvent, json);
    if (event === "endpoint.url_validation") {
      const { plainToken } = readEvent(challenge, json).payload;
      return { meetings: [], answer: { plainToken, encryptedToken: hmac(secret, plainToken) } };
    }
    return { meetings: TRANSCRIPT_EVENTS.includes(event) ? meetingsIn(readEvent(recording, json)) : [] };
  },
};

/** A recording that was stopped and started again has a transcript for each part. */
function meetingsIn({ download_token: token, payload: { object } }: z.output<typeof recording>): Meeting[] {
  const files = object.recording_files.filter((file) => file.file_type === "TRANSCRIPT");
  return files
    .map((file) => readEvent(transcriptFile, file))
    .map(({ id, download_url: url, recording_start: partStart }) => ({
      source: "zoom",
      key: `${object.uuid} ${id}`,
      title: object.topic,
      start: (files.length > 1 && partStart) || object.start_time,
      minutes: files.length === 1 ? sessionMinutes(object.duration) : undefined,
      transcript: { url, token },
    }));
}
