import * as z from "zod";
import { arrivalView, claimArrival, claimRequest, dismissArrival, listArrivals } from "../../practice/arrivals.ts";
import { defineRoute, type Route } from "../define-route.ts";
import { openToChange } from "../practice.ts";
import { NO_QUERY } from "../request/query.ts";
import { jsonResponse } from "../responses.ts";
import { FORM_REDIRECT, RUN_ENDED, RUN_PENDING, runQuery, startedRunResponse } from "../run-response.ts";
import { idParams } from "../url-ids.ts";

const arrivalList = z.object({ items: z.array(arrivalView) }).meta({ id: "ArrivalList" });
const params = idParams("An arrival's id.");

export const arrivalRoutes: Route[] = [
  defineRoute({
    operationId: "listArrivals",
    summary: "List the transcripts that arrived by themselves and were not drafted",
    method: "get",
    path: "/v1/arrivals",
    query: NO_QUERY,
    responses: { 200: jsonResponse(arrivalList, "Newest first.") },
    handle: async ({ services }) => Response.json({ items: await listArrivals(services) }),
  }),

  defineRoute({
    operationId: "claimArrival",
    summary: "Say whose a waiting transcript is, and draft it",
    method: "post",
    path: "/v1/arrivals/{id}/claim",
    params,
    query: runQuery,
    body: claimRequest,
    responses: { ...RUN_ENDED, ...RUN_PENDING, ...FORM_REDIRECT },
    async handle(api, request) {
      const run = await claimArrival(await openToChange(api), api.queue, request.params.id, request.body);
      return startedRunResponse(api, run, request);
    },
  }),

  defineRoute({
    operationId: "dismissArrival",
    summary: "Forget a waiting transcript now",
    method: "delete",
    path: "/v1/arrivals/{id}",
    params,
    query: NO_QUERY,
    responses: { 204: { description: "It is forgotten." } },
    async handle({ services }, request) {
      await dismissArrival(services, request.params.id);
      return new Response(null, { status: 204 });
    },
  }),
];
