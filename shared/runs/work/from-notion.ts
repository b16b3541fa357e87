import { dayInWords } from "../../base/dates.ts";
import { AppError } from "../../base/errors.ts";
import type { StudentRef } from "../../students/store.ts";
import type { Transcript } from "../../transcript/types.ts";
import type { RunRecord } from "../record.ts";
import { addInput } from "../run-store.ts";
import { readWithClues } from "../submit/clues.ts";
import type { Lookup } from "../submit/identify.ts";
import { transcriptFacts } from "../submit/submit.ts";

/** Stores the transcript on the session's page as the run's input. With no date given, that is the latest session. */
export async function fetchFromNotion(
  { services, store }: Lookup,
  run: RunRecord,
  student: StudentRef,
): Promise<{ transcript: Transcript; changes: Partial<RunRecord> }> {
  if (!store.keptTranscript) throw new AppError("invalid_setting", "This run needs MENTOR_PROFILE=notion.");
  const kept = await store.keptTranscript(student, run.when, { orEarlier: run.findsDay === true });
  const read = readWithClues(services, kept.text, {});
  const transcript = await addInput(services, run, read.transcript);
  const day = `Filed under ${dayInWords(kept.when.date)}, from their latest page in Notion.`;
  const dated = run.findsDay && { when: kept.when, found: { day }, findsDay: undefined };
  return { transcript, changes: { ...transcriptFacts(transcript), minutes: run.minutes ?? read.minutes, ...dated } };
}
