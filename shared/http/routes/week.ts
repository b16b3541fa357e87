import * as z from "zod";
import { commonFields } from "../../drafting/request.ts";
import { dismissOwed, skipRequest, skipSessions } from "../../practice/week/change.ts";
import { bookedSession, owedEntry, weekView } from "../../practice/week/view.ts";
import { readWeek } from "../../practice/week/week.ts";
import { defineRoute, type Route } from "../define-route.ts";
import { studentParameter } from "../lists.ts";
import { openStoppable, openToChange } from "../practice.ts";
import { NO_QUERY } from "../request/query.ts";
import { jsonResponse } from "../responses.ts";
import { idParams, withUrlId } from "../url-ids.ts";

export const weekRoutes: Route[] = [
  defineRoute({
    operationId: "getWeek",
    summary: "List seven days of sessions, and what is owed",
    method: "get",
    path: "/v1/week",
    query: z.object({
      date: z.iso.date().optional().describe("The first day, like 2026-12-22. Today if left out."),
      student: studentParameter,
    }),
    responses: { 200: jsonResponse(weekView.meta({ id: "Week" }), "If a warning is `partial`, ask again for more.") },
    async handle(api, { query: { date, student } }) {
      const { practice, until } = await openStoppable(api);
      return Response.json(
        await withUrlId("student", student, (id) => readWeek(practice, { date, student: id }, { until })),
      );
    },
  }),

  defineRoute({
    operationId: "skipSessions",
    summary: "Skip booked sessions, or put them back",
    method: "post",
    path: "/v1/week/skips",
    query: NO_QUERY,
    body: skipRequest,
    responses: {
      200: jsonResponse(
        z.object({ sessions: z.array(bookedSession) }).meta({ id: "Skips" }),
        "The sessions concerned.",
      ),
    },
    handle: async (api, { body }) => Response.json({ sessions: await skipSessions(await openToChange(api), body) }),
  }),

  defineRoute({
    operationId: "dismissOwed",
    summary: "Dismiss something that is owed, or bring it back",
    method: "patch",
    path: "/v1/week/owed/{id}",
    params: idParams("The id of an entry in the week's `owed` or `dismissed`."),
    query: NO_QUERY,
    body: z.strictObject({
      dismissed: z.boolean(),
      student: commonFields.student.describe("Whose it is. On Notion, this saves reading everyone.").optional(),
    }),
    responses: { 200: jsonResponse(owedEntry.meta({ id: "Owed" }), "The entry.") },
    async handle(api, { params, body }) {
      const { practice, until } = await openStoppable(api);
      const [entry] = await dismissOwed(practice, [params.id], body, { until });
      return Response.json(entry);
    },
  }),
];
