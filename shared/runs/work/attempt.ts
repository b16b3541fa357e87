import { AppError } from "../../base/errors.ts";
import { fold } from "../../base/text.ts";
import { draftRun } from "../../drafting/draft.ts";
import type { DraftOptions, Job } from "../../drafting/job.ts";
import type { Draft } from "../../drafting/render/draft-schema.ts";
import { calendarOf } from "../../students/calendar/sessions.ts";
import { refOf } from "../../students/store.ts";
import { WORKFLOW_BY_NAME } from "../../workflows/index.ts";
import { readCalendar } from "../bookings/calendar.ts";
import { skippedSessions } from "../bookings/record.ts";
import type { RunRecord } from "../record.ts";
import { changeRun, readInput } from "../run-store.ts";
import { openTracedStore } from "../run-trace.ts";
import type { Services } from "../services.ts";
import { noteTranscript } from "../submit/same-transcript.ts";
import { fetchFromNotion } from "./from-notion.ts";
import { guardNewName, resolveStudent } from "./resolve-student.ts";
import { foundNotices, settleDay, settleStudent } from "./settle.ts";

/** A run's record id is valid only in the profile that it came from. */
export function assertSameProfile(services: Services, run: RunRecord): void {
  if (run.profile === services.profile) return;
  throw new AppError(
    "invalid_setting",
    `This run was made with the ${run.profile} profile. Set MENTOR_PROFILE or --profile to ${run.profile}.`,
  );
}

/** A worker makes every write through this. It writes nothing if the run was deleted or a later attempt took over. */
export const changeOwnRun = (
  services: Services,
  own: RunRecord,
  change: (run: RunRecord) => RunRecord,
): Promise<RunRecord | undefined> =>
  changeRun(services, own.id, (run) => (run.attempt === own.attempt ? change(run) : undefined));

/** Finds the student and drafts. Returns undefined if the run was deleted or taken over before the model was asked. */
export async function attemptRun(
  services: Services,
  begun: RunRecord,
  { tracker, signal, mayRetry }: Pick<DraftOptions, "tracker" | "signal" | "mayRetry">,
): Promise<Draft | undefined> {
  const { tracer } = tracker;
  let run = begun;
  const workflow = WORKFLOW_BY_NAME[run.workflow];
  assertSameProfile(services, run);
  const [stored, store] = await Promise.all([readInput(services, run), openTracedStore(services, tracer, signal)]);

  let transcript = stored;

  tracker.enter("resolve");
  const lookup = { services, store, tracer, signal };
  /** Stores what was found at once, so that a retry or a redo starts from it. */
  async function keep(found: Partial<RunRecord>): Promise<boolean> {
    run = { ...run, ...found };
    if (found.student?.id) tracer.identify(found.student.id);
    const changes = { ...found, clues: run.findsDay && run.clues };
    return (await changeOwnRun(services, run, (current) => ({ ...current, ...changes }))) !== undefined;
  }
  if (workflow.addsStudent) {
    await guardNewName(run.student.name, run.allow, lookup);
  } else if (!run.student.recordId) {
    const found =
      transcript && !run.student.name
        ? await settleStudent(lookup, run, transcript)
        : { student: refOf(await resolveStudent(run.student.name, lookup)) };
    if (!(await keep(found))) return undefined;
  }
  const { name, id, recordId } = run.student;
  const known = id && recordId ? { name, id, recordId } : undefined;
  if (run.fromNotion && known && !transcript) {
    const fetched = await fetchFromNotion(lookup, run, known);
    transcript = fetched.transcript;
    if (!(await keep(fetched.changes))) return undefined;
  }
  const day = run.findsDay && (await settleDay(lookup, run, known));
  if (day && !(await keep(day.changes))) return undefined;
  const notices = [
    ...(day?.warning ? [day.warning] : []),
    ...(await noteTranscript(services, run)),
    ...foundNotices(run),
  ];
  const roster = transcript ? await store.roster() : [];

  const { student, when, askedAt, attendance, minutes, instructions, learningPath } = run;
  const job: Job = {
    workflow,
    student,
    otherStudents: roster
      .filter(({ id, name }) => id !== student.id && fold(name) !== fold(student.name))
      .map(({ id, name, facts }) => ({ id, name, aliases: facts.aliases })),
    runId: run.id,
    mentorNames: services.mentor.names,
    allow: run.allow,
    when,
    createdAt: run.createdAt,
    askedAt,
    attendance,
    minutes,
    instructions,
    learningPath,
    transcript,
    notices,
  };
  const { model, prompts, timeZone } = services;
  const calendar = {
    timeZone,
    skipped: (studentId: string) => skippedSessions(services, studentId),
    booked: async (studentId: string) => calendarOf(await readCalendar(services, store, { signal }), studentId),
  };
  return draftRun(job, { store, model, prompts, calendar, tracker, signal, mayRetry });
}
