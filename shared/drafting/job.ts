import type { When } from "../base/dates.ts";
import type { Candidate } from "../base/errors.ts";
import type { Attendance, Guard } from "../base/names.ts";
import type { Transcript } from "../transcript/types.ts";
import type { Workflow } from "./workflow.ts";

/** What one run is about, once its student is known. */
export type Job = {
  workflow: Workflow;
  /** A new student has no record yet. */
  student: { name: string; recordId?: string };
  /** The rest of the roster, for code's checks. No model sees it. */
  otherStudents?: Candidate[];
  allow?: Guard[];
  when: When;
  /** When the run was asked for, in milliseconds since the epoch. */
  createdAt?: number;
  /** Set when a brief was asked for with no date: the time of day. Its session is then whichever comes next. */
  askedAt?: string;
  attendance?: Attendance;
  instructions?: string;
  learningPath?: string;
  transcript?: Transcript;
};
