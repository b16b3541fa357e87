import type { Context, MiddlewareHandler } from "hono";
import { matchedRoutes } from "hono/route";
import { toAppError } from "../../base/errors.ts";
import type { Services } from "../../runs/services.ts";

/** Logs one line per request. Hono's own logger prints the path and the query, which could hold a student's name. */
export const requestLog =
  ({ clock, log }: Pick<Services, "clock" | "log">): MiddlewareHandler =>
  async (context, next) => {
    const startedAt = clock.now();
    await next();
    const { status } = context.res;
    log({
      event: status < 500 ? "request" : "handler_failed",
      route: routeTemplate(context),
      status,
      code: context.error && toAppError(context.error).code,
      durationMs: clock.now() - startedAt,
    });
  };

/** Such as `GET /v1/runs/:id`. When no route matches, it is the last middleware's: `ALL /v1/*` or `ALL /*`. */
function routeTemplate(context: Context): string | undefined {
  const matched = matchedRoutes(context);
  const route = matched.find(({ method }) => method !== "ALL") ?? matched.at(-1);
  return route && `${route.method} ${route.path}`;
}
