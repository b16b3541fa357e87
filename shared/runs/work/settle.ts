import { dayInWords, formatWhen, type When, whenAt } from "../../base/dates.ts";
import { AppError, type Notice } from "../../base/errors.ts";
import { traceRetrieval } from "../../drafting/context/retrieval-trace.ts";
import { toCandidate } from "../../students/match.ts";
import { refOf, type StudentRef } from "../../students/store.ts";
import type { Tracer } from "../../trace/tracer.ts";
import type { Transcript } from "../../transcript/types.ts";
import type { Clues, RunRecord } from "../record.ts";
import { findDay, findWhose, type Lookup } from "../submit/identify.ts";
import { statedReadings } from "../submit/which-day.ts";

// Finds the student and the day that a request left out. Where it cannot be sure, the run fails and a redo settles it.

const NO_CLUES: Clues = { titles: [], attendees: [], dates: [] };

/** The mentor's date overrules the file's, which can only add a time to it. */
function onGivenDay(clues: Clues, given: When): Clues {
  const stated = given.time ? undefined : statedReadings(clues).find(({ date }) => date === given.date);
  return { ...clues, dates: [{ from: "source", readings: [stated ?? given] }] };
}

export async function settleStudent(
  lookup: Lookup & { tracer: Tracer },
  { clues = NO_CLUES, found, findsDay, when }: RunRecord,
  transcript: Transcript,
): Promise<Pick<RunRecord, "student" | "found">> {
  async function find(): Promise<Pick<RunRecord, "student" | "found">> {
    const whose = await findWhose(lookup, transcript, findsDay ? clues : onGivenDay(clues, when));
    if (whose.kind === "student") return { student: refOf(whose.student), found: { ...found, student: whose.how } };
    const message = `${whose.why} Say whose session it is.`;
    if (whose.kind === "nobody") throw new AppError("student_not_found", message);
    throw new AppError("student_ambiguous", message, { candidates: whose.candidates.map(toCandidate) });
  }
  return traceRetrieval(lookup.tracer, "student", find, () => ({ outcome: "found" }));
}

/** `student` is absent for a new one. `warning` says that the calendar could not be read. */
export async function settleDay(
  lookup: Lookup,
  run: RunRecord,
  student: StudentRef | undefined,
): Promise<{ changes: Partial<RunRecord>; warning?: Notice }> {
  const { day, warning } = await findDay(lookup, run.clues ?? NO_CLUES, student, run.when.date);
  const settled = (when: When, how?: string) => ({
    changes: { when, found: { ...run.found, day: how }, findsDay: undefined },
    warning,
  });
  if ("when" in day) return settled(day.when, day.how);
  if (day.choices.length === 0) {
    const isToday = run.when.date === whenAt(run.createdAt, lookup.services.timeZone).date;
    return settled(
      run.when,
      isToday ? undefined : `Filed under ${dayInWords(run.when.date)}, when the transcript was saved.`,
    );
  }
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
