import { type Clock, systemClock } from "../../../base/clock.ts";
import { formatWhen, isSameSession } from "../../../base/dates.ts";
import { AppError } from "../../../base/errors.ts";
import { studentIdOf } from "../../../base/ids.ts";
import { lazy } from "../../../base/lazy.ts";
import { sha256 } from "../../../base/text.ts";
import { allRecords, type Collection, type RecordStore, updateRecord } from "../../../storage/records.ts";
import { parseStored, type StoredSchema } from "../../../storage/stored-value.ts";
import { fromMarkdown, toMarkdown } from "../../notes/markdown.ts";
import type { RosterEntry, Session, SessionNotes, StudentSource } from "../../source.ts";
import type { ExampleStudent } from "./file.ts";
import {
  type AddedStudent,
  addedStudent,
  listedStudent,
  type NotesIndex,
  notesIndex,
  type SavedNotes,
  savedNotes,
} from "./records.ts";

const toEntry = ({ recordId, name }: { recordId: string; name: string }): RosterEntry => ({
  recordId,
  id: studentIdOf(recordId),
  name,
});

/** Derived from the run id, which is random, so that a repeated approval adds the same student. */
const recordIdFor = (runId: string): string => sha256(`student added by ${runId}`).slice(0, 32);

/**
 * The students of a file, which is never written to, plus the students and notes approved since, kept in `records`.
 * Without `records` the source is read-only.
 */
export function exampleSource(
  students: readonly ExampleStudent[],
  records?: RecordStore,
  clock: Clock = systemClock,
): StudentSource {
  const readers = new Map<string, () => Promise<SessionNotes>>();

  function writable(): RecordStore {
    if (!records) throw new AppError("internal", "This student source is read-only.");
    return records;
  }

  async function read<Value>(
    collection: Collection,
    key: string,
    schema: StoredSchema<Value>,
  ): Promise<Value | undefined> {
    const stored = await records?.get(collection, key);
    return stored && parseStored(schema, stored);
  }

  const roster = lazy(async () => {
    const added: RosterEntry[] = [];
    for await (const stored of records ? allRecords(records, "example-students") : []) {
      added.unshift(toEntry(parseStored(listedStudent, stored)));
    }
    return [...students.map(toEntry), ...added];
  });

  return {
    roster,

    async record(recordId) {
      const listed = students.find((student) => student.recordId === recordId);
      if (listed) {
        const { path, currentProject, sessionMinutes, nextSession, meets, mentor } = listed;
        const background = [listed.background, mentor && `Mentor: ${mentor}`].filter(Boolean).join("\n");
        return { facts: { path, currentProject, sessionMinutes, nextSession, meets }, background, incomplete: false };
      }
      const added = await read("example-students", studentIdOf(recordId), addedStudent);
      if (!added)
        throw new AppError(
          "student_not_found",
          "This student is no longer in the students file. Put them back, or start a new run.",
        );
      return { facts: added.facts, background: added.background, incomplete: false };
    },

    async sessions(recordId) {
      const listed = students.find((student) => student.recordId === recordId)?.sessions ?? [];
      const index = await read("example-notes", studentIdOf(recordId), notesIndex);
      const found: (Session & { markdown: string; savedBy: string[] })[] = listed.map(
        ({ date, time, attendance, notes }, at) => ({
          key: `${recordId}/${at}`,
          when: time ? { date, time } : { date },
          createdAt: at,
          title: `${formatWhen({ date, time })} ${attendance ?? ""}`.trim(),
          markdown: [notes].flat().join("\n"),
          savedBy: [],
        }),
      );
      for (const { runId, when, savedAt } of index?.saved ?? []) {
        const session = found.find((each) => isSameSession(each.when, when));
        if (session) session.savedBy.push(runId);
        else
          found.push({ key: runId, when, createdAt: savedAt, title: formatWhen(when), markdown: "", savedBy: [runId] });
      }
      const sessions = found.map(({ markdown, savedBy, ...session }) => {
        readers.set(session.key, async () => {
          const saved = await Promise.all(savedBy.map((runId) => read("example-notes", runId, savedNotes)));
          const blocks = [...fromMarkdown(markdown), ...saved.flatMap((notes) => notes?.blocks ?? [])];
          return { blocks, savedBy, incomplete: saved.includes(undefined) };
        });
        return session;
      });
      return { sessions, incomplete: false };
    },

    notes(session) {
      const reader = readers.get(session.key);
      if (!reader) throw new AppError("internal", "Notes were asked of a session that this source did not list.");
      return reader();
    },

    async saveNotes(recordId, { runId, when, blocks }) {
      const studentId = studentIdOf(recordId);
      const savedAt = clock.now();
      const notes: SavedNotes = { v: 1, studentId, runId, when, savedAt, blocks };
      await writable().put("example-notes", runId, { value: notes, createdAt: savedAt }, undefined);
      await updateRecord(writable(), "example-notes", studentId, (current) => {
        const saved = current ? parseStored(notesIndex, current).saved : [];
        if (saved.some((entry) => entry.runId === runId)) return undefined;
        const index: NotesIndex = { v: 1, saved: [...saved, { runId, when, savedAt }] };
        return { value: index, createdAt: current?.createdAt ?? savedAt };
      });
    },

    async addStudent({ runId, name, facts, background }) {
      const student: AddedStudent = {
        v: 1,
        recordId: recordIdFor(runId),
        name,
        facts,
        background: toMarkdown(background),
      };
      const entry = toEntry(student);
      await writable().put("example-students", entry.id, { value: student, createdAt: clock.now() }, undefined);
      return entry;
    },

    async addedBy(runId) {
      const added = await read("example-students", studentIdOf(recordIdFor(runId)), listedStudent);
      return added && toEntry(added);
    },
  };
}
