import * as z from "zod";
import { whenAt } from "../../base/dates.ts";
import { startDeadline } from "../../runs/deadline.ts";
import { toCandidate } from "../../students/match.ts";
import { defineRoute, type Route } from "../define-route.ts";
import { jsonResponse } from "../responses.ts";
import { REQUEST_DEADLINE_MS } from "../time-limits.ts";

const studentList = z
  .object({
    items: z.array(z.object({ id: z.string(), name: z.string() })),
    today: z.string().describe("The date in the mentor's time zone."),
    paths: z.array(z.string()).describe("The learning paths that have a guide."),
  })
  .meta({ id: "StudentList" });

export const studentRoutes: Route[] = [
  defineRoute({
    operationId: "listStudents",
    summary: "List students",
    method: "get",
    path: "/v1/students",
    responses: { 200: jsonResponse(studentList, "The whole roster.") },
    async handle({ services, stopping }) {
      const { signal } = startDeadline(services, REQUEST_DEADLINE_MS, stopping);
      const source = await services.openStore({ signal });
      return Response.json({
        items: (await source.roster()).map(toCandidate),
        today: whenAt(services.clock.now(), services.timeZone).date,
        paths: services.prompts.guides.map(({ name }) => name),
      } satisfies z.output<typeof studentList>);
    },
  }),
];
