import { WORKFLOWS } from "../../shared/base/names.ts";
import type { Api } from "../../shared/http/api.ts";
import { consoleApp } from "../../shared/http/console-app.ts";
import type { PageFiles } from "../../shared/http/page.ts";
import { respond } from "../../shared/http/respond.ts";
import { workflowApp } from "../../shared/http/workflow-app.ts";
import { isWelcome, refuseForeign } from "./own-origin.ts";

/** Stands for the gateway: each workflow's route goes to its own app, and the rest to the console. */
export function localRoutes(api: Api, page: PageFiles): (request: Request) => Promise<Response> {
  const workflowApps = new Map(WORKFLOWS.map((workflow) => [`/v1/${workflow}`, workflowApp(api, workflow)]));
  const otherwise = consoleApp(api, page);
  return async (request) => {
    if (!(await isWelcome(request, api.token))) return respond(api.services, "ALL /*", refuseForeign);
    return (workflowApps.get(new URL(request.url).pathname) ?? otherwise).fetch(request);
  };
}
