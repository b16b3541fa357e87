import { dayInWords, formatWhen } from "../../base/dates.ts";
import { AppError, type Notice } from "../../base/errors.ts";
import { traceRetrieval } from "../../drafting/context/retrieval-trace.ts";
import { toCandidate } from "../../students/match.ts";
import { refOf } from "../../students/store.ts";
import type { Tracer } from "../../trace/tracer.ts";
import type { Transcript } from "../../transcript/types.ts";
import type { Clues, RunRecord } from "../record.ts";
import { findDay, findWhose, type Lookup } from "../submit/identify.ts";

// Finds the student and the day that a request left out. Where it cannot be sure, the run fails and a redo settles it.

const NO_CLUES: Clues = { titles: [], attendees: [], dates: [] };

export async function settleStudent(
  lookup: Lookup & { tracer: Tracer },
  { clues = NO_CLUES, found }: RunRecord,
  transcript: Transcript,
): Promise<Pick<RunRecord, "student" | "found">> {
  async function find(): Promise<Pick<RunRecord, "student" | "found">> {
    const whose = await findWhose(lookup, transcript, clues);
    if (whose.kind === "student") return { student: refOf(whose.student), found: { ...found, student: whose.how } };
    const message = `${whose.why} Say whose session it is.`;
    if (whose.kind === "nobody") throw new AppError("student_not_found", message);
    throw new AppError("student_ambiguous", message, { candidates: whose.candidates.map(toCandidate) });
  }
  return traceRetrieval(lookup.tracer, "student", find, () => ({ outcome: "found" }));
}

export async function settleDay(lookup: Lookup, run: RunRecord): Promise<Partial<RunRecord>> {
  const day = await findDay(lookup, run.clues ?? NO_CLUES);
  if ("when" in day) return { when: day.when, found: { ...run.found, day: day.how }, findsDay: undefined };
  if (day.choices.length === 0) return { findsDay: undefined };
  const choices = day.choices.map((when) => `${dayInWords(when.date)} (${formatWhen(when)})`).join(" or ");
  throw new AppError("ambiguous_date", `This session could be ${choices}. Say which.`, {
    dates: day.choices.map(formatWhen),
  });
}

/** Tells the mentor what code chose for them, and from what. */
export const foundNotices = ({ found, student }: RunRecord): Notice[] => [
  ...(found?.student ? [{ code: "student_found", message: `Taken to be ${student.name}. ${found.student}` }] : []),
  ...(found?.day ? [{ code: "date_found", message: found.day }] : []),
];
