import { Hono } from "hono/tiny";
import { SECOND } from "../base/clock.ts";
import { lazy } from "../base/lazy.ts";
import { readFields } from "../base/request-fields.ts";
import { approveRun } from "../runs/approve/approve.ts";
import { startDeadline } from "../runs/deadline.ts";
import { approveRequest, redoRequest } from "../runs/requests.ts";
import { deleteRun } from "../runs/run-store.ts";
import { redoRun } from "../runs/submit/submit.ts";
import { waitForRun } from "../runs/wait.ts";
import type { Api } from "./api.ts";
import { readBody } from "./body.ts";
import { runsAt, studentsOf, tracesAt } from "./lists.ts";
import { describeApi } from "./openapi.ts";
import { PAGE_PARTS, type PageFiles, pageResponse } from "./page.ts";
import { readQuery } from "./query.ts";
import { respond } from "./respond.ts";
import { addNotFound, addRoute } from "./route.ts";
import { answerRun, answerStarted, runQuery } from "./run-answer.ts";

/** For work that is done inside a request, which the gateway cuts off at 30 seconds. */
const REQUEST_BUDGET_MS = 25 * SECOND;

/** Every route but the three that start a workflow. */
export function consoleApp(api: Api, page: PageFiles): Hono {
  const { services, queue } = api;
  const app = new Hono();

  for (const part of PAGE_PARTS) {
    app.get(part.path, () => respond(services, `GET ${part.path}`, async () => pageResponse(page, part)));
  }
  const description = lazy(describeApi);
  app.get("/openapi.json", () => respond(services, "GET /openapi.json", async () => Response.json(description())));

  addRoute(app, api, "GET /v1/runs", async ({ url }) => Response.json(await runsAt(url, services)));
  addRoute(app, api, "GET /v1/traces", async ({ url }) => Response.json(await tracesAt(url, api)));
  addRoute(app, api, "GET /v1/students", async () =>
    Response.json(await studentsOf(services, startDeadline(services, REQUEST_BUDGET_MS, api.stopping).signal)),
  );

  addRoute(app, api, "GET /v1/runs/:id", async (call) => {
    const query = readQuery(runQuery, call.url);
    return answerRun(await waitForRun(services, call.id, (query.wait ?? 0) * SECOND, api.stopping), call, query);
  });

  addRoute(app, api, "DELETE /v1/runs/:id", async ({ id }) => {
    await deleteRun(services, id);
    return new Response(null, { status: 204 });
  });

  addRoute(app, api, "POST /v1/runs/:id/approve", async (call) => {
    const query = readQuery(runQuery, call.url);
    const verdict = readFields(approveRequest, await readBody(call.request));
    return answerRun(
      await approveRun(services, call.id, verdict, startDeadline(services, REQUEST_BUDGET_MS)),
      call,
      query,
    );
  });

  addRoute(app, api, "POST /v1/runs/:id/redo", async (call) => {
    const query = readQuery(runQuery, call.url);
    const changes = readFields(redoRequest, await readBody(call.request));
    return answerStarted(api, await redoRun(services, queue, call.id, changes), call, query);
  });

  addNotFound(app, api);
  return app;
}
