import { Webhook } from "standardwebhooks";
import * as z from "zod";
import { MINUTE } from "../../base/clock.ts";
import type { ErrorBody } from "../../base/errors.ts";
import type { Meeting } from "../../runs/webhooks/record.ts";
import { detail, instant, readEvent, type Sender, sessionMinutes, shortText } from "./sender.ts";

const MAX_INVITEES = 100;

const NO_TRANSCRIPT: ErrorBody = {
  code: "no_speech",
  message: "Fathom sent no transcript. Include the transcript in the webhook's settings, and upload this one yourself.",
};

const recording = z.object({
  recording_id: z.union([z.number(), z.string()]),
  title: shortText,
  meeting_title: shortText,
  scheduled_start_time: instant,
  recording_start_time: instant,
  recording_end_time: instant,
  calendar_invitees: detail(z.array(z.object({ name: shortText, email: shortText }))),
  transcript: z
    .array(
      z.object({
        speaker: detail(z.object({ display_name: shortText, matched_calendar_invitee_email: shortText })),
        text: z.string().nullish(),
        timestamp: shortText,
      }),
    )
    .nullish(),
});

export const fathom: Sender = {
  name: "Fathom",
  signatureHeader: "webhook-signature",
  isSigned({ headers, body, secret }) {
    const webhook = new Webhook(secret);
    try {
      webhook.verify(body, Object.fromEntries(headers), { jsonParse: false });
      return true;
    } catch {
      return false;
    }
  },
  read: (json) => ({ meetings: [meetingOf(readEvent(recording, json))] }),
};

function meetingOf(event: z.output<typeof recording>): Meeting {
  const { recording_start_time: start, recording_end_time: end } = event;
  const segments = (event.transcript ?? []).map(({ speaker, text, timestamp }) => ({
    speaker: speaker?.display_name,
    text: text ?? "",
    timestamp,
  }));
  return {
    source: "fathom",
    key: String(event.recording_id),
    title: event.meeting_title || event.title,
    attendees: attendeesOf(event),
    start: start ?? event.scheduled_start_time,
    minutes: sessionMinutes(start && end && (end - start) / MINUTE),
    transcript: segments.length > 0 ? { text: JSON.stringify({ segments }) } : { error: NO_TRANSCRIPT },
  };
}

/** An invitee whom Fathom has matched to a speaker goes by that speaker's name. */
function attendeesOf({ calendar_invitees: invitees, transcript }: z.output<typeof recording>): Meeting["attendees"] {
  const spokeAs = new Map(
    transcript?.map(({ speaker }) => [speaker?.matched_calendar_invitee_email, speaker?.display_name]),
  );
  return invitees
    ?.slice(0, MAX_INVITEES)
    .map(({ name, email }) => ({ name: (email && spokeAs.get(email)) || name, email }));
}
