import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2 } from "aws-lambda";
import { AppError, httpStatusOf, toAppError } from "../../shared/base/errors.ts";
import { log } from "./log.ts";

type App = { fetch(request: Request): Response | Promise<Response> };

/** Hono's own adapter is deprecated, and prints exceptions that can quote a request. */
export async function answerGateway(
  event: APIGatewayProxyEventV2,
  app: () => Promise<App>,
): Promise<APIGatewayProxyStructuredResultV2> {
  try {
    const response = await (await app()).fetch(toRequest(event));
    // Every answer is text: JSON, Markdown or the web page.
    const body = await response.text();
    return { statusCode: response.status, headers: Object.fromEntries(response.headers), body, isBase64Encoded: false };
  } catch (caught) {
    const error = toAppError(caught);
    const statusCode = httpStatusOf(error.code);
    log({ event: statusCode < 500 ? "request" : "handler_failed", code: error.code, status: statusCode });
    const headers = { "content-type": "application/json", "cache-control": "no-store" };
    return { statusCode, headers, body: JSON.stringify({ error }), isBase64Encoded: false };
  }
}

function toRequest(event: APIGatewayProxyEventV2): Request {
  try {
    const { domainName, http } = event.requestContext;
    const url = `https://${domainName}${event.rawPath}${event.rawQueryString ? `?${event.rawQueryString}` : ""}`;
    // The gateway decodes a header as UTF-8; `Headers` takes its bytes, as an HTTP server gives them.
    const pairs = Object.entries(event.headers ?? {});
    const headers = new Headers(pairs.map(([name, value = ""]) => [name, Buffer.from(value).toString("latin1")]));
    if (!event.body || http.method === "GET" || http.method === "HEAD") {
      return new Request(url, { method: http.method, headers });
    }
    const body = Buffer.from(event.body, event.isBase64Encoded ? "base64" : "utf8");
    headers.set("content-length", String(body.length));
    return new Request(url, { method: http.method, headers, body });
  } catch {
    throw new AppError("invalid_request", "The request's method, address or headers cannot be read. Check them.");
  }
}
