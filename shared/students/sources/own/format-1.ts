import * as z from "zod";
import { isSameSession } from "../../../base/dates.ts";
import { studentIdOf } from "../../../base/ids.ts";
import { whenSchema } from "../../../base/schemas.ts";
import { hasMarker, putMarker } from "../../../storage/markers.ts";
import { allRecords, type RecordStore, type StoredRecord, updateRecord } from "../../../storage/records.ts";
import { parseIfReadable } from "../../../storage/stored-value.ts";
import { replacingUnreadable } from "../../../storage/unreadable.ts";
import { studentFacts } from "../../facts.ts";
import { noteBlock } from "../../notes/blocks.ts";
import { sessionIdOf } from "../../session.ts";
import type { ExampleStudent } from "../example/file.ts";
import { type OldSession, readOldSession, sessionsInFile } from "./file-students.ts";
import { ERASED, erasedRecord, type SessionValue, type StudentValue, sessionsOf } from "./records.ts";

// Format 1 kept added students and approved notes beside the runs. They are copied over once, and left as they were.

const v = z.literal(1);
const addedStudent = z.object({
  v,
  recordId: z.string(),
  name: z.string(),
  facts: studentFacts,
  background: z.string(),
});
const savedNotes = z.object({
  v,
  studentId: z.string(),
  runId: z.string(),
  when: whenSchema,
  savedAt: z.number(),
  blocks: z.array(noteBlock),
});
type SavedNotes = z.output<typeof savedNotes>;
const notesIndex = z.object({ v, saved: z.array(z.object({ runId: z.string() })) });

export const format1Student = z.union([addedStudent, erasedRecord]);
export const format1Notes = z.union([savedNotes, notesIndex, erasedRecord]);

const MARKER = "format-1";

export type Migration = {
  from: RecordStore;
  to: RecordStore;
  /** Format 1 added notes to the file's session of that day, if it had one. */
  fileStudents: readonly ExampleStudent[];
  mentorNames: readonly string[];
  now: number;
};

/** Safe to repeat, and to run in several processes at once: it never overwrites a record. */
export async function migrateFormat1({ from, to, fileStudents, mentorNames, now }: Migration): Promise<void> {
  if (await hasMarker(to, "migrations", MARKER)) return;
  const [students, notes] = await Promise.all([listed(from, "example-students"), listed(from, "example-notes")]);
  if (students.length + notes.length === 0) return;

  const inFile = new Map(fileStudents.map((student) => [studentIdOf(student.recordId), student]));
  const names = new Map([...inFile].map(([id, { name }]) => [id, name]));
  let isWhole = true;
  for (const stored of students) {
    const student = parseIfReadable(addedStudent, stored);
    isWhole &&= student !== undefined;
    if (!student) continue;
    const value: StudentValue = { ...student, v: 2, kind: "student" };
    await to.put("students", stored.key, { value, createdAt: stored.createdAt }, undefined);
    names.set(stored.key, student.name);
  }

  const saved = notes.flatMap((stored) => parseIfReadable(savedNotes, stored) ?? []);
  for (const studentId of new Set(saved.map((each) => each.studentId))) {
    const people = { student: [names.get(studentId) ?? []].flat(), mentor: mentorNames };
    const own = saved.filter((each) => each.studentId === studentId);
    for (const session of sessionsWith(own, inFile.get(studentId))) {
      const value: SessionValue = { v: 2, kind: "session", content: readOldSession(session, people) };
      await to.put(sessionsOf(studentId), session.id, { value, createdAt: session.createdAt }, undefined);
    }
  }

  const found = new Set(saved.map(({ runId }) => runId));
  const expected = notes.flatMap((stored) => parseIfReadable(notesIndex, stored)?.saved ?? []);
  // While a record is damaged the migration stays unfinished, so that it is copied once it has been restored.
  if (isWhole && expected.every(({ runId }) => found.has(runId))) {
    await putMarker(to, "migrations", MARKER, now);
  }
}

async function listed(records: RecordStore, collection: "example-students" | "example-notes"): Promise<StoredRecord[]> {
  const all: StoredRecord[] = [];
  for await (const stored of allRecords(records, collection)) {
    if (!parseIfReadable(erasedRecord, stored)) all.push(stored);
  }
  return all;
}

/** The sessions that have saved notes, grouped as format 1 grouped them. */
function sessionsWith(saved: SavedNotes[], student: ExampleStudent | undefined): OldSession[] {
  const sessions = student ? sessionsInFile(student) : [];
  for (const { runId, when, savedAt, blocks } of saved.toSorted((a, b) => a.savedAt - b.savedAt)) {
    const same = sessions.find((each) => isSameSession(each.when, when));
    if (same) Object.assign(same, { blocks: [...same.blocks, ...blocks], savedBy: [...same.savedBy, runId] });
    else sessions.push({ id: sessionIdOf(runId), when, createdAt: savedAt, title: "", blocks, savedBy: [runId] });
  }
  return sessions.filter(({ savedBy }) => savedBy.length > 0);
}

export async function eraseFormat1(records: RecordStore, studentId: string): Promise<void> {
  const erase = (collection: "example-students" | "example-notes", key: string): Promise<unknown> =>
    updateRecord(
      replacingUnreadable(records),
      collection,
      key,
      (stored) => stored && { value: ERASED, createdAt: stored.createdAt },
    );
  const owner = z.object({ studentId: z.literal(studentId) });
  for (const stored of await listed(records, "example-notes")) {
    if (stored.key === studentId || parseIfReadable(owner, stored)) await erase("example-notes", stored.key);
  }
  await erase("example-students", studentId);
}
