import * as z from "zod";
import { SECOND } from "../../base/clock.ts";
import { WORKFLOWS } from "../../base/names.ts";
import { readWhen } from "../../base/typed-date.ts";
import { approveRun } from "../../runs/approve/approve.ts";
import { startDeadline } from "../../runs/deadline.ts";
import type { RunRecord } from "../../runs/record.ts";
import { approveRequest, redoRequest } from "../../runs/requests.ts";
import { deleteRun, listRuns } from "../../runs/run-store.ts";
import { redoRun } from "../../runs/submit/redo.ts";
import { retryNow } from "../../runs/submit/retry.ts";
import { runSchema, summaryOf } from "../../runs/view.ts";
import { waitForRun } from "../../runs/wait.ts";
import { defineRoute, type Route } from "../define-route.ts";
import { afterParameter, listPageOf, studentParameter } from "../lists.ts";
import { numberParameter } from "../request/query.ts";
import { jsonResponse } from "../responses.ts";
import {
  FORM_REDIRECT,
  linksOf,
  RUN_ENDED,
  RUN_PENDING,
  runQuery,
  runResponse,
  startedRunResponse,
} from "../run-response.ts";
import { REQUEST_DEADLINE_MS } from "../time-limits.ts";

/** Any text is accepted, so that a malformed id gets `run_not_found` like an unknown one. */
const params = z.object({ id: z.string() });

const runSummary = runSchema
  .omit({
    draft: true,
    notes: true,
    report: true,
    sections: true,
    claims: true,
    result: true,
    concerns: true,
    leftOut: true,
  })
  .omit({ about: true, keptEdits: true, sectionsFromText: true })
  .extend({ concernCount: z.number() });

export const runList = listPageOf(runSummary).meta({ id: "RunList" });

const listed = (run: RunRecord, origin: string): z.output<typeof runSummary> => ({
  ...summaryOf(run),
  ...linksOf(run, origin),
  concernCount: run.output?.concerns.length ?? 0,
});

export const runRoutes: Route[] = [
  defineRoute({
    operationId: "listRuns",
    summary: "List runs, without their drafts",
    method: "get",
    path: "/v1/runs",
    query: z.object({
      student: studentParameter,
      workflow: z
        .enum(WORKFLOWS)
        .optional()
        .describe(`One of ${WORKFLOWS.join(", ")}.`),
      date: z.string().optional().describe("The session's day, such as 2026-12-22 or today."),
      limit: numberParameter(z.int().min(1).max(200))
        .default(50)
        .describe("About how many runs a page holds, from 1 to 200."),
      after: afterParameter,
    }),
    responses: { 200: jsonResponse(runList, "Newest first.") },
    async handle({ services }, { query, origin }) {
      const { student: studentId, workflow, limit, after } = query;
      const date = query.date && readWhen(query.date, { now: services.clock.now(), timeZone: services.timeZone }).date;
      const runs = await listRuns(services, { studentId, workflow, date }, { limit, after });
      const items = runs.items.map((run) => listed(run, origin));
      return Response.json({ ...runs, items } satisfies z.output<typeof runList>);
    },
  }),

  defineRoute({
    operationId: "getRun",
    summary: "Read a run",
    method: "get",
    path: "/v1/runs/{id}",
    params,
    query: runQuery,
    responses: { ...RUN_ENDED, ...RUN_PENDING },
    async handle(api, request) {
      const waitMs = (request.query.wait ?? 0) * SECOND;
      return runResponse(api, await waitForRun(api.services, request.params.id, waitMs, api.stopping), request);
    },
  }),

  defineRoute({
    operationId: "deleteRun",
    summary: "Delete a run's content",
    method: "delete",
    path: "/v1/runs/{id}",
    params,
    responses: { 204: { description: "Deleted. Its trace, and notes that were approved, stay." } },
    async handle({ services }, request) {
      await deleteRun(services, request.params.id);
      return new Response(null, { status: 204 });
    },
  }),

  defineRoute({
    operationId: "approveRun",
    summary: "Save the notes, or an edit of them, to the student's record",
    method: "post",
    path: "/v1/runs/{id}/approve",
    params,
    query: runQuery.extend({ wait: runQuery.shape.wait.describe("A number from 0 to 20, which has no effect here.") }),
    body: approveRequest,
    responses: { ...RUN_ENDED, ...FORM_REDIRECT },
    async handle(api, request) {
      const deadline = startDeadline(api.services, REQUEST_DEADLINE_MS);
      return runResponse(api, await approveRun(api.services, request.params.id, request.body, deadline), request);
    },
  }),

  defineRoute({
    operationId: "retryRun",
    summary: "Make a waiting run's next attempt now",
    method: "post",
    path: "/v1/runs/{id}/retry",
    params,
    query: runQuery,
    responses: { ...RUN_ENDED, ...RUN_PENDING, ...FORM_REDIRECT },
    async handle(api, request) {
      return startedRunResponse(api, await retryNow(api.services, api.queue, request.params.id), request);
    },
  }),

  defineRoute({
    operationId: "redoRun",
    summary: "Start a new run from this one's stored input",
    method: "post",
    path: "/v1/runs/{id}/redo",
    params,
    query: runQuery,
    body: redoRequest,
    responses: { ...RUN_ENDED, ...RUN_PENDING, ...FORM_REDIRECT },
    async handle(api, request) {
      return startedRunResponse(api, await redoRun(api.services, api.queue, request.params.id, request.body), request);
    },
  }),
];
