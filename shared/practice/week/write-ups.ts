import type { When } from "../../base/dates.ts";
import { groupBy } from "../../base/group-by.ts";
import type { RunRecord } from "../../runs/record.ts";
import { hasNotes } from "../../students/session.ts";
import type { BookedStudent } from "./bookings.ts";
import type { WeekSession } from "./view.ts";

export type WriteUp = Pick<WeekSession, "sessionId" | "attendance" | "draftId">;

/**
 * Pairs each booked session with its notes, or else with a draft of them. Notes rarely have the slot's exact time, so
 * any of that day will do, but one write-up settles only one session.
 */
export function matchWriteUps(
  booked: readonly When[],
  { sessions = [] }: BookedStudent,
  drafts: readonly RunRecord[],
): Map<When, WriteUp> {
  const saved = sessions.filter((session) => hasNotes(session) || session.attendance !== "held");
  const writeUps = [
    ...saved.map(({ id, when, attendance }) => ({ when, writeUp: { sessionId: id, attendance } })),
    ...drafts.map(({ id, when }) => ({ when, writeUp: { draftId: id } })),
  ];
  const byDay = groupBy(writeUps, ({ when }) => when.date);
  const matched = new Map<When, WriteUp>();
  for (const [date, ofDay] of groupBy(booked, ({ date }) => date)) {
    for (const { when, writeUp } of byDay.get(date) ?? []) {
      const [nearest] = ofDay.filter((each) => !matched.has(each)).sort((a, b) => apart(a, when) - apart(b, when));
      if (nearest) matched.set(nearest, writeUp);
    }
  }
  return matched;
}

function apart(a: When, b: When): number {
  const instant = ({ date, time = "00:00" }: When): number => Date.parse(`${date}T${time}Z`);
  return Math.abs(instant(a) - instant(b));
}
