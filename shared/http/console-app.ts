import { lazy } from "../base/lazy.ts";
import { WORKFLOWS } from "../base/names.ts";
import type { ConsoleApi } from "./api.ts";
import { type App, createApp } from "./app.ts";
import type { Route } from "./define-route.ts";
import { PAGE_FILES, type PageFiles, pageResponse } from "./page.ts";
import { arrivalRoutes } from "./routes/arrivals.ts";
import { hoursRoutes } from "./routes/hours.ts";
import { importExportRoutes } from "./routes/import-export.ts";
import { itemRoutes } from "./routes/items.ts";
import { runEditRoutes } from "./routes/run-edits.ts";
import { runRoutes } from "./routes/runs.ts";
import { sessionRoutes } from "./routes/sessions.ts";
import { studentRoutes } from "./routes/students.ts";
import { traceRoutes } from "./routes/traces.ts";
import { weekRoutes } from "./routes/week.ts";
import { workflowRoute } from "./routes/workflows.ts";
import { WEBHOOK_OPERATIONS } from "./webhooks/routes.ts";

const CONSOLE_ROUTES: Route<ConsoleApi>[] = [
  ...runRoutes,
  ...runEditRoutes,
  ...importExportRoutes,
  ...studentRoutes,
  ...sessionRoutes,
  ...itemRoutes,
  ...arrivalRoutes,
  ...weekRoutes,
  ...hoursRoutes,
  ...traceRoutes,
];

/** The web page, `/openapi.json`, and every route except those that start a workflow. */
export function consoleApp(api: ConsoleApi, page: PageFiles): App {
  const app = createApp(api);
  for (const route of CONSOLE_ROUTES) route.addTo(app, api);
  for (const file of PAGE_FILES) app.get(file.path, () => pageResponse(page, file));

  const document = lazy(() => openApiDocument(app));
  // Hono's `doc31` would rebuild the document for each request, and would send an exception to the client.
  app.get("/openapi.json", () => Response.json(document()));
  return app;
}

/** Describes the whole API, including the routes that other Lambdas serve. */
function openApiDocument(app: App): object {
  for (const { openApi } of [...WORKFLOWS.map(workflowRoute), ...CONSOLE_ROUTES]) {
    app.openAPIRegistry.registerPath(openApi);
  }
  for (const operation of WEBHOOK_OPERATIONS) app.openAPIRegistry.registerPath(operation);
  app.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
  return app.getOpenAPI31Document({
    openapi: "3.1.0",
    info: { title: "mentor-desk", version: "1", description: "Session briefs, notes and reports for mentors." },
    servers: [{ url: "/" }],
    security: [{ token: [] }],
  });
}
