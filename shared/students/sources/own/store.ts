import { randomUUID } from "node:crypto";
import type { Clock } from "../../../base/clock.ts";
import { AppError } from "../../../base/errors.ts";
import { studentIdOf } from "../../../base/ids.ts";
import { type RecordStore, type StoredRecord, updateRecord } from "../../../storage/records.ts";
import { parseIfReadable, parseStored, readCollection } from "../../../storage/stored-value.ts";
import { replacingUnreadable } from "../../../storage/unreadable.ts";
import { withChanges } from "../../facts.ts";
import {
  changedMeanwhile,
  type RosterEntry,
  type StudentContent,
  type StudentRef,
  type StudentStore,
  studentRevision,
} from "../../store.ts";
import type { ExampleStudent } from "../example/file.ts";
import { contentInFile, readOldSession, sessionsInFile } from "./file-students.ts";
import { eraseFormat1, migrateFormat1 } from "./format-1.ts";
import { ERASED, recordIdFor, type StudentValue, saltValue, studentValue } from "./records.ts";
import { eraseSessions, ownSessions, toSession } from "./sessions.ts";

export type OwnStoreOptions = {
  records: RecordStore;
  /** Where format 1 kept its students and notes: with the runs. The same as `records` if left out. */
  legacyRecords?: RecordStore;
  clock: Clock;
  mentorNames?: readonly string[];
  /** The students file, which is never written to. What is changed of these students is kept in `records`. */
  fileStudents?: readonly ExampleStudent[];
  /** For the own profile: leave the file's students off the roster. */
  hideFileStudents?: boolean;
  /** See `OpenStore`. */
  writeUntil?: number;
};

type Found = StudentContent & { recordId: string };

/** A request that wakes long after its sender gave up must not undo what the mentor has changed since. */
const writingUntil = ({ records, clock, writeUntil = Number.POSITIVE_INFINITY }: OwnStoreOptions): RecordStore => ({
  ...records,
  async put(...write) {
    if (clock.now() > writeUntil) throw new AppError("timeout", "Time ran out before the change was saved. Try again.");
    return records.put(...write);
  },
});

