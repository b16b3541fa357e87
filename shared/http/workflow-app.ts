import { Hono } from "hono/tiny";
import type { WorkflowName } from "../base/names.ts";
import { readRunRequest } from "../runs/requests.ts";
import { readSubmission, submitRun } from "../runs/submit/submit.ts";
import type { RunApi } from "./api.ts";
import { readBody } from "./body.ts";
import { readQuery } from "./query.ts";
import { addNotFound, addRoute } from "./route.ts";
import { answerStarted, runQuery } from "./run-answer.ts";

/** The one route that starts this workflow's runs. */
export function workflowApp(api: RunApi, workflow: WorkflowName): Hono {
  const app = new Hono();
  addRoute(app, api, `POST /v1/${workflow}`, async (call) => {
    const query = readQuery(runQuery, call.url);
    const request = readRunRequest(workflow, await readBody(call.request));
    const run = await submitRun(api.services, api.queue, readSubmission(api.services, workflow, request));
    return answerStarted(api, run, call, query);
  });
  addNotFound(app, api);
  return app;
}
