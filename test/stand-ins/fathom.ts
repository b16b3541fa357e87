import { createHmac } from "node:crypto";
import { readTranscript } from "../../shared/transcript/read.ts";

export const FATHOM_SECRET = `whsec_${Buffer.from("dummy-fathom-secret-1234").toString("base64")}`;

/** Signed without the library that checks it, and after a signature by an older key. */
export function signedByFathom(event, { secret = FATHOM_SECRET, at = Date.now() } = {}) {
  const body = typeof event === "string" ? event : JSON.stringify(event);
  const [id, timestamp] = [`msg_${crypto.randomUUID()}`, String(Math.floor(at / 1000))];
  const key = Buffer.from(secret.replace("whsec_", ""), "base64");
  const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  const headers = { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": `v1,b2xk v1,${signature}` };
  return { method: "POST", body, headers: { "content-type": "application/json", ...headers } };
}

export const fathomEvent = (file, fields = {}) => ({
  recording_id: 1001,
  title: "Weekly session",
  meeting_title: null,
  recording_start_time: "2026-12-15T16:31:00Z",
  recording_end_time: "2026-12-15T17:16:00Z",
  calendar_invitees: [],
  transcript: readTranscript(file).turns.map(({ speaker, text, start = 0 }) => ({
    speaker: { display_name: speaker, matched_calendar_invitee_email: null },
    text,
    timestamp: new Date(start * 1000).toISOString().slice(11, 19),
  })),
  ...fields,
});
