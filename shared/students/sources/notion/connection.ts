import { Client } from "@notionhq/client";
import { type Clock, SECOND } from "../../../base/clock.ts";
import { AppError, hasCode, isTransient } from "../../../base/errors.ts";
import type { NotionOperation } from "../../../trace/events.ts";
import type { StoreRequest } from "../../store.ts";
import { badToken, type Capability, type HttpOutcome, isThrottled, notionError } from "./errors.ts";
import type { RateLimiter } from "./rate-limiter.ts";

const NOTION_VERSION = "2026-03-11";
const ATTEMPT_TIMEOUT_MS = 20 * SECOND;
const MAX_ATTEMPTS = 3;
const FIRST_BACKOFF_MS = 500;
/** If Notion asks for a longer wait, the request fails at once, so that neither a Lambda nor the mentor sits waiting. */
const LONGEST_WAIT_MS = 10 * SECOND;
/** Stops one deeply nested page from using up the shared rate limit while other runs wait. */
const REQUESTS_AT_ONCE = 4;

export type ConnectionOptions = {
  token: string;
  baseUrl?: string;
  fetch?: typeof fetch;
  clock: Clock;
  rateLimiter: RateLimiter;
  signal: AbortSignal;
  /** Notion cannot refuse a writer whose lease has run out, so no write is sent after this. */
  writeUntil?: number;
  onRequest?: (request: StoreRequest) => void;
};

const CAPABILITY_NEEDED: Record<NotionOperation, Capability> = {
  retrieve_page: "read",
  retrieve_property: "read",
  retrieve_block: "read",
  retrieve_database: "read",
  retrieve_data_source: "read",
  query_data_source: "read",
  list_children: "read",
  create_page: "insert",
  append_children: "insert",
  update_block: "update",
  delete_block: "update",
  update_page: "update",
  move_page: "update",
};

type Call<Result> = (client: Client) => Promise<Result>;

/** One run's requests to Notion: rate-limited, retried where that is safe, and cancellable. Throws only `AppError`. */
export type Connection = {
  send<Result extends { object: string }>(operation: NotionOperation, call: Call<Result>): Promise<Result>;
  pause(ms: number): Promise<void>;
};

export function connect(options: ConnectionOptions): Connection {
  const { clock, rateLimiter, signal } = options;
  const auth = options.token.trim();
  if (!/^[!-~]+$/.test(auth)) throw badToken();
  const limited = limitConcurrency(REQUESTS_AT_ONCE);

  const rethrow = (error: unknown): never => {
    if (!signal.aborted) throw error;
    if (signal.reason instanceof AppError) throw signal.reason;
    throw timeoutError();
  };

  async function attempt<Result extends { object: string }>(
    operation: NotionOperation,
    call: Call<Result>,
  ): Promise<{ result: Result } | { error: unknown; answer: HttpOutcome }> {
    signal.throwIfAborted();
    await rateLimiter.wait(signal);
    signal.throwIfAborted();
    if (CAPABILITY_NEEDED[operation] !== "read" && clock.now() > (options.writeUntil ?? Number.POSITIVE_INFINITY))
      throw timeoutError();
    const answer: HttpOutcome = { status: 0 };
    const request = new AbortController();
    const cancel = (): void => request.abort();
    // The SDK takes no abort signal, and its timeout neither covers the body nor cancels the request.
    // So each attempt gets its own client, with a `fetch` that does both.
    const client = new Client({
      auth,
      baseUrl: options.baseUrl?.replace(/(?:\/v1)?\/*$/, "") || undefined,
      notionVersion: NOTION_VERSION,
      timeoutMs: ATTEMPT_TIMEOUT_MS,
      retry: false,
      logger: () => {},
      async fetch(url, { method, headers, body } = {}) {
        // Following a redirect could send the token and a student's notes to another address.
        const init = { method, headers, body, redirect: "manual", signal: request.signal } as const;
        const response = await (options.fetch ?? fetch)(url, init);
        const text = await response.text();
        answer.status = response.status;
        answer.retryAfterMs = retryAfterMs(response.headers.get("retry-after"), clock.now());
        return { ok: response.ok, status: response.status, headers: response.headers, text: async () => text };
      },
    });
    const startedAt = clock.now();
    signal.addEventListener("abort", cancel);
    const outcome = await call(client).then(
      (result) => (typeof result?.object === "string" ? { result } : { error: undefined, answer }),
      (error: unknown) => ({ error, answer }),
    );
    signal.removeEventListener("abort", cancel);
    if (answer.status === 0) cancel();
    const durationMs = Math.max(0, Math.round(clock.now() - startedAt));
    options.onRequest?.({ operation, httpStatus: answer.status, ok: "result" in outcome, durationMs });
    return outcome;
  }

  async function withRetries<Result extends { object: string }>(
    operation: NotionOperation,
    call: Call<Result>,
  ): Promise<Result> {
    const capability = CAPABILITY_NEEDED[operation];
    for (let tries = 1; ; tries++) {
      const outcome = await attempt(operation, call);
      if ("result" in outcome) return outcome.result;
      const error = notionError(outcome.error, outcome.answer, capability);
      const throttled = isThrottled(outcome.answer.status);
      const wait = error.retryAfterMs ?? FIRST_BACKOFF_MS * 2 ** (tries - 1);
      if (!isTransient(error.code) || wait > LONGEST_WAIT_MS) throw error;
      const pausesAllRuns = throttled || error.retryAfterMs !== undefined;
      if (pausesAllRuns) rateLimiter.holdFor(wait);
      // A failed insert that was not throttled may have been applied, so its caller must check before adding again.
      // An update sets a value, so it can be sent twice.
      if (tries >= (throttled ? 2 * MAX_ATTEMPTS : MAX_ATTEMPTS) || (capability === "insert" && !throttled))
        throw error;
      if (!pausesAllRuns) await clock.sleep(wait, signal);
    }
  }

  return {
    send: (operation, call) => limited(() => withRetries(operation, call)).catch(rethrow),
    pause: (ms) => clock.sleep(ms, signal).catch(rethrow),
  };
}

const timeoutError = (): AppError => new AppError("timeout", "Time ran out while waiting for Notion. Try again.");

export const asksForLongWait = (error: AppError): boolean => (error.retryAfterMs ?? 0) > LONGEST_WAIT_MS;

/** The header holds seconds or a date. */
function retryAfterMs(header: string | null, now: number): number | undefined {
  if (!header) return undefined;
  const ms = /^[\d.]+$/.test(header) ? Number(header) * SECOND : Date.parse(header) - now;
  return Number.isFinite(ms) ? Math.max(0, Math.ceil(ms)) : undefined;
}

/** When a task fails, those still waiting fail with the same error, so a failed run sends no more requests. */
function limitConcurrency(max: number): <Result>(task: () => Promise<Result>) => Promise<Result> {
  const waiting: { start(): void; fail(error: unknown): void }[] = [];
  let running = 0;
  return async (task) => {
    if (running < max) running++;
    else await new Promise<void>((start, fail) => waiting.push({ start, fail }));
    try {
      return await task();
    } catch (error) {
      const isAboutOnePage = hasCode(error, "notion_not_shared");
      if (!isAboutOnePage) for (const { fail } of waiting.splice(0)) fail(error);
      throw error;
    } finally {
      const next = waiting.shift();
      if (next) next.start();
      else running--;
    }
  };
}
