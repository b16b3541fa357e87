import { AppError } from "../../base/errors.ts";
import type { RosterEntry } from "../../students/store.ts";
import { readTranscript } from "../../transcript/read.ts";
import type { Turn } from "../../transcript/types.ts";
import type { Services } from "../services.ts";
import { whoseTranscript } from "../submit/whose.ts";
import { closeWebhook, type Meeting, pendingWebhooks } from "./record.ts";

/** Forgets each meeting that still waits for a worker and may be this student's. */
export async function eraseWebhooks(services: Services, student: RosterEntry): Promise<void> {
  const known = { roster: [student], mentorNames: services.mentor.names, booked: [] };
  for await (const { id, meeting } of pendingWebhooks(services)) {
    const clues = { titles: [meeting.title ?? ""], attendees: meeting.attendees ?? [], dates: [] };
    if (whoseTranscript(turnsOf(meeting), clues, known).kind !== "nobody") await closeWebhook(services, id);
  }
}

function turnsOf({ transcript }: Meeting): readonly Turn[] {
  try {
    return "text" in transcript ? readTranscript(transcript.text).turns : [];
  } catch (error) {
    if (error instanceof AppError) return [];
    throw error;
  }
}
