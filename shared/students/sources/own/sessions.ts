import { isDeepStrictEqual } from "node:util";
import type { Clock } from "../../../base/clock.ts";
import { isSameSession } from "../../../base/dates.ts";
import { hasCode } from "../../../base/errors.ts";
import { sha256 } from "../../../base/text.ts";
import { type RecordStore, type StoredRecord, updateRecord } from "../../../storage/records.ts";
import { parseIfReadable, parseStored, readCollection } from "../../../storage/stored-value.ts";
import { replacingUnreadable, skipUnreadable } from "../../../storage/unreadable.ts";
import { contentOf, mergeSessions, revisionOf, type Session, type SessionContent, sessionIdOf } from "../../session.ts";
import { changedMeanwhile, type StudentRef, type StudentStore } from "../../store.ts";
import { ERASED, type SessionValue, sessionsOf, sessionValue } from "./records.ts";

type SessionMethods = "sessions" | "session" | "saveSession" | "changeSession" | "moveSession" | "withdrawSession";

type Parts = {
  records: RecordStore;
  clock: Clock;
  /** The student's sessions in the students file. A stored record with the same id takes the place of one. */
  fileSessions(student: StudentRef): Session[];
  /** Throws `student_not_found` if the student does not exist or has been erased. */
  requireStudent(student: StudentRef): Promise<unknown>;
};

/** What is under one session id. `session` is absent if it was removed. `stored` is absent if it is only in the file. */
type Entry = { id: string; session?: Session; savedBy: string[]; stored?: StoredRecord; isArriving?: boolean };

export const toSession = (id: string, createdAt: number, content: SessionContent): Session => ({
  ...content,
  id,
  createdAt,
  revision: revisionOf(content),
});

const RESERVED: SessionValue = { v: 2, kind: "removed", savedBy: [] };

const kept = (content: SessionContent): SessionValue & { kind: "session" } => ({
  v: 2,
  kind: "session",
  content: contentOf(content),
});

