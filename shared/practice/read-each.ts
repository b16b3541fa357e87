import { AppError, type Notice, toAppError } from "../base/errors.ts";
import { plural } from "../base/text.ts";
import type { Session } from "../students/session.ts";
import { isIncomplete, type ReadSessions, type StudentRef } from "../students/store.ts";
import type { LongRead, Practice } from "./practice.ts";
import { incompleteWarning, STILL_READING } from "./students.ts";

/** `complete` is false if a student is missing from `found`. A warning then says why. */
type ReadEach<Value> = { found: Value[]; complete: boolean; warnings: Notice[] };

/** Reads one student after another. One who cannot be read does not stop the rest. `read` gives undefined if time ran out. */
export async function readEach<Student extends StudentRef, Value>(
  { services }: Practice,
  students: readonly Student[],
  { until = Number.POSITIVE_INFINITY, onProgress }: LongRead,
  read: (student: Student, warnings: Notice[]) => Promise<Value | undefined>,
): Promise<ReadEach<Value>> {
  const found: Value[] = [];
  const warnings: Notice[] = [];
  for (const [done, student] of students.entries()) {
    onProgress?.(done, students.length);
    try {
      const value = services.clock.now() > until ? undefined : await read(student, warnings);
      if (value === undefined) return { found, complete: false, warnings: [...warnings, STILL_READING] };
      found.push(value);
    } catch (caught) {
      const { code, message } = toAppError(caught);
      if (code === "timeout") return { found, complete: false, warnings: [...warnings, STILL_READING] };
      if (!(caught instanceof AppError)) throw caught;
      warnings.push({ code: "student_unread", message: `${student.name}'s record could not be read. ${message}` });
    }
  }
  return { found, complete: found.length === students.length, warnings };
}

/** Undefined if time ran out before all were read. */
export async function allSessionsOf(
  { store }: Practice,
  student: StudentRef,
  read: ReadSessions,
  warnings: Notice[],
): Promise<Session[] | undefined> {
  const list = await store.sessions(student, read);
  if (list.unread > 0) return undefined;
  if (isIncomplete(list)) warnings.push(incompleteWarning(student.name));
  return list.sessions;
}

/** The roster skips a damaged record, and an overview of everyone must say so. */
export async function damagedStudentWarnings({ store }: Practice): Promise<Notice[]> {
  const count = (await store.damagedStudents?.()) ?? 0;
  const message = `The records of ${plural(count, "student")} cannot be read, and are left out. Run mentor doctor.`;
  return count > 0 ? [{ code: "student_unread", message }] : [];
}
