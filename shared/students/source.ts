import type { When } from "../base/dates.ts";
import type { NotionOperation } from "../trace/events.ts";
import type { StudentFacts } from "./facts.ts";
import type { NoteBlock } from "./notes/blocks.ts";

/** `recordId` is the source's own random id; `id` is the student ID made from it. */
export type RosterEntry = { recordId: string; id: string; name: string };

/** `incomplete` means that the read had to stop, so something may be missing. */
export type StudentRecord = { facts: StudentFacts; background: string; incomplete: boolean };

export type Session = {
  /** The source's own handle, for `notes`. */
  key: string;
  /** In the mentor's time zone. */
  when: When;
  /** Orders sessions of one day that have no time. */
  createdAt: number;
  /** A title such as "3 March (cancelled)" says that the session was not held. */
  title: string;
};

export type SessionNotes = {
  /** Without the `Notes` heading, any transcript, or the source's own bookkeeping. */
  blocks: NoteBlock[];
  /** The runs that have saved notes to this session, in whole or in part. */
  savedBy: string[];
  incomplete: boolean;
};

export type NotesToSave = { runId: string; when: When; blocks: NoteBlock[] };
export type StudentToAdd = { runId: string; name: string; facts: StudentFacts; background: NoteBlock[] };

/**
 * Where students and their approved notes are kept. One is opened for each run or approval, and may cache its reads. A
 * failed read throws an `AppError`, and never returns an empty result.
 *
 * Both writes only add, and are safe to repeat: called again with the same arguments after any failure, they leave
 * exactly one complete copy. The caller never runs two writes for one run at once.
 */
export type StudentSource = {
  /** Every student, or `roster_incomplete`. */
  roster(): Promise<RosterEntry[]>;
  record(recordId: string): Promise<StudentRecord>;
  /** In no particular order. */
  sessions(recordId: string): Promise<{ sessions: Session[]; incomplete: boolean }>;
  notes(session: Session): Promise<SessionNotes>;
  /** Adds to the session that `isSameSession` matches, or else to a new one. */
  saveNotes(recordId: string, notes: NotesToSave): Promise<void>;
  addStudent(student: StudentToAdd): Promise<RosterEntry>;
  /** The student that `addStudent` made or began to make for this run. */
  addedBy(runId: string, name: string): Promise<RosterEntry | undefined>;
};

/** One HTTP attempt. `httpStatus` is 0 when no answer came. */
export type SourceRequest = { operation: NotionOperation; httpStatus: number; ok: boolean; durationMs: number };

export type OpenSource = (use: {
  signal: AbortSignal;
  /** No write is sent after this time, even by a process that slept through its signal's timer. */
  writeUntil?: number;
  onRequest?: (request: SourceRequest) => void;
}) => Promise<StudentSource>;
