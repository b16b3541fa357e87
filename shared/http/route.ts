import type { Hono } from "hono/tiny";
import { AppError } from "../base/errors.ts";
import type { RunApi } from "./api.ts";
import { respond } from "./respond.ts";
import { authorize, type Caller } from "./token.ts";

/** A request whose token was right. `id` is the path's, on a route that has one. */
export type Call = { request: Request; url: URL; id: string; caller: Caller };

type Route = `${"GET" | "POST" | "DELETE" | "ALL"} /${string}`;

/** The only way that a route under `/v1` is added, so none can run before the token is checked. */
export function addRoute(app: Hono, api: RunApi, route: Route, answer: (call: Call) => Promise<Response>): void {
  const [method = "", path = ""] = route.split(" ");
  app.on(method, path, ({ req }) =>
    respond(api.services, route, async () => {
      const caller = await authorize(req.raw, api.token);
      return answer({ request: req.raw, url: new URL(req.url), id: req.param("id") ?? "", caller });
    }),
  );
}

/** Comes last. Under `/v1`, only a caller with the token learns which routes exist. */
export function addNotFound(app: Hono, api: RunApi): void {
  const notFound = async (): Promise<never> => {
    throw new AppError("not_found", "There is no such route. Check the method and the path against /openapi.json.");
  };
  addRoute(app, api, "ALL /v1/*", notFound);
  app.notFound(() => respond(api.services, "ALL /*", notFound));
}
