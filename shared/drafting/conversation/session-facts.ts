import { addDays, formatWhen, instantOf } from "../../base/dates.ts";
import { nextSessionOf } from "../../students/booked.ts";
import { transcriptMinutes } from "../../transcript/length.ts";
import type { FetchedContext } from "../context/fetch-context.ts";
import type { Job } from "../job.ts";

/** What code knows of a session that is being written up. */
export type SessionFacts = { attendance?: "held"; minutes?: number; nextSession?: string };

export function sessionFacts({ transcript, when, minutes }: Job, { record, history }: FetchedContext): SessionFacts {
  if (!transcript) return {};
  // Both dates are the mentor's own, so any one zone will do.
  const dayAfter = { now: instantOf({ date: addDays(when.date, 1), time: "00:00" }, "UTC"), timeZone: "UTC" };
  const next = nextSessionOf(
    { facts: record.facts, sessions: [...(history.last ? [history.last] : []), { when }] },
    dayAfter,
  );
  return {
    attendance: "held",
    minutes: minutes ?? transcriptMinutes(transcript.turns) ?? record.facts.sessionMinutes,
    nextSession: next && formatWhen(next),
  };
}
