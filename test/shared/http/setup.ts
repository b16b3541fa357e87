import { readFileSync } from "node:fs";
import { onTestFinished } from "vitest";
import { localQueue } from "../../../infra/local/queue.ts";
import { localRoutes } from "../../../infra/local/routes.ts";
import { SAMPLE_TRANSCRIPT, testServices } from "../../support/services.ts";

export const TOKEN = "test-token";
export const BEARER = { authorization: `Bearer ${TOKEN}` };
export const ORIGIN = "http://localhost:8787";
export const transcript = readFileSync(SAMPLE_TRANSCRIPT, "utf8");
export const SESSION = { student: "Maya Okafor", date: "2026-12-22", transcript };

export function multipart(fields) {
  const form = new FormData();
  for (const [name, value] of Array.isArray(fields) ? fields : Object.entries(fields)) form.append(name, value);
  return form;
}

/** Requests with the right token. A plain object is sent as JSON. */
export function clientOf(origin, send = fetch) {
  const call = (method, path, body?, headers = BEARER) => {
    const isJson = body?.constructor === Object;
    return send(origin + path, {
      method,
      body: isJson ? JSON.stringify(body) : body,
      headers: { ...(isJson && { "content-type": "application/json" }), ...headers },
      redirect: "manual",
      duplex: "half",
    });
  };
  return {
    call,
    get: async (path) => (await call("GET", path)).json(),
    post: async (path, body?) => (await call("POST", path, body)).json(),
  };
}

/** All the routes, with no socket. With `workers: false`, runs stay queued. */
export function testApi({ services = testServices(), workers = true, page = {}, ...overrides } = {}) {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const queue = workers ? localQueue(services, stop.signal) : { send: async () => {} };
  const respond = localRoutes(
    { services, queue, traces: services.traces, token: async () => TOKEN, ...overrides },
    page,
  );
  const send = (url, init) =>
    respond(new Request(url, { ...init, headers: { host: "localhost:8787", ...init.headers } }));
  return { services, ...clientOf(ORIGIN, send) };
}

export async function refusalOf(pending) {
  const response = await pending;
  return [response.status, (await response.json()).error?.code];
}
