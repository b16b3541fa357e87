import * as z from "zod";
import { MONTH } from "../../base/months.ts";
import { hoursCsv } from "../../practice/hours/csv.ts";
import { readHours } from "../../practice/hours/hours.ts";
import { hoursView } from "../../practice/hours/view.ts";
import { defineRoute, type Route } from "../define-route.ts";
import { openStoppable } from "../practice.ts";
import { numberParameter } from "../request/query.ts";

export const hoursRoutes: Route[] = [
  defineRoute({
    operationId: "getHours",
    summary: "List a month's sessions, with totals by payer and currency",
    method: "get",
    path: "/v1/hours",
    query: z.object({
      month: z.string().regex(MONTH).optional().describe("A month, like 2026-12. This one if left out."),
      format: z.enum(["json", "csv"]).optional().describe("json, the default, or csv."),
      asOf: numberParameter(z.number().min(0))
        .optional()
        .describe("The `asOf` of an earlier answer. Notion pages that were read since then are not read again."),
    }),
    responses: {
      200: {
        description: "If a warning is `partial`, ask again with `asOf`. A CSV is never partial: it fails instead.",
        content: {
          "application/json": { schema: hoursView.meta({ id: "Hours" }) },
          "text/csv": { schema: z.string() },
        },
      },
    },
    async handle(api, { query }) {
      const { practice, until } = await openStoppable(api);
      const hours = await readHours(practice, query, { until });
      if (query.format !== "csv") return Response.json(hours);
      const headers = {
        "content-type": "text/csv; charset=utf-8",
        "content-disposition": `attachment; filename="hours-${hours.month}.csv"`,
      };
      return new Response(hoursCsv(hours), { headers });
    },
  }),
];