/** One record for each session, so that every change is one conditional write and no record outgrows a table's item. */
export function ownSessions({
  records,
  clock,
  fileSessions,
  requireStudent,
}: Parts): Pick<StudentStore, SessionMethods> {
  async function entryOf(stored: StoredRecord, value = parseStored(sessionValue, stored)): Promise<Entry> {
    const { key: id, createdAt } = stored;
    if (value.kind !== "session") return { id, stored, savedBy: value.kind === "removed" ? value.savedBy : [] };
    if (value.arriving) {
      const old = await records.get(sessionsOf(value.arriving.from), id);
      const left = old && parseStored(sessionValue, old);
      if (left?.kind !== "removed" || left.moveId !== value.arriving.moveId) return { id, stored, savedBy: [] };
    }
    const session = toSession(id, createdAt, value.content);
    return { id, stored, session, savedBy: session.savedBy, isArriving: value.arriving !== undefined };
  }

  /** `incomplete` if a record cannot be read. Its session is left out, and the file's does not stand in for it. */
  async function entriesOf(student: StudentRef): Promise<{ entries: Entry[]; incomplete: boolean }> {
    await requireStudent(student);
    const entries = new Map<string, Entry | undefined>();
    for (const session of fileSessions(student)) entries.set(session.id, { id: session.id, session, savedBy: [] });
    const { records: sound, unreadable } = await readCollection(records, sessionsOf(student.id), sessionValue);
    for (const stored of sound) entries.set(stored.key, await entryOf(stored, stored.value).catch(skipUnreadable));
    for (const { key } of unreadable) entries.set(key, undefined);
    const read = [...entries.values()].flatMap((entry) => entry ?? []);
    return { entries: read, incomplete: read.length < entries.size };
  }

  async function entryAt(student: StudentRef, id: string): Promise<Entry> {
    await requireStudent(student);
    const stored = await records.get(sessionsOf(student.id), id);
    return stored
      ? entryOf(stored)
      : { id, session: fileSessions(student).find((each) => each.id === id), savedBy: [] };
  }

  async function unchangedEntry(student: StudentRef, current: Session): Promise<Entry> {
    const entry = await entryAt(student, current.id);
    if (entry.session?.revision !== current.revision) throw changedMeanwhile("session");
    return entry;
  }

  /**
   * The revision of a record with no content, on which a new session can be written. An erase that begins after this
   * changes that revision, so it stops the write even if the writer then dies. False if another writer came first.
   */
  async function reserve(student: StudentRef, { id, stored }: Entry, createdAt: number): Promise<string | false> {
    const collection = sessionsOf(student.id);
    if (!stored) await records.put(collection, id, { value: RESERVED, createdAt }, undefined);
    const reserved = stored ?? (await records.get(collection, id));
    await requireStudent(student);
    return reserved && (stored || isDeepStrictEqual(reserved.value, RESERVED)) ? reserved.revision : false;
  }

  /** False if another writer has changed the record since `entry` was read. */
  async function write(student: StudentRef, entry: Entry, value: SessionValue, createdAt: number): Promise<boolean> {
    const collection = sessionsOf(student.id);
    const revision = entry.session ? entry.stored?.revision : await reserve(student, entry, createdAt);
    if (revision === false) return false;
    const won = await records.put(collection, entry.id, { value, createdAt }, revision);
    // An erase may have begun since our check, and cannot know of a session that was only in the file.
    await requireStudent(student).catch(async (error: unknown) => {
      if (hasCode(error, "student_not_found")) await eraseSessions(records, student.id);
      throw error;
    });
    return won;
  }

  async function replace(student: StudentRef, current: Session, value: SessionValue): Promise<void> {
    const entry = await unchangedEntry(student, current);
    if (!(await write(student, entry, value, current.createdAt))) throw changedMeanwhile("session");
  }

  /** Makes a session that has arrived independent of its old record. */
  async function finishMove(student: StudentRef, id: string): Promise<void> {
    const entry = await entryAt(student, id);
    if (entry.session && entry.isArriving) await write(student, entry, kept(entry.session), entry.session.createdAt);
  }

  return {
    async sessions(student) {
      const { entries, incomplete } = await entriesOf(student);
      return { sessions: entries.flatMap(({ session }) => session ?? []), incomplete, unread: 0 };
    },

    session: async (student, id) => (await entryAt(student, id)).session,

    async saveSession(student, content, { separate, restore } = {}) {
      for (;;) {
        const entries = (await entriesOf(student)).entries.filter(({ session }) => session || !restore);
        const saved = entries.find(({ savedBy }) => content.savedBy.some((key) => savedBy.includes(key)));
        if (saved) return saved.id;
        const matching = entries.filter(({ session }) => session && isSameSession(session.when, content.when));
        const sameTime = matching.find(({ session }) => session?.when.time === content.when.time);
        const same = separate ? undefined : (sameTime ?? matching[0]);
        const entry = same ?? (await entryAt(student, sessionIdOf(content.savedBy.join())));
        const merged = same?.session ? mergeSessions(same.session, content) : content;
        // `createdAt` orders one day's sessions, and an import can save two within a millisecond.
        const after = entries.flatMap(({ session }) =>
          session?.when.date === content.when.date ? session.createdAt + 1 : [],
        );
        const createdAt = same?.session?.createdAt ?? Math.max(clock.now(), ...after);
        if (await write(student, entry, kept(merged), createdAt)) return entry.id;
      }
    },

    async changeSession(student, current, next) {
      await replace(student, current, kept(next));
      return [];
    },

    // Two records change, and the write to the old one commits both: until then the new one is not served.
    async moveSession(from, to, current, next) {
      const { id, createdAt, savedBy } = current;
      await finishMove(from, id);
      const { stored } = await unchangedEntry(from, current);
      // Not random: two requests for the same move must agree, since either may write the new record last.
      const arriving = { from: from.id, moveId: sha256(`${to.id} ${stored?.revision}`) };
      const target = await entryAt(to, id);
      if (target.session || !(await write(to, target, { ...kept(next), arriving }, createdAt))) {
        throw changedMeanwhile("session");
      }
      await replace(from, current, { v: 2, kind: "removed", savedBy, moveId: arriving.moveId });
      await finishMove(to, id);
      return { id, warnings: [] };
    },

    async withdrawSession(student, current) {
      await replace(student, current, { v: 2, kind: "removed", savedBy: current.savedBy });
      return [];
    },
  };
}

/**
 * Rewrites every record, which stops any write that is on its way. A `removed` record holds no content, and a move that
 * is under way may depend on it, so it keeps its value.
 */
export async function eraseSessions(records: RecordStore, studentId: string): Promise<void> {
  const collection = sessionsOf(studentId);
  const { records: sound, unreadable } = await readCollection(records, collection, sessionValue);
  for (const { key } of [...sound, ...unreadable]) {
    await updateRecord(replacingUnreadable(records), collection, key, (stored) => {
      if (!stored) return undefined;
      const isRemoved = parseIfReadable(sessionValue, stored)?.kind === "removed";
      return { value: isRemoved ? stored.value : ERASED, createdAt: stored.createdAt };
    });
  }
}
