import * as z from "zod";
import { formatWhen } from "../../base/dates.ts";
import { hasCode, type Notice } from "../../base/errors.ts";
import { markBriefsOutOfDate } from "../../runs/out-of-date.ts";
import { legacyUntilFor } from "../../students/legacy.ts";
import { contentOf, type Session } from "../../students/session.ts";
import type { StudentRef } from "../../students/store.ts";
import { portableSessions } from "../export/export-students.ts";
import type { Practice } from "../practice.ts";
import { STUDENT_FIELDS } from "../students.ts";
import { fillIn } from "./fill-in.ts";
import { type ImportOptions, rosterImport } from "./import-roster.ts";
import { addKeyOf, type StudentMatch, studentMatcher } from "./match-students.ts";
import { type LeftReason, leftReason, planSessions, type SessionStep } from "./plan-sessions.ts";
import type { ExportFile, SessionInFile, StudentInFile } from "./read-export.ts";
import { copyFinder, saveKeys } from "./session-keys.ts";

const imported = z.object({
  line: z.number().describe("The student's place in the export, from 1."),
  id: z.string(),
  name: z.string(),
});

export const exportImport = rosterImport.pick({ dryRun: true, left: true, nextLine: true, warnings: true }).extend({
  added: z.array(imported),
  updated: z.array(imported.extend({ fields: z.array(z.enum([...STUDENT_FIELDS, "sessions"])) })),
  unchanged: z.array(imported),
  sessions: z.object({
    added: z.number(),
    unchanged: z.number(),
    notImported: z
      .array(z.object({ studentId: z.string(), date: z.string(), time: z.string().optional(), reason: leftReason }))
      .describe("Each also has a warning."),
  }),
});
export type ExportImport = z.output<typeof exportImport>;

export type FileOptions = Omit<ImportOptions, "clock" | "timeZone">;

/** Thrown in place of the next request once `until` has passed. It never leaves this file. */
class OutOfTime extends Error {}

