import { OpenAPIHono } from "@hono/zod-openapi";
import { PatternRouter } from "hono/router/pattern-router";
import { AppError } from "../base/errors.ts";
import type { Services } from "../runs/services.ts";
import type { Api } from "./api.ts";
import { errorResponse, wrapThrownValues } from "./middleware/errors.ts";
import { requestLog } from "./middleware/request-log.ts";
import { noStore, securityHeaders } from "./middleware/security-headers.ts";
import { requireToken, type TokenEnv } from "./middleware/token.ts";

export type App = OpenAPIHono<TokenEnv>;

/** An app with no routes yet. The token covers unknown `/v1` paths too, so nothing there responds without it. */
export function createApp({ services, token }: Api, uploadToken?: Api["uploadToken"]): App {
  const app = baseApp(services);
  app.use("/v1/*", requireToken({ token, uploadToken }));
  return app;
}

/** For a request that is refused before it reaches an app. It gets the usual headers, body and log line. */
export async function refuseRequest(services: Services, error: AppError): Promise<Response> {
  return baseApp(services)
    .all("*", () => Promise.reject(error))
    .request("/");
}

/** Logging, headers and errors, with no token check. */
export function baseApp(services: Pick<Services, "clock" | "log">): App {
  // Unlike Hono's default router, this one accepts a trailing slash.
  const app = new OpenAPIHono<TokenEnv>({ router: new PatternRouter() });
  app.use(requestLog(services), securityHeaders, noStore, wrapThrownValues);
  app.onError(errorResponse);
  app.notFound(() => {
    throw new AppError("not_found", "There is no such route. Check the method and the path against /openapi.json.");
  });
  return app;
}
