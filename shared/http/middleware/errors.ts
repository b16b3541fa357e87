import type { MiddlewareHandler } from "hono";
import { SECOND } from "../../base/clock.ts";
import { httpStatusOf, toAppError } from "../../base/errors.ts";

/** Replaces Hono's default error handler, which prints the exception. Its message could quote a request. */
export function errorResponse(thrown: unknown): Response {
  const error = toAppError(thrown);
  const headers = {
    ...(error.code === "unauthorized" && { "www-authenticate": "Bearer" }),
    ...(error.retryAfterMs !== undefined && { "retry-after": String(Math.ceil(error.retryAfterMs / SECOND)) }),
  };
  return Response.json({ error }, { status: httpStatusOf(error.code), headers });
}

/** Hono passes only an `Error` to its error handler. Any other thrown value would escape from the app. */
export const wrapThrownValues: MiddlewareHandler = (_context, next) =>
  next().catch((thrown: unknown) => {
    throw toAppError(thrown);
  });