/** Adds what the export has and the store lacks. It replaces nothing, so it is safe to repeat after any failure. */
export async function importExport(
  practice: Practice,
  file: ExportFile,
  { dryRun = false, fromLine = 0, until, onProgress }: FileOptions,
): Promise<ExportImport> {
  const { store, services, today } = practice;
  const result: ExportImport = {
    dryRun,
    added: [],
    updated: [],
    unchanged: [],
    sessions: { added: 0, unchanged: 0, notImported: [] },
    left: 0,
    warnings: [...file.warnings],
  };
  const roster = await store.roster();
  const matchOf = studentMatcher(store, roster, file.students);
  const keyOf = saveKeys(file.students.flatMap(({ sessions }) => sessions));
  let findElsewhere: ((session: SessionInFile) => (Session & { student: StudentRef })[]) | undefined;

  function checkTime(): void {
    if (until !== undefined && services.clock.now() > until) throw new OutOfTime();
  }

  async function sessionsOf(student: StudentRef): Promise<Session[]> {
    checkTime();
    const { sessions, unread } = await store.sessions(student, { reread: "overview", until });
    if (unread > 0) throw new OutOfTime();
    return sessions;
  }

  /** The student to whom the session has been moved since the export. Everyone is read only once this is asked. */
  async function movedTo(session: SessionInFile, owner: StudentRef | undefined): Promise<StudentRef | undefined> {
    if (!findElsewhere) {
      const all = [];
      for (const student of roster) {
        // What the file too gives to this student is a duplicated page, and was not moved.
        const inFile = copyFinder(file.students.find(({ id }) => id === student.id)?.sessions ?? []);
        const unexpected = (await sessionsOf(student)).filter((each) => inFile(each).length === 0);
        for (const each of unexpected) all.push({ ...each, student });
      }
      findElsewhere = copyFinder(all);
    }
    return findElsewhere(session).find(({ student }) => student.id !== owner?.id)?.student;
  }

  function leave(student: Named, { when }: SessionInFile, reason: LeftReason, why: string): void {
    result.sessions.notImported.push({ studentId: student.id, ...when, reason });
    const message = `${student.name}'s session of ${formatWhen(when)} was not imported. ${why}`;
    result.warnings.push({ code: "session_not_imported", message });
  }

  /** Returns whether the session is added. In a dry run, a new student has no `stored`. */
  async function carryOut(step: SessionStep, named: Named, stored: StudentRef | undefined, before: Session[]) {
    const { session, action } = step;
    if (action === "unchanged") result.sessions.unchanged++;
    if (step.action === "leave") leave(named, session, step.reason, whyLeft(step.reason, step.stored));
    if (action === "unchanged" || action === "leave") return false;
    const newOwner = action === "finish" ? undefined : await movedTo(session, stored);
    if (newOwner) {
      leave(named, session, "moved", `It is now ${newOwner.name}'s.`);
      return false;
    }
    checkTime();
    const legacyUntil = legacyUntilFor(before, session.when, today);
    const content = { ...contentOf(session), savedBy: [keyOf(session)], legacyUntil };
    try {
      if (stored && !dryRun) await store.saveSession(stored, content, { restore: true, separate: action === "add" });
    } catch (error) {
      if (!hasCode(error, "too_large")) throw error;
      leave(named, session, "too_large", error.message);
      return false;
    }
    result.sessions.added++;
    return true;
  }

  async function importStudent(student: StudentInFile): Promise<void> {
    checkTime();
    const { line, id, name, facts, background } = student;
    const match = await matchOf(student);
    const entry = { line, id: match.stored?.id ?? id, name: match.stored?.name ?? name };
    result.warnings.push(...matchWarnings(student, match));
    const fields: ExportImport["updated"][number]["fields"] = [];
    let stored = match.stored;
    if (stored) {
      const filled = await fillIn(practice, stored, student, dryRun);
      fields.push(...filled.fields);
      result.warnings.push(...filled.warnings);
    } else {
      if (!dryRun) stored = await store.addStudent({ key: addKeyOf(student), id, name, facts, background });
      result.added.push(entry);
    }
    try {
      // Even a student who was just added can have sessions: those in the students file, or of an unfinished erase.
      const before = stored ? await sessionsOf(stored) : [];
      for (const step of planSessions(student.sessions, portableSessions(before, today), keyOf)) {
        if ((await carryOut(step, entry, stored, before)) && !fields.includes("sessions")) fields.push("sessions");
      }
      if (match.stored && fields.length === 0) result.unchanged.push(entry);
    } finally {
      if (match.stored && fields.length > 0) result.updated.push({ ...entry, fields });
      if (!dryRun && fields.length > 0) result.warnings.push(...(await markBriefsOutOfDate(services, entry.id)));
    }
  }

  const students = file.students.filter(({ line }) => line >= fromLine);
  for (const [done, student] of students.entries()) {
    try {
      await importStudent(student);
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error;
      return { ...result, left: students.length - done, nextLine: student.line };
    }
    onProgress?.(done + 1, students.length);
  }
  return result;
}

type Named = Pick<StudentRef, "id" | "name">;

function whyLeft(reason: LeftReason, { id, when }: Session): string {
  return reason === "changed"
    ? `It is here as ${id}, and differs from the export. To use the export's version, withdraw ${id} and import again.`
    : `Another session is saved for ${formatWhen(when)} (${id}). Withdraw that one or change its date, and import again.`;
}

function matchWarnings({ id, name }: StudentInFile, { stored, others }: StudentMatch): Notice[] {
  if (stored && stored.id !== id) {
    const message = `${name} is already a student here, with another ID. They are taken for the same person, and keep the ID ${stored.id} in place of the export's ${id}. If they are two people, rename one before importing.`;
    return [{ code: "student_matched_by_name", message }];
  }
  if (others.length === 0) return [];
  const message = `${name} (${id}) is imported as a separate student, because nothing shows that they are the ${name} who is already here (${others.map((other) => other.id).join(", ")}).`;
  return [{ code: "student_namesake", message }];
}
