import * as z from "zod";
import { formatWhen } from "../base/dates.ts";
import { escapeMarkdown } from "../base/markdown.ts";
import { ATTENDANCES, WORKFLOWS } from "../base/names.ts";
import { errorSchema, noticeSchema } from "../base/schemas.ts";
import { draftSchema } from "../drafting/render/draft-schema.ts";
import { WORKFLOW_BY_NAME } from "../workflows/index.ts";
import { delayOf, delaySchema } from "./delay.ts";
import { editedDraftText } from "./edits/draft-text.ts";
import { hasEdits } from "./edits/edits.ts";
import { checksOf, editedFields, editedOutput } from "./edits/view.ts";
import { RUN_STATUSES, type RunRecord } from "./record.ts";

/** The public `Run`. */
export const runSchema = z.object({
  id: z.string(),
  workflow: z.enum(WORKFLOWS),
  status: z.enum(RUN_STATUSES),
  createdAt: z.string(),
  approvedAt: z.string().optional(),
  sessionId: z.string().describe("The session that approval saved.").optional(),
  student: z.object({ id: z.string().optional(), name: z.string() }),
  date: z.string().describe("The session's day, in the mentor's time zone."),
  time: z.string().describe("The session's time of day, if one was given.").optional(),
  attendance: z.enum(ATTENDANCES).optional(),
  minutes: z.number().optional(),
  instructions: z.string().describe("The mentor's, for a run that failed, so that a redo can change them.").optional(),
  model: z.string(),
  fingerprint: z.string().optional(),
  ...draftSchema.partial().shape,
  ...editedFields.shape,
  replaces: z.string().describe("The run that this one is a redo of.").optional(),
  replacedBy: z.string().describe("The latest redo of this run. It may have failed, or been deleted.").optional(),
  warnings: z.array(noticeSchema),
  url: z.string().describe("Where to poll.").optional(),
  viewUrl: z.string().describe("The draft in the web page.").optional(),
  error: errorSchema.optional(),
  delay: delaySchema.describe("Why an unfinished run is taking longer than usual.").optional(),
});
export type Run = z.output<typeof runSchema>;

const OUT_OF_DATE = {
  code: "out_of_date",
  message: "This brief is out of date: the student's record has changed since it was made. Make a new one.",
};

export const SESSION_CHANGES = {
  withdrawn: { code: "session_withdrawn", message: "The session that this run saved has been withdrawn." },
  moved: {
    code: "session_moved",
    message: "The session that this run saved has been moved to another date or student.",
  },
};

const iso = (instant: number): string => new Date(instant).toISOString();

export function viewOf(run: RunRecord): Run {
  const summary = summaryOf(run);
  return { ...summary, ...editedOutput(run), checks: summary.checks, warnings: summary.warnings };
}

/** A run without its draft. */
export function summaryOf(run: RunRecord): Run {
  const warnings = [...(run.output?.warnings ?? []), ...(run.approval?.warnings ?? [])];
  const delay = delayOf(run);
  if (delay && run.error) warnings.push({ code: "retrying", message: `${delay.reason} Another attempt will follow.` });
  if (!run.approvedAt && run.approval?.notes !== undefined) {
    warnings.push({
      code: "approval_unfinished",
      message: "Saving these notes has begun and not finished. Approve again to finish it.",
    });
  }
  if (run.outOfDate && run.output) warnings.unshift(OUT_OF_DATE);
  if (run.sessionChange) warnings.unshift(SESSION_CHANGES[run.sessionChange]);
  return {
    id: run.id,
    workflow: run.workflow,
    status: run.status,
    createdAt: iso(run.createdAt),
    approvedAt: run.approvedAt === undefined ? undefined : iso(run.approvedAt),
    sessionId: run.sessionId,
    student: { id: run.student.id, name: run.student.name },
    ...run.when,
    attendance: run.attendance,
    minutes: run.minutes,
    instructions: run.status === "failed" ? run.instructions : undefined,
    model: run.model,
    fingerprint: run.fingerprint,
    replaces: run.replaces,
    replacedBy: run.replacedBy,
    checks: checksOf(run),
    warnings,
    error: run.status === "failed" ? run.error : undefined,
    delay,
  };
}

export const TEXT_FORMATS = ["draft", "notes", "report", "recap"] as const;
export type TextFormat = (typeof TEXT_FORMATS)[number];

/** One part of a run as text, or a sentence that says why there is none. A run that has a recap uses `recapOfRun`. */
export function runText(run: Run, format: TextFormat): string {
  if (run.error) return escapeMarkdown(`The run failed. ${run.error.message}`);
  if (run.delay) return `The run is still ${run.status}. ${run.delay.reason}`;
  if (run.draft === undefined) return `The run is still ${run.status}. Ask again in a moment.`;
  if (format === "draft" && run.warnings.some(({ code }) => code === OUT_OF_DATE.code))
    return `⚠ ${OUT_OF_DATE.message}\n\n${run.draft}`;
  if (format === "draft" && run.keptEdits && hasEdits(run.keptEdits)) {
    const title = `${WORKFLOW_BY_NAME[run.workflow].title}: ${run.student.name}, ${formatWhen(run)}`;
    return editedDraftText(run, run.keptEdits, title);
  }
  if (format === "report" && !run.report && WORKFLOW_BY_NAME[run.workflow].writesReport)
    return "There is no report, because this student's form is none.";
  const text =
    format === "report" ? run.report && reportText(run.report) : format === "recap" ? undefined : run[format];
  return (
    text ??
    run.warnings.find(({ code }) => code === "withheld")?.message ??
    `A ${WORKFLOW_BY_NAME[run.workflow].title.toLowerCase()} has no ${format}. Ask for the draft.`
  );
}

type TextAnswer = { question: string; answer: string; flagged?: boolean; forStudent?: false };

export const reportText = (report: readonly TextAnswer[]): string =>
  report
    .map(({ question, answer, flagged, forStudent }) => {
      const marks = [forStudent === false && "[not for the student]", flagged && "[⚠ flagged: check before sending]"];
      return `${[question, ...marks].filter(Boolean).join(" ")}\n${answer}`;
    })
    .join("\n\n");
