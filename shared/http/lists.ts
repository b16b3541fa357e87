import * as z from "zod";
import { whenAt } from "../base/dates.ts";
import { FINGERPRINT, RUN_ID, STUDENT_ID } from "../base/id-patterns.ts";
import { WORKFLOWS } from "../base/names.ts";
import { readWhen } from "../base/typed-date.ts";
import { listRuns } from "../runs/run-store.ts";
import type { Services } from "../runs/services.ts";
import { type Run, runSchema } from "../runs/view.ts";
import { toCandidate } from "../students/match.ts";
import { traceEvent } from "../trace/events.ts";
import { readSince } from "../trace/since.ts";
import type { Api } from "./api.ts";
import { readQuery } from "./query.ts";
import { linkedView } from "./run-answer.ts";

const student = z
  .string()
  .regex(STUDENT_ID)
  .optional()
  .describe("A student ID, from /v1/students. A name never goes in a URL.");
const after = z.string().optional().describe("The `next` of the page before.");
const next = z.string().describe("Pass it as `after` for the next page. The last page has none.").optional();

export const runsQuery = z.object({
  student,
  workflow: z
    .enum(WORKFLOWS)
    .optional()
    .describe(`One of ${WORKFLOWS.join(", ")}.`),
  date: z.string().optional().describe("The session's day, such as 2026-12-22 or today."),
  limit: z.coerce
    .number()
    .int()
    .min(1)
    .max(200)
    .default(50)
    .describe("About how many runs a page holds, from 1 to 200."),
  after,
});

const runSummary = runSchema
  .omit({ draft: true, notes: true, report: true, claims: true, result: true, concerns: true })
  .extend({ concernCount: z.number() });

export const runList = z.object({ items: z.array(runSummary), next });

function summaryOf(run: Run): z.output<typeof runSummary> {
  const { draft: _draft, notes: _notes, report: _report, claims: _claims, result: _result, concerns, ...rest } = run;
  return { ...rest, concernCount: concerns?.length ?? 0 };
}

export async function runsAt(url: URL, services: Services): Promise<z.output<typeof runList>> {
  const { student: studentId, workflow, date: typed, ...page } = readQuery(runsQuery, url);
  const date = typed && readWhen(typed, { now: services.clock.now(), timeZone: services.timeZone }).date;
  const runs = await listRuns(services, { studentId, workflow, date }, page);
  return { ...runs, items: runs.items.map((run) => summaryOf(linkedView(run, url))) };
}

export const studentList = z.object({
  items: z.array(z.object({ id: z.string(), name: z.string() })),
  today: z.string().describe("The date in the mentor's time zone."),
  paths: z.array(z.string()).describe("The learning paths that have a guide."),
});

export async function studentsOf(services: Services, signal: AbortSignal): Promise<z.output<typeof studentList>> {
  const source = await services.openSource({ signal });
  return {
    items: (await source.roster()).map(toCandidate),
    today: whenAt(services.clock.now(), services.timeZone).date,
    paths: services.prompts.guides.map(({ name }) => name),
  };
}

export const tracesQuery = z.object({
  run: z.string().regex(RUN_ID).optional().describe("A run's id: run_ and 20 hex digits."),
  student,
  fingerprint: z.string().toLowerCase().regex(FINGERPRINT).optional().describe("A fingerprint: 64 hex digits."),
  since: z.string().optional().describe("The earliest start: a date, an ISO time, or an age such as 12h, 7d or 4w."),
  after,
});

export const traceList = z.object({ items: z.array(traceEvent), next });

export function tracesAt(url: URL, { services, traces }: Api): Promise<z.output<typeof traceList>> {
  const { run: runId, student: studentId, since: typed, ...rest } = readQuery(tracesQuery, url);
  const since = typed ? readSince(typed, { now: services.clock.now(), timeZone: services.timeZone }) : undefined;
  return traces.query({ runId, studentId, since, ...rest });
}