/** The students that mentor-desk keeps itself, for the own and example profiles. */
export async function ownStore(options: OwnStoreOptions): Promise<StudentStore> {
  const { legacyRecords = options.records, clock, mentorNames = [], fileStudents = [] } = options;
  await migrateFormat1({ from: legacyRecords, to: options.records, fileStudents, mentorNames, now: clock.now() });
  const records = writingUntil(options);
  const shown = options.hideFileStudents ? [] : fileStudents;
  const inFile = new Map(shown.map((student) => [studentIdOf(student.recordId), student]));

  function studentIn(id: string, value: StudentValue | undefined): Found | undefined {
    if (value?.kind === "erased") return undefined;
    if (value?.kind === "student") return value;
    const listed = inFile.get(id);
    if (!listed) return undefined;
    const { name, facts, background } = contentInFile(listed);
    return {
      recordId: listed.recordId,
      name: value?.name ?? name,
      facts: withChanges(facts, value?.facts),
      background: value?.background ?? background,
    };
  }

  const valueIn = (stored: StoredRecord | undefined): StudentValue | undefined =>
    stored && parseStored(studentValue, stored);

  function existing(id: string, value: StudentValue | undefined): Found {
    const student = studentIn(id, value);
    if (student) return student;
    const cause = value?.kind === "erased" ? "has been erased" : "is no longer in the students file";
    throw new AppError("student_not_found", `This student ${cause}. See mentor students for who there is.`);
  }

  const requireStudent = async ({ id }: Pick<StudentRef, "id">): Promise<Found> =>
    existing(id, valueIn(await records.get("students", id)));

  async function roster(): Promise<RosterEntry[]> {
    const { records: stored, unreadable } = await readCollection(records, "students", studentValue);
    const values = new Map<string, StudentValue | undefined>([...inFile.keys()].map((id) => [id, undefined]));
    for (const { key, value } of stored.reverse()) values.set(key, value);
    // The file's entry must not stand in: the record may have changed or erased it.
    for (const { key } of unreadable) values.delete(key);
    return [...values].flatMap(([id, value]) => {
      const student = studentIn(id, value);
      return student ? [{ id, recordId: student.recordId, name: student.name, facts: student.facts }] : [];
    });
  }

  return {
    roster,

    damagedStudents: async () => (await readCollection(records, "students", studentValue)).unreadable.length,

    async student(ref) {
      const { name, facts, background } = await requireStudent(ref);
      return { name, facts, background, incomplete: false, warnings: [] };
    },

    async addStudent({ key, id: keptId, name, facts, background }) {
      const recordId = recordIdFor(key);
      const id = keptId ?? studentIdOf(recordId);
      const value: StudentValue = { v: 2, kind: "student", recordId, name, facts: withChanges(facts), background };
      await updateRecord(records, "students", id, (stored) => {
        // Only an import, which names the ID, may restore a student who was erased.
        const isFree = !stored || (keptId !== undefined && !studentIn(id, valueIn(stored)));
        return isFree ? { value, createdAt: clock.now() } : undefined;
      });
      const added = await requireStudent({ id });
      return { id, recordId: added.recordId, name: added.name };
    },

    async keySalt() {
      for (;;) {
        const stored = await records.get("salts", "student-keys");
        if (stored) return parseStored(saltValue, stored).salt;
        const value = { v: 2, salt: randomUUID() };
        await records.put("salts", "student-keys", { value, createdAt: clock.now() }, undefined);
      }
    },

    async addedBy(key) {
      const id = studentIdOf(recordIdFor(key));
      const added = studentIn(id, valueIn(await records.get("students", id)));
      return added && { id, recordId: added.recordId, name: added.name };
    },

    async changeStudent({ id }, { name, facts, background }, revision) {
      await updateRecord(records, "students", id, (stored) => {
        const current = valueIn(stored);
        const student = existing(id, current);
        if (revision !== undefined && revision !== studentRevision(student)) throw changedMeanwhile("student");
        const texts = { ...(name !== undefined && { name }), ...(background !== undefined && { background }) };
        const earlier = current?.kind === "changes" ? current : undefined;
        const value: StudentValue =
          current?.kind === "student"
            ? { ...current, ...texts, facts: withChanges(current.facts, facts) }
            : { ...earlier, v: 2, kind: "changes", ...texts, facts: { ...earlier?.facts, ...facts } };
        return { value, createdAt: stored?.createdAt ?? clock.now() };
      });
    },

    async eraseStudent({ id }) {
      // The student goes first: from then on, every write for them is refused or undone.
      await updateRecord(replacingUnreadable(records), "students", id, (stored) => ({
        value: ERASED,
        createdAt: stored?.createdAt ?? clock.now(),
      }));
      await eraseSessions(records, id);
      await eraseFormat1(legacyRecords, id);
      return inFile.has(id)
        ? ["Their entry in the students file, which mentor-desk never changes. It is no longer read."]
        : [];
    },

    async erased(id) {
      const stored = await replacingUnreadable(records).get("students", id);
      // One who cannot be read is off the roster too, and must still be found for an erase.
      const isOffRoster = stored && (parseIfReadable(studentValue, stored) ?? ERASED).kind === "erased";
      return isOffRoster ? { id, recordId: id, name: id } : undefined;
    },

    ...ownSessions({
      records,
      clock,
      requireStudent,
      fileSessions({ id }) {
        const listed = inFile.get(id);
        if (!listed) return [];
        const people = { student: [listed.name], mentor: [...mentorNames, ...(listed.mentor ? [listed.mentor] : [])] };
        return sessionsInFile(listed).map((old) => toSession(old.id, old.createdAt, readOldSession(old, people)));
      },
    }),
  };
}
