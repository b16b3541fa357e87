import { basename, dirname } from "node:path";
import { formatWhen } from "../../../shared/base/dates.ts";
import { AppError, type ErrorBody } from "../../../shared/base/errors.ts";
import type { WorkflowName } from "../../../shared/base/names.ts";
import { errorSchema } from "../../../shared/base/schemas.ts";
import { budgetFor, COMMAND_BUDGET_MS, startDeadline } from "../../../shared/runs/deadline.ts";
import type { RunRecord } from "../../../shared/runs/record.ts";
import { readRunRequest } from "../../../shared/runs/requests.ts";
import type { Services } from "../../../shared/runs/services.ts";
import { queueDueBriefs } from "../../../shared/runs/submit/schedule.ts";
import { readSubmission, storeRun } from "../../../shared/runs/submit/submit.ts";
import { runText, viewOf } from "../../../shared/runs/view.ts";
import { waitForRun } from "../../../shared/runs/wait.ts";
import { workRun } from "../../../shared/runs/work/work.ts";
import type { Stage } from "../../../shared/trace/events.ts";
import { ZOOM_FOLDER } from "../../../shared/transcript/stated.ts";
import { SCHEDULED_WORKFLOW, WORKFLOW_BY_NAME } from "../../../shared/workflows/index.ts";
import type { CommandContext } from "../context.ts";
import { reportFailure, showCause } from "../failure.ts";
import { readInputBytes } from "../input.ts";
import { type FormatOptions, showRun, wantsJson } from "../show-run.ts";

export type WorkflowOptions = FormatOptions & {
  student?: string;
  transcript?: string;
  fromNotion?: boolean;
  date?: string;
  attendance?: string;
  minutes?: string;
  learningPath?: string;
  instructions?: string;
  allow?: string[];
  approve?: boolean;
  due?: boolean;
};

const PROGRESS: Record<Stage, string> = {
  setup: "Starting…",
  resolve: "Finding the student…",
  tools: "Reading their record, last notes and guide…",
  model: "Drafting…",
  check: "Checking the quotes…",
  store: "Storing the draft…",
};

export async function workflowCommand(
  context: CommandContext,
  workflow: WorkflowName,
  options: WorkflowOptions,
): Promise<number> {
  const { format: _format, json: _json, due, transcript, ...fields } = options;
  if (due) return briefsDue(context, options);
  if (fields.student === undefined && (transcript === undefined || WORKFLOW_BY_NAME[workflow].addsStudent)) {
    throw new AppError(
      "invalid_request",
      `Say who it is for, with --student NAME${workflow === SCHEDULED_WORKFLOW.name ? " or --due" : ""}.`,
    );
  }
  const services = await context.services();
  const file =
    transcript === undefined
      ? {}
      : { transcript: await readInputBytes(context, transcript), fileName: fileNameOf(transcript) };
  const stored = await storeRun(
    services,
    readSubmission(services, workflow, readRunRequest(workflow, { ...fields, ...file })),
  );
  const run = await workNow(context, services, stored.id);
  return showRun(context, run, options, options.approve ? refusalOf(run) : undefined);
}

/** Why a draft was not saved at once. The worker leaves that as its last warning. */
function refusalOf({ approvedAt, output }: RunRecord): ErrorBody | undefined {
  return approvedAt ? undefined : errorSchema.safeParse(output?.warnings.at(-1)).data;
}

/** With its folder if Zoom made that, since Zoom dates the folder and not the file. */
function fileNameOf(path: string): string {
  const folder = basename(dirname(path));
  return `${ZOOM_FOLDER.test(folder) ? `${folder}/` : ""}${basename(path)}`.slice(0, 300);
}

export async function workNow(context: CommandContext, services: Services, id: string): Promise<RunRecord> {
  const budgetMs = budgetFor(services.modelId, COMMAND_BUDGET_MS);
  await workRun(services, id, startDeadline(services, budgetMs, context.signal), {
    lastAttempt: true,
    onStage: (stage) => context.terminal.progress(PROGRESS[stage]),
    onError: (error) => showCause(context, error),
  });
  // A server on the same stores may have taken the run first.
  return waitForRun(services, id, budgetMs, context.signal);
}

async function briefsDue(context: CommandContext, options: WorkflowOptions): Promise<number> {
  const { terminal, signal } = context;
  const services = await context.services();
  terminal.progress("Finding who is due…");
  const tick = await queueDueBriefs(services, { send: async () => {} }, signal);
  const runs: RunRecord[] = [];
  for (const { id } of tick.runs.sort((a, b) => formatWhen(a.when).localeCompare(formatWhen(b.when)))) {
    signal.throwIfAborted();
    runs.push(await workNow(context, services, id));
  }

  if (wantsJson(options)) terminal.printJson(runs.map(viewOf));
  else if (runs.length + tick.failures.length === 0 && !tick.calendarError)
    terminal.print("No student has a session in the next 24 hours.");
  else for (const run of runs) if (run.output) terminal.printMarkdown(`${runText(viewOf(run), "draft")}\n`);

  for (const { message } of tick.warnings) terminal.warn(message);
  const failures = [...tick.failures, ...runs.flatMap(({ student, error }) => (error ? [{ student, error }] : []))];
  const codes = failures.map(({ student, error }) =>
    reportFailure(context, { code: error.code, message: `No brief for ${student.name}. ${error.message}` }),
  );
  return Math.max(tick.calendarError ? 1 : 0, ...codes);
}
