import { lazy } from "../../base/lazy.ts";
import type { SessionList, StudentRecord, StudentStore } from "../../students/store.ts";
import type { Job } from "../job.ts";

/** The job's student, read once however many tools ask. */
export type RecordReader = { student(): Promise<StudentRecord>; sessions(): Promise<SessionList> };

export function recordReader(
  { student: { name, id, recordId }, learningPath }: Job,
  store: StudentStore,
): RecordReader {
  const ref = id && recordId ? { name, id, recordId } : undefined;
  return {
    student: lazy(async () =>
      ref
        ? store.student(ref)
        : { name, facts: { path: learningPath }, background: "", incomplete: false, warnings: [] },
    ),
    sessions: lazy(async () =>
      ref ? store.sessions(ref, { reread: "working" }) : { sessions: [], incomplete: false, unread: 0 },
    ),
  };
}
