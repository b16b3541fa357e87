import * as z from "zod";
import { sha256 } from "../../../base/text.ts";
import type { Collection } from "../../../storage/records.ts";
import { factChanges, studentFacts } from "../../facts.ts";
import { sessionContent } from "../../session.ts";

// What the own and example profiles store. These are released formats: a change needs a migration.

const v = z.literal(2);

/** Takes the place of erased content, so that a late write cannot create it again. */
export const erasedRecord = z.object({ v, kind: z.literal("erased") });
export const ERASED: z.output<typeof erasedRecord> = { v: 2, kind: "erased" };

const keptStudent = z.object({
  v,
  kind: z.literal("student"),
  recordId: z.string(),
  name: z.string(),
  facts: studentFacts,
  background: z.string(),
});

/** What has been changed of a student in the students file, which is never written to. */
const fileStudentChanges = z.object({
  v,
  kind: z.literal("changes"),
  name: z.string().optional(),
  facts: factChanges,
  background: z.string().optional(),
});

/** In `students`, under the student ID. */
export const studentValue = z.discriminatedUnion("kind", [keptStudent, fileStudentChanges, erasedRecord]);
export type StudentValue = z.output<typeof studentValue>;

const keptSession = z.object({
  v,
  kind: z.literal("session"),
  content: sessionContent,
  /** Set while a move is under way. The session is here only if its old record names this `moveId`. */
  arriving: z.object({ from: z.string(), moveId: z.string() }).optional(),
});

/**
 * A session that was withdrawn or moved away. It keeps `savedBy`, so that a repeated save does not bring it back.
 * With an empty `savedBy`, it may also hold the place of a session that is about to be written.
 */
const removedSession = z.object({
  v,
  kind: z.literal("removed"),
  savedBy: z.array(z.string()),
  moveId: z.string().optional(),
});

/** In the student's own collection, under the session's id. */
export const sessionValue = z.discriminatedUnion("kind", [keptSession, removedSession, erasedRecord]);
export type SessionValue = z.output<typeof sessionValue>;

export const sessionsOf = (studentId: string): Collection => `sessions.${studentId}`;

/** In `salts`, under `student-keys`. */
export const saltValue = z.object({ v, salt: z.string() });

/** Keys are random or salted, so this cannot be guessed, and a repeated write arrives at the same student. Format 1 used the same rule. */
export const recordIdFor = (key: string): string => sha256(`student added by ${key}`).slice(0, 32);
