import { AppError, toAppError } from "../../shared/base/errors.ts";
import { WORKFLOWS } from "../../shared/base/names.ts";
import type { ConsoleApi } from "../../shared/http/api.ts";
import { refuseRequest } from "../../shared/http/app.ts";
import { consoleApp } from "../../shared/http/console-app.ts";
import type { PageFiles } from "../../shared/http/page.ts";
import { workflowApp } from "../../shared/http/workflow-app.ts";
import { isAllowedOrigin } from "./origin-check.ts";

const FORBIDDEN =
  "This server answers only at 127.0.0.1 or localhost, and only to its own page. A form elsewhere needs a valid `token` field.";

/** Does API Gateway's job: each workflow's route goes to its own app, and everything else to the console. */
export function localRoutes(api: ConsoleApi, page: PageFiles): (request: Request) => Promise<Response> {
  const workflowApps = new Map(WORKFLOWS.map((workflow) => [`/v1/${workflow}`, workflowApp(api, workflow)]));
  const defaultApp = consoleApp(api, page);
  return async (request) => {
    const refusal = await isAllowedOrigin(request, api.token).then(
      (isAllowed) => (isAllowed ? undefined : new AppError("forbidden", FORBIDDEN)),
      toAppError,
    );
    if (refusal) return refuseRequest(api.services, refusal);
    return (workflowApps.get(new URL(request.url).pathname) ?? defaultApp).fetch(request);
  };
}
