import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { type Limits, notionRoutes } from "./notion-api.ts";
import { demand, Refusal } from "./notion-limits.ts";
import { notionWorkspace } from "./notion-workspace.ts";

export const NOTION_TOKEN = "dummy-notion-token";

const VERSIONS = ["2025-09-03", "2026-03-11"];
const ERROR_CODES: Record<number, string> = {
  400: "validation_error",
  401: "unauthorized",
  403: "restricted_resource",
  404: "object_not_found",
  409: "conflict_error",
  429: "rate_limited",
  500: "internal_server_error",
  503: "service_unavailable",
  504: "gateway_timeout",
  529: "service_overload",
};

/** `status` is 0 until an answer is given. `id` is the one in the path, without dashes. */
export type Logged = { operation: string; id: string; isWrite: boolean; body: string; at: number; status: number };

export type Fault = {
  /** A status without a Notion error code comes as HTML, as from a proxy. `drop` cuts the connection. */
  answer: number | "drop" | "hang";
  /** The request takes effect before it fails. */
  commits?: boolean;
  retryAfter?: number | string;
  /** Called once the request has taken whatever effect it takes. */
  onFire?: () => void;
};

/** `on` is an operation's name, `write` or a test. It lets `skip` fitting requests pass, then fails `times` (once). */
export type FaultRule = Fault & { on?: string | ((request: Logged) => boolean); skip?: number; times?: number };

/**
 * Notion's API as its documentation describes it, with state. Where the documentation is silent it takes the harder
 * reading: lists include what is in the trash, for one. Use `fetch` in the process, or `listen` for a loopback port.
 */
export function notionStandIn({ now = Date.now, token = NOTION_TOKEN } = {}) {
  const workspace = notionWorkspace(now);
  const limits: Limits & { perMinute: number } = { pageSize: 100, queryRows: 10_000, queryLagMs: 0, perMinute: 180 };
  const routes = notionRoutes(workspace, limits, now);
  const capabilities = { read: true, insert: true, update: true };
  const requests: Logged[] = [];
  const faults: ((request: Logged) => Fault | undefined)[] = [];
  let recent: number[] = [];

  const refusal = (status: number, code: string, message: string, headers?: Record<string, string>) =>
    Response.json({ object: "error", status, code, message, request_id: randomUUID() }, { status, headers });

  function overRateLimit() {
    recent = recent.filter((at) => at > now() - 60_000);
    if (recent.length < limits.perMinute) return void recent.push(now());
    const seconds = Math.ceil(((recent[0] ?? 0) + 60_000 - now()) / 1000);
    return refusal(429, "rate_limited", "You have been rate limited.", { "retry-after": String(seconds) });
  }

  function answer(request: Request, logged: Logged) {
    if (request.headers.get("authorization") !== `Bearer ${token}`) {
      return refusal(401, "unauthorized", "API token is invalid.");
    }
    const version = request.headers.get("notion-version");
    if (!version) return refusal(400, "missing_version", "Notion-Version header should be defined.");
    const route = routes.find(({ operation }) => operation === logged.operation);
    if (!route) return refusal(400, "invalid_request_url", "Invalid request URL.");
    if (!capabilities[route.needs]) return refusal(403, "restricted_resource", "Insufficient permissions.");
    try {
      demand(VERSIONS.includes(version), `Notion-Version ${version} is not served.`);
      demand(Buffer.byteLength(logged.body) <= 500_000, "The request body is too large.");
      const call = { id: logged.id, query: new URL(request.url).searchParams, body: JSON.parse(logged.body || "{}") };
      return overRateLimit() ?? Response.json(route.answer({ ...call, version }));
    } catch (error) {
      if (error instanceof SyntaxError) return refusal(400, "invalid_json", "Error parsing JSON body.");
      if (error instanceof Refusal) return refusal(error.status, error.code, error.message);
      throw error;
    }
  }

  async function failure(fault: Fault, logged: Logged, signal: AbortSignal) {
    fault.onFire?.();
    if (fault.answer === "hang" && !signal.aborted) await once(signal, "abort");
    signal.throwIfAborted();
    if (typeof fault.answer === "string") throw new TypeError("fetch failed");
    const headers = fault.retryAfter === undefined ? undefined : { "retry-after": String(fault.retryAfter) };
    const code = ERROR_CODES[fault.answer];
    if (!code) return new Response("<html>Not Notion</html>", { status: fault.answer, headers });
    // Notion's messages quote what was sent.
    return refusal(fault.answer, code, `Injected fault for ${logged.id} ${logged.body.slice(0, 500)}`, headers);
  }

  /** Rejects, as `fetch` does, when the connection is dropped or the request is aborted. */
  async function handle(request: Request, signal = request.signal): Promise<Response> {
    signal.throwIfAborted();
    const { pathname } = new URL(request.url);
    const route = routes.find(({ method, path }) => method === request.method && path.test(pathname));
    const operation = route?.operation ?? `${request.method} ${pathname}`;
    const logged: Logged = {
      operation,
      id: (route?.path.exec(pathname)?.[1] ?? "").replaceAll("-", ""),
      isWrite: route !== undefined && route.needs !== "read",
      body: await request.text(),
      at: now(),
      status: 0,
    };
    requests.push(logged);
    const fault = faults.reduce<Fault | undefined>((found, decide) => found ?? decide(logged), undefined);
    if (fault?.commits) answer(request, logged);
    const response = fault ? await failure(fault, logged, signal) : answer(request, logged);
    logged.status = response.status;
    return response;
  }

  async function listen() {
    const server = createServer(async (incoming, outgoing) => {
      const gone = new AbortController();
      outgoing.on("close", () => gone.abort());
      try {
        const { method, url, headers } = incoming;
        const init = { method, headers: headers as Record<string, string>, body: (await text(incoming)) || undefined };
        const response = await handle(new Request(`http://127.0.0.1${url}`, init), gone.signal);
        outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.text());
      } catch {
        outgoing.destroy();
      }
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    return {
      url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
      async close() {
        server.closeAllConnections();
        await once(server.close(), "close");
      },
    };
  }

  return {
    ...workspace,
    token,
    limits,
    /** Switch one off, as the mentor can in the connection's settings. */
    capabilities,
    requests,
    /** Each is asked about every request, until one gives a fault. Empty it to end all faults. */
    faults,
    handle,
    listen,
    fetch: ((input, init) => handle(new Request(input, init), init?.signal ?? undefined)) as typeof fetch,

    fail({ on, skip = 0, times = 1, ...fault }: FaultRule) {
      const fits = (request: Logged) =>
        typeof on === "function" ? on(request) : !on || on === request.operation || (on === "write" && request.isWrite);
      faults.push((request) => (fits(request) && skip-- <= 0 && times-- > 0 ? fault : undefined));
    },
  };
}

export type NotionStandIn = ReturnType<typeof notionStandIn>;
