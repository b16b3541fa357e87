import type { When } from "../base/dates.ts";
import { AppError, type Notice } from "../base/errors.ts";
import { sha256 } from "../base/text.ts";
import type { NotionOperation } from "../trace/events.ts";
import { FACT_NAMES, type FactChanges, type StudentFacts } from "./facts.ts";
import type { Session, SessionContent } from "./session.ts";

/** `id` is the student ID. `recordId` is the store's own handle, such as a Notion page's id. */
export type StudentRef = { id: string; recordId: string; name: string };

/** `facts` has those that the roster itself tells. `student` gives them all. */
export type RosterEntry = StudentRef & { facts: StudentFacts };

export type StudentContent = { name: string; facts: StudentFacts /** Markdown. */; background: string };

export type StudentRecord = StudentContent & {
  /** The read had to stop, so something may be missing. */
  incomplete: boolean;
  /** What could not be read, and why. */
  warnings: Notice[];
};

export type StudentToAdd = StudentContent & {
  /** Names this write, so that repeating it adds nobody twice: a run's id, or any id of that form. */
  key: string;
  /** For an import: the student ID to keep. It may be that of a student who was erased. */
  id?: string;
};

export type StudentChanges = { name?: string; facts?: FactChanges; background?: string };

export type ReadSessions = {
  /**
   * How much a store with an index rereads. `working` is for drafts, briefs and changes: what has changed, is recent or
   * holds open items. `overview` rereads only what is known to have changed. `everything` ignores the index.
   */
  reread: "overview" | "working" | "everything";
  /** Also reread the sessions of this month, such as `2026-12`, unless they have been read since that time. */
  alsoReread?: { month: string; unlessReadSince: number };
  /** After this time, start no further request and answer with `unread`. What was read is kept for the next call. */
  until?: number;
};

/** For an import. */
export type SaveOptions = {
  /** Make a new session even beside one that `isSameSession` matches. Notion can hold two such pages. */
  separate?: boolean;
  /** Save even if this key's session was withdrawn or moved away. */
  restore?: boolean;
};

/** `unread` counts sessions that were left for a later call. `incomplete` means that some cannot be found or read. */
export type SessionList = { sessions: Session[]; incomplete: boolean; unread: number };

/**
 * Where students and their sessions are kept. One is opened for each run or request. It may cache its reads for that
 * long, and reads see its own writes. A failure throws an `AppError`, and is never an empty result.
 *
 * Adding is safe to repeat: called again with the same key after any failure, it leaves exactly one complete copy.
 * A change is given what it was made from, and throws `changed_meanwhile` if that is no longer what is stored.
 * No write succeeds for a student who has been erased.
 */
export type StudentStore = {
  /** Every student, or `roster_incomplete`. */
  roster(): Promise<RosterEntry[]>;
  /** For a store whose roster skips a damaged record: how many it skips. */
  damagedStudents?(): Promise<number>;
  student(student: StudentRef): Promise<StudentRecord>;
  addStudent(student: StudentToAdd): Promise<StudentRef>;
  /**
   * A random value that never changes, to mix into a key that is made from a name. Only a store whose student IDs
   * follow from the key has one: an ID appears in traces, so it must not be possible to work it out from a name.
   */
  keySalt?(): Promise<string>;
  /** The student that `addStudent` made, or began to make, with this key. */
  addedBy(key: string, name: string): Promise<StudentRef | undefined>;
  /** Changes only what is named. Without `revision` (see `studentRevision`), it applies to whatever is stored. */
  changeStudent(student: StudentRef, changes: StudentChanges, revision?: string): Promise<void>;
  /** Removes the student, their sessions and any index of them. Safe to repeat. Returns what remains, in sentences. */
  eraseStudent(student: StudentRef): Promise<string[]>;
  /** For a store that may not be allowed to erase: throws if so, before anything else is removed. */
  assertCanErase?(student: StudentRef): Promise<void>;
  /** For a store whose erase takes several writes: a student whose erase has begun, so that it can be finished. */
  erased?(id: string): Promise<StudentRef | undefined>;

  /** In no particular order. */
  sessions(student: StudentRef, read: ReadSessions): Promise<SessionList>;
  /** Never from an index. Undefined if this student has no such session, which costs no more than listing them. */
  session(student: StudentRef, id: string): Promise<Session | undefined>;
  /** For a store whose sessions can hold a transcript. With `orEarlier`, that of the latest session up to `when`. */
  keptTranscript?(student: StudentRef, when: When, options: { orEarlier: boolean }): Promise<KeptTranscript>;
  /** For a store in which `session` is slow: a quick guess at whether it will find this one. */
  wasSeenWith?(student: StudentRef, id: string): Promise<boolean>;
  /**
   * Adds to the session that `isSameSession` matches, as `mergeSessions` does, or else makes a new one. Returns its id.
   * `content.savedBy` holds one key, which names this write. The caller never runs two writes with one key at once.
   */
  saveSession(student: StudentRef, content: SessionContent, options?: SaveOptions): Promise<string>;
  /** Makes `current` into `next`, and keeps its id. Warns of anything that it had to leave as it was. */
  changeSession(student: StudentRef, current: Session, next: SessionContent): Promise<Notice[]>;
  /** Gives the session to another student, as `next`. If it is interrupted, nothing is lost and a repeat finishes it. */
  moveSession(from: StudentRef, to: StudentRef, current: Session, next: SessionContent): Promise<Moved>;
  withdrawSession(student: StudentRef, current: Session): Promise<Notice[]>;
};

export type KeptTranscript = { when: When; text: string };

export type Moved = { id: string; warnings: Notice[] };

/** One HTTP attempt. `httpStatus` is 0 when no answer came. */
export type StoreRequest = { operation: NotionOperation; httpStatus: number; ok: boolean; durationMs: number };

export type OpenStore = (use: {
  signal: AbortSignal;
  /** No write is sent after this time, even by a process that slept through its signal's timer. */
  writeUntil?: number;
  onRequest?: (request: StoreRequest) => void;
}) => Promise<StudentStore>;

/** Leaves out the facts, which must not be copied into a run. */
export const refOf = ({ id, recordId, name }: StudentRef): StudentRef => ({ id, recordId, name });

/** Some session could not be found, or could be read only in part. */
export const isIncomplete = ({ sessions, incomplete }: SessionList): boolean =>
  incomplete || sessions.some((session) => session.incomplete);

export const studentRevision = ({ name, facts, background }: StudentContent): string =>
  sha256(JSON.stringify([name, FACT_NAMES.map((fact) => facts[fact]), background])).slice(0, 16);

export const changedMeanwhile = (what: "session" | "student"): AppError =>
  new AppError(
    "changed_meanwhile",
    `This ${what} has changed since it was read, so nothing was saved. Read it again, then repeat the change.`,
  );
