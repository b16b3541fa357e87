import * as z from "zod";
import { AppError, type ErrorCode } from "../base/errors.ts";
import { groupBy } from "../base/group-by.ts";
import { STUDENT_ID } from "../base/id-patterns.ts";
import { plural } from "../base/text.ts";
import { eraseArrivals } from "../runs/arrivals/erase.ts";
import { arrivalRecord } from "../runs/arrivals/record.ts";
import { eraseFromCalendar } from "../runs/bookings/calendar-copy.ts";
import { eraseBookings } from "../runs/bookings/record.ts";
import { type RunRecord, storedRun } from "../runs/record.ts";
import { pointersOf } from "../runs/run-index.ts";
import { allRuns, changeRun, deleteRun } from "../runs/run-store.ts";
import { removeOrphanTranscripts } from "../runs/sweep.ts";
import { eraseWebhooks } from "../runs/webhooks/erase.ts";
import { webhookRecord } from "../runs/webhooks/record.ts";
import { countUnreadable, readCollection } from "../storage/stored-value.ts";
import { findStudent } from "../students/match.ts";
import type { Session } from "../students/session.ts";
import { type RosterEntry, refOf, type StudentRef } from "../students/store.ts";
import { hoursRowOf, isBillable, minutesIn } from "./hours/bill.ts";
import type { Practice } from "./practice.ts";

export const erasePlan = z.object({
  student: z.object({ id: z.string(), name: z.string() }),
  sessions: z.number(),
  runs: z.number().describe("Drafts and briefs, with their transcripts."),
  hours: z
    .array(z.object({ month: z.string(), sessions: z.number(), minutes: z.number() }))
    .describe("The billable sessions, which can no longer be billed from here."),
});
export type ErasePlan = z.output<typeof erasePlan>;

export const erasedView = erasePlan.extend({
  remains: z.array(z.string()).describe("What is left, and for how long."),
});
export type Erased = z.output<typeof erasedView>;

const GONE_OR_DAMAGED: ErrorCode[] = ["unreadable_record", "student_not_found", "notion_not_shared"];

type Found = { student: StudentRef; sessions: Session[]; runs: RunRecord[] };

/** What `eraseStudent` would remove. It changes nothing. */
export const planErase = async (practice: Practice, sought: string): Promise<ErasePlan> =>
  planOf(await find(withExpired(practice), sought));

/** Safe to repeat, by name or by ID, if it is interrupted. */
export const eraseStudent = (practice: Practice, sought: string): Promise<Erased> =>
  erase(withExpired(practice), sought);

function withExpired(practice: Practice): Practice {
  const { records } = practice.services;
  return { ...practice, services: { ...practice.services, records: records.withExpired?.() ?? records } };
}

async function erase(practice: Practice, sought: string): Promise<Erased> {
  const { services, store } = practice;
  const found = await find(practice, sought);
  await store.assertCanErase?.(found.student);
  // Runs go first, since some are found only through the record. Deleting one also stops its approval.
  for (const { id } of found.runs) await deleteRun(services, id);
  const listed = (await store.roster()).find(({ id }) => id === found.student.id);
  const entry = listed ?? { ...found.student, facts: {} };
  await eraseWebhooks(services, entry);
  await eraseArrivals(services, entry);
  await eraseBookings(services, found.student.id);
  const remains = await store.eraseStudent(found.student);
  await eraseFromCalendar(services, found.student.id);
  // A run may have been started in the meantime. It can no longer be saved, but it holds a transcript.
  const roster = [{ ...found.student, facts: {} }, ...(await store.roster())];
  for (const { id } of await runsAbout(practice, found, roster)) await deleteRun(services, id);
  await deleteUnreadableRuns(practice, found);
  await removeOrphanTranscripts(services);
  await removeFromCandidates(practice, found.student);
  await services.records.removeLeftovers?.();
  return { ...planOf(found), remains: [...remains, ...(await unreadableRemains(practice)), ...remainsOn(practice)] };
}

/** Nothing tells whose these are, so the mentor decides. */
async function unreadableRemains({ services: { records } }: Practice): Promise<string[]> {
  const count =
    (await countUnreadable(records, "runs", storedRun)) +
    (await countUnreadable(records, "arrivals", arrivalRecord)) +
    (await countUnreadable(records, "webhooks", webhookRecord));
  const what = `${plural(count, "stored record")} that cannot be read, and may be theirs.`;
  return count > 0 ? [`${what} Run mentor doctor to see how to remove such records.`] : [];
}

