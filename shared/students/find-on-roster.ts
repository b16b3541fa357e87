import { AppError, hasCode } from "../base/errors.ts";
import { findStudent } from "./match.ts";
import type { RosterEntry, StudentStore } from "./store.ts";

/** `findStudent` on a store's roster. It does not advise adding someone whose record may only be damaged. */
export async function findOnRoster(store: StudentStore, sought: string): Promise<RosterEntry> {
  const roster = await store.roster();
  try {
    return findStudent(roster, sought);
  } catch (error) {
    if (!hasCode(error, "student_not_found") || !(await store.damagedStudents?.())) throw error;
    const message = `No student matches "${sought}", but a student's record cannot be read, and it may be theirs. Run mentor doctor.`;
    throw new AppError("student_not_found", message, { candidates: error.candidates });
  }
}
