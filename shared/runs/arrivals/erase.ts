import type { RosterEntry } from "../../students/store.ts";
import type { Services } from "../services.ts";
import { whoseTranscript } from "../submit/whose.ts";
import { closeArrival, openArrivals } from "./record.ts";

/** Forgets every waiting transcript that may be this student's, and every unreadable file that is named after them. */
export async function eraseArrivals(services: Services, student: RosterEntry): Promise<void> {
  const known = { roster: [student], mentorNames: services.mentor.names, booked: [] };
  for (const arrival of await openArrivals(services)) {
    const isTheirs =
      arrival.state === "waiting"
        ? arrival.candidates.some(({ id }) => id === student.id) ||
          whoseTranscript(arrival.transcript.turns, arrival.clues, known).kind !== "nobody"
        : whoseTranscript([], { titles: [arrival.title ?? ""], attendees: [], dates: [] }, known).kind !== "nobody";
    if (isTheirs) await closeArrival(services, arrival.id);
  }
}
