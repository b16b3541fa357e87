import { HOUR } from "../../base/clock.ts";
import { instantOf, type When } from "../../base/dates.ts";
import type { ShownEvidence } from "../../checks/evidence/types.ts";
import { calledOff, nextSessionOf } from "../../students/booked.ts";
import type { StudentCalendar } from "../../students/calendar/sessions.ts";
import { type FactName, type StudentFacts, toFacts } from "../../students/facts.ts";
import type { Session } from "../../students/session.ts";
import { type CheckedLine, isFlagged } from "../answer/checked-answer.ts";

/** What the record says about when the student meets. */
export type Calendar = {
  facts: StudentFacts;
  sessions: readonly Session[];
  skipped: readonly When[];
  booked?: StudentCalendar;
  timeZone: string;
};

/** `evidence` is for what the session itself agreed. */
export type NextSession = { when: When; evidence: ShownEvidence[] };

const BOOKING_FACTS: readonly FactName[] = ["nextSession", "meets", "status"];

/**
 * The session that follows the one being written up, however late that is done: as its notes agree, or else as the
 * record has it. There is none if the notes hold a change that may be wrong, since the record may then be wrong too.
 */
export function sessionAfter(held: When, notes: readonly CheckedLine[], calendar: Calendar): NextSession | undefined {
  const { facts, sessions, skipped, booked, timeZone } = calendar;
  const changes = notes.filter(({ fact }) => fact && BOOKING_FACTS.includes(fact.name));
  const isUnreadable = notes.some(({ problems }) => problems.some(({ code }) => code === "fact_unreadable"));
  if (isUnreadable || changes.some(isFlagged)) return undefined;

  const agreed = toFacts(Object.fromEntries(changes.flatMap(({ fact }) => (fact ? [[fact.name, fact.value]] : []))));
  // The time that the mentor gave may be a little before the slot's. With no time, any slot of that day may be this one.
  const now = instantOf({ date: held.date, time: held.time ?? "00:00" }, timeZone) + (held.time ? HOUR : 0);
  const thisDay = held.time || agreed.nextSession?.startsWith(held.date) ? [] : [held];
  const booking = {
    facts: { ...facts, ...agreed },
    sessions: [...sessions, { when: held }],
    skipped: [...thisDay, ...(agreed.nextSession ? [] : [...skipped, ...calledOff(sessions)])],
    // What was just agreed may not be in the calendar yet.
    calendar: changes.length > 0 ? undefined : booked,
  };
  const when = nextSessionOf(booking, { now, timeZone });
  return when && { when, evidence: changes.flatMap(({ evidence }) => evidence) };
}
