import type { RosterEntry, StudentStore } from "../../students/store.ts";
import type { Transcript } from "../../transcript/types.ts";
import type { Clues } from "../record.ts";
import type { Services } from "../services.ts";
import { type Day, whichDay } from "./which-day.ts";
import { type Whose, whoseTranscript } from "./whose.ts";

export type Lookup = { services: Services; store: StudentStore; signal: AbortSignal };

/** Whose session a transcript is, from the roster and the calendar. It calls no model and stores nothing. */
export async function findWhose(lookup: Lookup, { turns }: Transcript, clues: Clues): Promise<Whose> {
  const roster = await rosterWithAliases(lookup);
  return whoseTranscript(turns, clues, { roster, mentorNames: lookup.services.mentor.names, booked: [] });
}

/** The session's day, from what the file, its name and its source state, and from the calendar. */
export async function findDay({ services }: Lookup, clues: Clues): Promise<Day> {
  return whichDay(clues, [], services.timeZone);
}

/** Notion's roster may hold names alone, so each page is read for its aliases and address. */
async function rosterWithAliases({ services, store }: Lookup): Promise<RosterEntry[]> {
  const roster = await store.roster();
  if (services.profile !== "notion") return roster;
  return Promise.all(roster.map(async (entry) => ({ ...entry, facts: (await store.student(entry)).facts })));
}
