import type { Model } from "../agent/model.ts";
import type { When } from "../base/dates.ts";
import type { Candidate, Notice } from "../base/errors.ts";
import type { Attendance, Guard } from "../base/names.ts";
import type { StudentCalendar } from "../students/calendar/sessions.ts";
import type { StudentStore } from "../students/store.ts";
import type { Transcript } from "../transcript/types.ts";
import type { AttemptTracker } from "./conversation/attempt-tracker.ts";
import type { Prompts } from "./prompts/prompts.ts";
import type { Workflow } from "./workflow.ts";

/** What one run is about, once its student is known. */
export type Job = {
  workflow: Workflow;
  /** A new student has no record yet. */
  student: { name: string; id?: string; recordId?: string };
  /** New items get their ids from it. */
  runId?: string;
  mentorNames?: string[];
  /** The rest of the roster, for code's checks. No model sees it. */
  otherStudents?: (Candidate & { aliases?: string[] })[];
  allow?: Guard[];
  when: When;
  /** When the run was asked for, in milliseconds since the epoch. */
  createdAt?: number;
  /** The time of day at which a brief with no date was asked for. Such a brief is for the next session. */
  askedAt?: string;
  attendance?: Attendance;
  /** How long the session took, if the mentor said. */
  minutes?: number;
  instructions?: string;
  learningPath?: string;
  transcript?: Transcript;
  /** Shown with the draft's warnings. No model sees them. */
  notices?: Notice[];
};

/** What drafting needs from outside. */
export type DraftOptions = {
  store: StudentStore;
  /** Not called for a session that was not held. */
  model: () => Promise<Model>;
  prompts: Prompts;
  /** For a report that asks for the next session. `skipped` gives the booked sessions that will not take place. */
  calendar?: {
    timeZone: string;
    skipped(studentId: string): Promise<When[]>;
    booked?(studentId: string): Promise<StudentCalendar>;
  };
  /** Counts calls and tokens, also after a failure. `new AttemptTracker(NO_TRACER)` traces nothing. */
  tracker: AttemptTracker;
  signal: AbortSignal;
  /** True if a transient error would be followed by another attempt. */
  mayRetry?: boolean;
};
