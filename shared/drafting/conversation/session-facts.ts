import { addDays, formatWhen, instantOf } from "../../base/dates.ts";
import { nextSessionOf } from "../../students/booked.ts";
import type { StudentCalendar } from "../../students/calendar/sessions.ts";
import type { StudentFacts } from "../../students/facts.ts";
import { transcriptMinutes } from "../../transcript/length.ts";
import type { FetchedContext } from "../context/fetch-context.ts";
import type { Job } from "../job.ts";

/** What code knows of a session that is being written up. */
export type SessionFacts = { attendance?: "held"; minutes?: number; nextSession?: string };

/** As the mentor gave them, or else the transcript's length, or else the usual length. */
export const heldMinutes = ({ minutes, transcript }: Job, { sessionMinutes }: StudentFacts): number | undefined =>
  minutes ?? transcriptMinutes(transcript?.turns ?? []) ?? sessionMinutes;

export function sessionFacts(job: Job, { record, history }: FetchedContext, calendar?: StudentCalendar): SessionFacts {
  const { transcript, when } = job;
  if (!transcript) return {};
  // Both dates are the mentor's own, so any one zone will do.
  const dayAfter = { now: instantOf({ date: addDays(when.date, 1), time: "00:00" }, "UTC"), timeZone: "UTC" };
  const next = nextSessionOf(
    { facts: record.facts, sessions: [...(history.last ? [history.last] : []), { when }], calendar },
    dayAfter,
  );
  return {
    attendance: "held",
    minutes: heldMinutes(job, record.facts),
    nextSession: next && formatWhen(next),
  };
}
