import * as z from "zod";
import { commonFields } from "../../drafting/request.ts";
import { recapOfSession, recapView } from "../../practice/recap/recap.ts";
import { amendRequest, amendSession, revisionField } from "../../practice/sessions/amend.ts";
import { sessionDetails, showSessionDetails } from "../../practice/sessions/details.ts";
import { moveSession } from "../../practice/sessions/move.ts";
import { SESSION_PARTS, sessionText } from "../../practice/sessions/text.ts";
import { planWithdrawal, withdrawSession } from "../../practice/sessions/withdraw.ts";
import { sessionView } from "../../practice/views.ts";
import { defineRoute, type Route } from "../define-route.ts";
import { openStoppable, openToChange } from "../practice.ts";
import { namedSession, warnings } from "../record-schemas.ts";
import { NO_QUERY } from "../request/query.ts";
import { jsonOrTextResponse, jsonResponse, plainText } from "../responses.ts";
import { idParams, withUrlId } from "../url-ids.ts";

const params = idParams("A session's id.");

const changedSession = sessionView.extend({ warnings }).meta({ id: "ChangedSession" });
const changedResponse = (session: z.output<typeof changedSession>): Response => Response.json(session);

const withdrawalPlan = z
  .object({
    session: namedSession,
    removed: z.array(z.string()).describe("The open items that would go with it."),
    reopened: z.array(z.string()).describe("The items that would be open again."),
  })
  .meta({ id: "WithdrawalPlan" });

export const sessionRoutes: Route[] = [
  defineRoute({
    operationId: "getSession",
    summary: "Read a saved session",
    method: "get",
    path: "/v1/sessions/{id}",
    params,
    query: z.object({
      format: z
        .enum([...SESSION_PARTS, "recap", "json"])
        .optional()
        .describe("notes, report or recap for that text alone, or json, the default."),
    }),
    responses: { 200: jsonOrTextResponse(sessionDetails.meta({ id: "SessionDetails" }), "The session.") },
    async handle(api, { params, query: { format = "json" } }) {
      const { practice } = await openStoppable(api);
      return withUrlId("session", params.id, async (id) => {
        if (format === "recap") return plainText((await recapOfSession(practice, id)).text);
        const session = await showSessionDetails(practice, id);
        return format === "json" ? Response.json(session) : plainText(sessionText(session, format));
      });
    },
  }),

  defineRoute({
    operationId: "getRecap",
    summary: "Make a session's recap for the student. Nothing is sent",
    method: "get",
    path: "/v1/sessions/{id}/recap",
    params,
    query: NO_QUERY,
    responses: { 200: jsonResponse(recapView.meta({ id: "Recap" }), "The recap, as the record stands today.") },
    async handle(api, { params }) {
      const { practice } = await openStoppable(api);
      return Response.json(await withUrlId("session", params.id, (id) => recapOfSession(practice, id)));
    },
  }),

  defineRoute({
    operationId: "amendSession",
    summary: "Correct the fields of a session that are given",
    method: "patch",
    path: "/v1/sessions/{id}",
    params,
    query: NO_QUERY,
    body: amendRequest,
    responses: { 200: jsonResponse(changedSession, "The session as it is now.") },
    async handle(api, { params, body }) {
      const practice = await openToChange(api);
      return changedResponse(await withUrlId("session", params.id, (id) => amendSession(practice, id, body)));
    },
  }),

  defineRoute({
    operationId: "moveSession",
    summary: "Give a session, and the items agreed in it, to another student",
    method: "post",
    path: "/v1/sessions/{id}/move",
    params,
    query: NO_QUERY,
    body: z.strictObject({ student: commonFields.student, revision: revisionField }),
    responses: { 200: jsonResponse(changedSession, "The session as it is now. Its id may have changed.") },
    async handle(api, { params, body: { student, revision } }) {
      const practice = await openToChange(api);
      return changedResponse(
        await withUrlId("session", params.id, (id) => moveSession(practice, id, student, revision)),
      );
    },
  }),

  defineRoute({
    operationId: "planWithdrawal",
    summary: "Say what withdrawing a session would undo, and change nothing",
    method: "get",
    path: "/v1/sessions/{id}/withdrawal-plan",
    params,
    responses: { 200: jsonResponse(withdrawalPlan, "What would change.") },
    async handle(api, { params }) {
      const { practice } = await openStoppable(api);
      const plan = await withUrlId("session", params.id, (id) => planWithdrawal(practice, id));
      return Response.json(plan satisfies z.output<typeof withdrawalPlan>);
    },
  }),

  defineRoute({
    operationId: "withdrawSession",
    summary: "Remove a session, and undo what it did to the items",
    method: "delete",
    path: "/v1/sessions/{id}",
    params,
    query: z.object({ revision: z.string().optional().describe("The revision that is to be withdrawn.") }),
    responses: { 200: jsonResponse(changedSession, "The session as it was.") },
    async handle(api, { params, query: { revision } }) {
      const practice = await openToChange(api);
      return changedResponse(await withUrlId("session", params.id, (id) => withdrawSession(practice, id, revision)));
    },
  }),
];
