import type { WorkflowName } from "../base/names.ts";
import type { Api } from "./api.ts";
import { type App, createApp } from "./app.ts";
import { workflowRoute } from "./routes/workflows.ts";
import { UPLOAD_WORKFLOW } from "./upload-only.ts";

/** What a workflow's Lambda serves: the one route that starts its runs. */
export function workflowApp(api: Api, workflow: WorkflowName): App {
  const app = createApp(api, workflow === UPLOAD_WORKFLOW ? api.uploadToken : undefined);
  workflowRoute(workflow).addTo(app, api);
  return app;
}
