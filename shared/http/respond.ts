import { SECOND } from "../base/clock.ts";
import { type AppError, httpStatusOf, toAppError } from "../base/errors.ts";
import type { Services } from "../runs/services.ts";

const EVERY_ANSWER = {
  "cache-control": "no-store",
  "content-security-policy":
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
};

/**
 * Every answer leaves through here: it gets the protective headers and one log line, and whatever is thrown
 * becomes `{error}`. Nothing reaches Hono's own error handler, which prints the exception.
 */
export async function respond(
  { clock, log }: Pick<Services, "clock" | "log">,
  route: string,
  answer: () => Promise<Response>,
): Promise<Response> {
  const startedAt = clock.now();
  let error: AppError | undefined;
  const response = await answer().catch((caught: unknown) => {
    error = toAppError(caught);
    return errorResponse(error);
  });
  for (const [name, value] of Object.entries(EVERY_ANSWER)) response.headers.set(name, value);
  const { status } = response;
  log({
    event: status < 500 ? "request" : "handler_failed",
    route,
    status,
    code: error?.code,
    durationMs: clock.now() - startedAt,
  });
  return response;
}

function errorResponse(error: AppError): Response {
  const headers = {
    ...(error.code === "unauthorized" && { "www-authenticate": "Bearer" }),
    ...(error.retryAfterMs !== undefined && { "retry-after": String(Math.ceil(error.retryAfterMs / SECOND)) }),
  };
  return Response.json({ error }, { status: httpStatusOf(error.code), headers });
}
