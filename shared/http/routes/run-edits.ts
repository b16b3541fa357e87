import * as z from "zod";
import { keepEdits } from "../../runs/edits/keep.ts";
import { editsRequest } from "../../runs/requests.ts";
import { TURNS_AROUND, turnsAround, turnsView } from "../../runs/turns.ts";
import { defineRoute, type Route } from "../define-route.ts";
import { numberParameter } from "../request/query.ts";
import { jsonResponse } from "../responses.ts";
import { RUN_ENDED, viewWithLinks } from "../run-response.ts";

const params = z.object({ id: z.string() });

const editsRoute = (method: "put" | "patch", operationId: string, summary: string): Route =>
  defineRoute({
    operationId,
    summary,
    method,
    path: "/v1/runs/{id}/edits",
    params,
    body: editsRequest,
    responses: RUN_ENDED,
    async handle({ services }, { params, body, origin }) {
      const run = await keepEdits(services, params.id, body, method === "put" ? "replace" : "add");
      return Response.json(viewWithLinks(run, origin));
    },
  });

/** What a mentor needs while reviewing a draft. */
export const runEditRoutes: Route[] = [
  editsRoute("put", "replaceEdits", "Keep these edits with a draft, in place of those that it has"),
  editsRoute("patch", "addEdits", "Keep these edits with a draft, on top of those that it has"),

  defineRoute({
    operationId: "getTurns",
    summary: "Read the talk around a quote, until approval removes the transcript",
    method: "get",
    path: "/v1/runs/{id}/turns/{turn}",
    params: params.extend({ turn: z.string().describe("The quote's `turn`.") }),
    query: z.object({
      around: numberParameter(z.int().min(0).max(50))
        .default(TURNS_AROUND)
        .describe("How many turns to give on either side, from 0 to 50."),
    }),
    responses: { 200: jsonResponse(turnsView.meta({ id: "Turns" }), "In the order in which they were said.") },
    async handle({ services }, { params, query }) {
      return Response.json(await turnsAround(services, params.id, Number(params.turn), query.around));
    },
  }),
];
