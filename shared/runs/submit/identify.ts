import { addDays, isSameSession } from "../../base/dates.ts";
import type { Notice } from "../../base/errors.ts";
import type { RosterEntry, StudentRef, StudentStore } from "../../students/store.ts";
import type { Transcript } from "../../transcript/types.ts";
import { readCalendar } from "../bookings/calendar.ts";
import type { Clues } from "../record.ts";
import type { Services } from "../services.ts";
import { type Day, isDuring, statedReadings, whichDay } from "./which-day.ts";
import { type Whose, whoseTranscript } from "./whose.ts";

export type Lookup = { services: Services; store: StudentStore; signal: AbortSignal };

/** A transcript that states no date is looked for among the calendar's sessions of this many days. */
const RECENT_DAYS = 7;

/** Whose session a transcript is, from the roster and the calendar. It calls no model. */
export async function findWhose(lookup: Lookup, { turns }: Transcript, clues: Clues): Promise<Whose> {
  const { services, store, signal } = lookup;
  const roster = await rosterWithAliases(lookup);
  const [when, another] = statedReadings(clues);
  const calendar = when && !another ? await readCalendar(services, store, { signal }) : undefined;
  const sessions = calendar?.sessions.filter((session) => when && isDuring(when, session, services.timeZone)) ?? [];
  const booked = sessions.map(({ studentId }) => studentId);
  return whoseTranscript(turns, clues, { roster, mentorNames: services.mentor.names, booked });
}

/** The session's day, from what the file, its name and its source state, and from the calendar up to `lastDay`. */
export async function findDay(
  { services, store, signal }: Lookup,
  clues: Clues,
  student: StudentRef | undefined,
  lastDay: string,
): Promise<{ day: Day; warning?: Notice }> {
  const calendar = student && (await readCalendar(services, store, { signal }));
  let sessions = calendar?.sessions.filter(({ studentId }) => studentId === student?.id) ?? [];
  if (clues.dates.length === 0) {
    const now = services.clock.now();
    sessions = sessions.filter(
      ({ date, start }) => start <= now && date <= lastDay && date > addDays(lastDay, -RECENT_DAYS),
    );
    const saved =
      student && sessions.length > 0 ? (await store.sessions(student, { reread: "overview" })).sessions : [];
    const written = saved.filter(({ lines, attendance = "held" }) => lines.length > 0 || attendance !== "held");
    sessions = sessions.filter((session) => !written.some(({ when }) => isSameSession(when, session)));
  }
  return { day: whichDay(clues, sessions, services.timeZone), warning: calendar?.failure?.warning };
}

/** Notion's roster may hold names alone, so each page is read for its aliases and address. */
async function rosterWithAliases({ services, store }: Lookup): Promise<RosterEntry[]> {
  const roster = await store.roster();
  if (services.profile !== "notion") return roster;
  const entries: RosterEntry[] = [];
  for (const entry of roster) entries.push({ ...entry, facts: (await store.student(entry)).facts });
  return entries;
}
