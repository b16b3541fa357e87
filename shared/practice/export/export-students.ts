import { AppError, type Notice } from "../../base/errors.ts";
import { ITEM_ID } from "../../base/id-patterns.ts";
import { plural } from "../../base/text.ts";
import { itemsOf } from "../../students/items.ts";
import { withoutLegacy } from "../../students/legacy.ts";
import { isItem, itemIdOf } from "../../students/notes/lines.ts";
import type { Session } from "../../students/session.ts";
import type { StudentRecord, StudentRef } from "../../students/store.ts";
import { isIncomplete } from "../../students/store.ts";
import { type LongRead, type Practice, studentNamed } from "../practice.ts";
import { incompleteWarning } from "../students.ts";
import { viewOfItem, viewOfSessions, viewOfStudent } from "../views.ts";
import {
  EXPORT_FORMAT,
  EXPORT_VERSION,
  type ExportedSession,
  type ExportedStudent,
  SAVE_KEY,
  type StudentsExport,
} from "./format.ts";

/**
 * One student, or all of them if `sought` is undefined. Everything is read afresh. If `until` comes first it throws
 * `timeout`, and if part of a record cannot be read, the export has `complete: false` and a warning.
 */
export async function exportStudents(
  practice: Practice,
  sought: string | undefined,
  { until, onProgress }: LongRead = {},
): Promise<StudentsExport> {
  const { store, services, at, today } = practice;
  const roster: StudentRef[] = sought === undefined ? await store.roster() : [await studentNamed(practice, sought)];
  const damaged = sought === undefined ? ((await store.damagedStudents?.()) ?? 0) : 0;
  const warnings = damaged > 0 ? [damagedWarning(damaged)] : [];
  const students: ExportedStudent[] = [];
  for (const student of roster) {
    onProgress?.(students.length, roster.length);
    if (until !== undefined && services.clock.now() > until) throw outOfTime();
    const record = await store.student(student);
    const list = await store.sessions(student, { reread: "everything", until });
    if (list.unread > 0) throw outOfTime();
    const isPartial = record.incomplete || isIncomplete(list);
    warnings.push(...record.warnings, ...(isPartial ? [incompleteWarning(record.name)] : []));
    students.push(exported(student.id, record, portableSessions(list.sessions, today), { today, isPartial }));
  }
  onProgress?.(students.length, roster.length);
  return {
    format: EXPORT_FORMAT,
    v: EXPORT_VERSION,
    exportedAt: new Date(at.now).toISOString(),
    complete: damaged === 0 && !students.some(({ incomplete }) => incomplete),
    warnings,
    students,
  };
}

/** The sessions, oldest first, in a form that gives the same items in any store. */
export function portableSessions(sessions: readonly Session[], today: string): Session[] {
  // Ids and keys can be retyped in Notion, and an import takes only well-formed ones.
  return withoutLegacy(sessions, { today }).map((session) => ({
    ...session,
    savedBy: session.savedBy.filter((key) => SAVE_KEY.test(key)),
    lines: session.lines.map((line) =>
      isItem(line) && !ITEM_ID.test(line.id) ? { ...line, id: itemIdOf(line.id) } : line,
    ),
  }));
}

function exported(
  id: string,
  record: StudentRecord,
  sessions: Session[],
  { today, isPartial }: { today: string; isPartial: boolean },
): ExportedStudent {
  const byId = new Map(sessions.map((session) => [session.id, session]));
  return {
    ...viewOfStudent(id, record),
    ...(record.facts.status === undefined && { statusIsDefault: true }),
    ...(isPartial && { incomplete: true }),
    sessions: viewOfSessions(id, sessions).flatMap((view): ExportedSession[] => {
      const session = byId.get(view.id);
      return session ? [{ ...view, lines: session.lines, savedBy: session.savedBy }] : [];
    }),
    items: itemsOf(sessions, { today }).map((item) => viewOfItem(id, item)),
  };
}

const outOfTime = (): AppError =>
  new AppError(
    "timeout",
    "There was not enough time to read everything, so no export was made. Export one student at a time, or run mentor students export on your computer.",
  );

const damagedWarning = (count: number): Notice => ({
  code: "incomplete",
  message: `This export leaves out ${plural(count, "student")} whose record is damaged. Keep your earlier exports.`,
});
