import { AppError, toAppError } from "../../shared/base/errors.ts";
import { WORKFLOWS } from "../../shared/base/names.ts";
import type { ConsoleApi } from "../../shared/http/api.ts";
import { refuseRequest } from "../../shared/http/app.ts";
import { consoleApp } from "../../shared/http/console-app.ts";
import type { PageFiles } from "../../shared/http/page.ts";
import { type WebhookHost, webhookApp } from "../../shared/http/webhooks/app.ts";
import { WEBHOOK_PREFIX } from "../../shared/http/webhooks/routes.ts";
import { workflowApp } from "../../shared/http/workflow-app.ts";
import { isAllowedOrigin } from "./origin-check.ts";

const FORBIDDEN =
  "This server answers only at 127.0.0.1 or localhost, and only to its own page. A form elsewhere needs a valid `token` field.";

/** Does API Gateway's job: each workflow's route and the webhooks go to their own apps, and everything else to the console. */
export function localRoutes(
  api: ConsoleApi,
  page: PageFiles,
  webhooks?: WebhookHost,
): (request: Request) => Promise<Response> {
  const workflowApps = new Map(WORKFLOWS.map((workflow) => [`/v1/${workflow}`, workflowApp(api, workflow)]));
  const defaultApp = consoleApp(api, page);
  const hooksApp = webhooks && webhookApp(webhooks);
  return async (request) => {
    const { pathname } = new URL(request.url);
    // A tunnel keeps its own `Host`. These routes need no origin check, since they need a signature and tell nothing.
    if (hooksApp && pathname.startsWith(WEBHOOK_PREFIX)) return hooksApp.fetch(request);
    const refusal = await isAllowedOrigin(request, api).then(
      (isAllowed) => (isAllowed ? undefined : new AppError("forbidden", FORBIDDEN)),
      toAppError,
    );
    if (refusal) return refuseRequest(api.services, refusal);
    return (workflowApps.get(pathname) ?? defaultApp).fetch(request);
  };
}