/** No list shows these, so they are found through the index, and through the sessions that they saved. */
async function deleteUnreadableRuns({ services }: Practice, { student, sessions }: Found): Promise<void> {
  const { unreadable } = await readCollection(services.records, "runs", storedRun);
  if (unreadable.length === 0) return;
  const indexed = (await pointersOf(services.records, student.id)).map(({ runId }) => runId);
  const theirs = new Set([...indexed, ...sessions.flatMap(({ savedBy }) => savedBy)]);
  for (const { key } of unreadable) if (theirs.has(key)) await deleteRun(services, key);
}

/** A run that failed to find its student lists others by name, as suggestions. */
async function removeFromCandidates({ services }: Practice, student: StudentRef): Promise<void> {
  for await (const { id, error } of allRuns(services)) {
    if (!error?.candidates?.some((each) => each.id === student.id)) continue;
    await changeRun(services, id, (run) => {
      const candidates = run.error?.candidates?.filter((each) => each.id !== student.id);
      return run.error && { ...run, error: { ...run.error, candidates } };
    });
  }
}

async function find(practice: Practice, sought: string): Promise<Found> {
  const { store } = practice;
  const roster = await store.roster();
  const student = await studentToErase(practice, roster, sought);
  // A session that is damaged, or gone already, must not stop an erase.
  const { sessions } = await store.sessions(student, { reread: "overview" }).catch((error: unknown) => {
    if (error instanceof AppError && GONE_OR_DAMAGED.includes(error.code)) return { sessions: [] };
    throw error;
  });
  return { student, sessions, runs: await runsAbout(practice, { student, sessions }, roster) };
}

/** Someone whose erase was interrupted, or whose page was deleted in Notion, is off the roster but may still have runs. */
async function studentToErase(
  { services, store }: Practice,
  roster: RosterEntry[],
  sought: string,
): Promise<StudentRef> {
  const id = sought.trim().toLowerCase();
  const gone = new Map<string, StudentRef>();
  const unfinished = STUDENT_ID.test(id) && !roster.some((each) => each.id === id) && (await store.erased?.(id));
  if (unfinished) gone.set(id, unfinished);
  for await (const {
    profile,
    student: { name, id, recordId },
  } of allRuns(services)) {
    const isGone = profile === services.profile && !roster.some((each) => each.id === id);
    if (isGone && id && recordId) gone.set(id, { name, id, recordId });
  }
  // Both lists at once, so that repeating an erase by first name cannot pick another student of that name unasked.
  return refOf(findStudent([...roster, ...gone.values()], sought));
}

/** Every run is read: one that never found its student, or whose session was moved here, is not indexed under them. */
async function runsAbout(
  { services }: Practice,
  { student, sessions }: Omit<Found, "runs">,
  roster: RosterEntry[],
): Promise<RunRecord[]> {
  const savedBy = new Set(sessions.flatMap((session) => session.savedBy));
  const runs: RunRecord[] = [];
  for await (const run of allRuns(services)) {
    const isTheirs = run.student.id ? run.student.id === student.id : namesOnly(student, run.student.name, roster);
    // With no name typed, a candidate was found in the transcript itself.
    const mayBeTheirs = !run.student.name && run.error?.candidates?.some(({ id }) => id === student.id);
    if (isTheirs || mayBeTheirs || savedBy.has(run.id)) runs.push(run);
  }
  return runs;
}

function namesOnly(student: StudentRef, typed: string, roster: RosterEntry[]): boolean {
  try {
    return findStudent(roster, typed).id === student.id;
  } catch {
    return false;
  }
}

function planOf({ student, sessions, runs }: Found): ErasePlan {
  const billable = sessions.map((session) => hoursRowOf(student, session, undefined)).filter(isBillable);
  const hours = [...groupBy(billable, ({ date }) => date.slice(0, 7))]
    .map(([month, rows]) => ({ month, sessions: rows.length, minutes: minutesIn(rows) }))
    .sort((a, b) => a.month.localeCompare(b.month));
  return { student: { id: student.id, name: student.name }, sessions: sessions.length, runs: runs.length, hours };
}

function remainsOn({ services }: Practice): string[] {
  return [
    "Traces of their runs, for 400 days. They hold the student ID, and no name or other content.",
    ...(services.hasBackups ? ["The students table's backups in AWS, for up to 35 days."] : []),
    "Your own files, such as transcripts and exports, and any copy that you imported under another profile.",
    "Any mention of them in another student's notes.",
    "What was sent to Anthropic, if you draft with Claude, for as long as your account's retention says.",
  ];
}
