import * as z from "zod";
import { FINGERPRINT, RUN_ID } from "../../base/id-patterns.ts";
import { traceEvent } from "../../trace/events.ts";
import { readSince } from "../../trace/since.ts";
import { traceStats } from "../../trace/stats.ts";
import { traceStatsSchema } from "../../trace/stats-schema.ts";
import { allTraces } from "../../trace/store.ts";
import { tracedRuns } from "../../trace/traced-run.ts";
import { addsStudent } from "../../workflows/index.ts";
import type { ConsoleApi } from "../api.ts";
import { defineRoute, type Route } from "../define-route.ts";
import { afterParameter, listPageOf, studentParameter } from "../lists.ts";
import { jsonResponse } from "../responses.ts";

const traceList = listPageOf(traceEvent)
  .extend({ now: z.string().describe("The server's time, by which a run with no ending may have expired.") })
  .meta({ id: "TraceList" });

const sinceParameter = z
  .string()
  .optional()
  .describe("The earliest start: a date, an ISO time, or an age such as 12h, 7d or 4w.");

export const traceRoutes: Route<ConsoleApi>[] = [
  defineRoute({
    operationId: "listTraces",
    summary: "Find runs, and return their whole traces",
    method: "get",
    path: "/v1/traces",
    query: z.object({
      run: z.string().regex(RUN_ID).optional().describe("A run's id: run_ and 20 hex digits."),
      student: studentParameter,
      fingerprint: z.string().toLowerCase().regex(FINGERPRINT).optional().describe("A fingerprint: 64 hex digits."),
      since: sinceParameter,
      after: afterParameter,
    }),
    responses: {
      200: jsonResponse(traceList, "Newest run first, each run's events in order. A page never splits a run."),
    },
    async handle({ services: { clock, timeZone }, traces }, { query }) {
      const { run: runId, student: studentId, fingerprint, after } = query;
      const since = query.since ? readSince(query.since, { now: clock.now(), timeZone }) : undefined;
      const found = await traces.query({ runId, studentId, fingerprint, since, after });
      return Response.json({ ...found, now: new Date(clock.now()).toISOString() } satisfies z.output<typeof traceList>);
    },
  }),
  defineRoute({
    operationId: "getTraceStats",
    summary: "Sum up runs: success rate, time, tokens and cost",
    method: "get",
    path: "/v1/traces/stats",
    query: z.object({ student: studentParameter, since: sinceParameter }),
    responses: {
      200: jsonResponse(traceStatsSchema.meta({ id: "TraceStats" }), "The same as `mentor traces --stats --json`."),
    },
    async handle({ services: { clock, timeZone }, traces }, { query }) {
      const since = query.since ? readSince(query.since, { now: clock.now(), timeZone }) : undefined;
      const events = await allTraces(traces, { studentId: query.student, since });
      return Response.json(traceStats(tracedRuns(events, clock.now()), addsStudent));
    },
  }),
];
