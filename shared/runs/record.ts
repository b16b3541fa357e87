import * as z from "zod";
import { ATTENDANCES, GUARDS, PROFILES, TRIGGERS, WORKFLOWS } from "../base/names.ts";
import { errorSchema, noticeSchema, whenSchema } from "../base/schemas.ts";
import { draftSchema } from "../drafting/render/draft-schema.ts";
import { factChanges, studentFacts } from "../students/facts.ts";
import { sessionContent } from "../students/session.ts";
import type { Transcript } from "../transcript/types.ts";
import { keptEdits } from "./edits/schema.ts";

// What is stored of a run. These are released formats: a change needs a migration in storage/stored-value.ts.
// Times are milliseconds since the epoch.

export const RUN_STATUSES = ["queued", "running", "completed", "failed"] as const;

/** `holder` names the process, on a laptop. */
const lease = z.object({ until: z.number(), holder: z.string().optional() });
export type Lease = z.output<typeof lease>;

/** What a file and its source say about whose session it was, and when. The most trusted date comes first. */
export const clues = z.object({
  titles: z.array(z.string()),
  attendees: z.array(z.object({ name: z.string().optional(), email: z.string().optional() })),
  dates: z.array(z.object({ from: z.enum(["source", "header", "name"]), readings: z.array(whenSchema) })),
});
export type Clues = z.output<typeof clues>;

/** What was asked for: the request, with its date parsed and without its transcript. */
const runParams = z.object({
  workflow: z.enum(WORKFLOWS),
  /** Only the name that was typed, which may be empty, until the student is found. Retries and approval then use the ids. */
  student: z.object({ name: z.string(), id: z.string().optional(), recordId: z.string().optional() }),
  when: whenSchema,
  /** No date was given, so `when` stands only until the day is found. */
  findsDay: z.literal(true).optional(),
  /** Removed once the student and the day are found. */
  clues: clues.optional(),
  /** How code found them, in a sentence each. */
  found: z.object({ student: z.string().optional(), day: z.string().optional() }).optional(),
  /** The transcript is on the session's page. The run has a `fingerprint` once it is fetched. */
  fromNotion: z.literal(true).optional(),
  askedAt: z.string().optional(),
  attendance: z.enum(ATTENDANCES).optional(),
  minutes: z.number().optional(),
  instructions: z.string().optional(),
  learningPath: z.string().optional(),
  allow: z.array(z.enum(GUARDS)),
  /** Save the notes as soon as they are drafted. Cleared if that is refused. */
  approve: z.boolean().optional(),
});
export type RunParams = z.output<typeof runParams>;

/** All that an approval will write. */
const savePlan = z.object({
  session: sessionContent,
  profile: z.object({ facts: studentFacts, background: z.string() }).optional(),
  facts: factChanges.optional(),
  replace: z.literal(true).optional(),
});
export type SavePlan = z.output<typeof savePlan>;

const approval = z.object({
  tries: z.number(),
  /** Tries in a row that began and recorded no outcome. */
  unended: z.number().optional(),
  lease: lease.optional(),
  /** These three are stored before the first write, so that an interrupted save is finished with the same content. */
  notes: z.string().optional(),
  report: sessionContent.shape.report,
  plan: savePlan.optional(),
  /** The kept edits, with those that came with the approval on top. Stored with the lease, so that a kill loses none. */
  edits: keptEdits.optional(),
  warnings: z.array(noticeSchema).optional(),
});

export const runRecord = runParams.extend({
  v: z.literal(1),
  id: z.string(),
  status: z.enum(RUN_STATUSES),
  trigger: z.enum(TRIGGERS),
  profile: z.enum(PROFILES),
  model: z.string(),
  fingerprint: z.string().optional(),
  transcriptChars: z.number(),
  transcriptMinutes: z.number().optional(),
  createdAt: z.number(),
  retryUntil: z.number(),
  attempt: z.number(),
  /** Attempts in a row that began and recorded no outcome, the present one included. */
  unended: z.number().optional(),
  lease: lease.optional(),
  retryAt: z.number().optional(),
  /** Why the run failed or, while it is queued, why its last attempt did. */
  error: errorSchema.optional(),
  /** That error's `summary`. */
  errorSummary: z.string().optional(),
  waitingForNotion: z.literal(true).optional(),
  endedAt: z.number().optional(),
  output: draftSchema.optional(),
  keptEdits: keptEdits.optional(),
  /** The ids of the run that this one is a redo of, and of the latest redo of this one. */
  replaces: z.string().optional(),
  replacedBy: z.string().optional(),
  approval: approval.optional(),
  approvedAt: z.number().optional(),
  sessionId: z.string().optional(),
  /** What has since been done to the session that this run saved. */
  sessionChange: z.enum(["withdrawn", "moved"]).optional(),
  /** For a brief: the student's record has changed since it was drafted. */
  outOfDate: z.literal(true).optional(),
});
export type RunRecord = z.output<typeof runRecord>;

/** The part of a run, or of its tombstone, that says how far saving has come. */
export const approvalState = runRecord.pick({ v: true, approval: true, approvedAt: true, sessionChange: true });
export type ApprovalState = z.output<typeof approvalState>;

/**
 * Replaces a deleted run or input, so that a late message, request or tick cannot create it again.
 * Deleting a run does not stop a save that is under way, so that save's lease is kept for other saves to wait on.
 */
export const tombstone = z.object({
  v: z.literal(1),
  deleted: z.literal(true),
  approval: approval.pick({ tries: true, lease: true }).optional(),
});
export type Tombstone = z.output<typeof tombstone>;

export const storedRun = z.union([runRecord, tombstone]);

const transcript = z.object({
  format: z.string(),
  fingerprint: z.string(),
  chars: z.number(),
  warnings: z.array(noticeSchema),
  turns: z.array(z.object({ speaker: z.string().nullable(), text: z.string(), start: z.number().optional() })),
}) satisfies z.ZodType<Transcript>;

/** Stored apart from the run, so that approval can remove it. It is written first, and `lease` lasts until its run must be too. */
export const runInput = z.object({ v: z.literal(1), transcript, lease: lease.optional() });
export type RunInput = z.output<typeof runInput>;

export const storedInput = z.union([runInput, tombstone]);
