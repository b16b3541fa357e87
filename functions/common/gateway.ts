import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2 } from "aws-lambda";
import { AppError, httpStatusOf, toAppError } from "../../shared/base/errors.ts";
import { log } from "./log.ts";

/** Lambda's limit of 6 MiB, less room for the headers. Past it, API Gateway would give a bare 500. */
const MAX_ANSWER_BYTES = 6 * 1024 * 1024 - 16 * 1024;

type App = { fetch(request: Request): Response | Promise<Response> };

/** Passes an API Gateway event to an app. Hono's own Lambda adapter prints exceptions, which can quote a request. */
export async function answerGateway(
  event: APIGatewayProxyEventV2,
  app: () => Promise<App>,
): Promise<APIGatewayProxyStructuredResultV2> {
  try {
    const response = await (await app()).fetch(toRequest(event));
    // Every response is text: JSON, Markdown or the web page.
    const body = await response.text();
    if (Buffer.byteLength(JSON.stringify(body)) > MAX_ANSWER_BYTES) {
      throw new AppError(
        "too_large",
        "The answer is over the 6 MB that a Lambda can send. Ask for one student at a time, or use the mentor command.",
      );
    }
    return { statusCode: response.status, headers: Object.fromEntries(response.headers), body, isBase64Encoded: false };
  } catch (caught) {
    // The app handles its own errors. This is for an app that could not be built, an unreadable event or a long answer.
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
    // API Gateway decodes headers as UTF-8, but `Headers` accepts only one byte per character, so encode them again.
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
