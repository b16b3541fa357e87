import type { Candidate } from "../../../../shared/base/errors.ts";
import type { WorkflowName } from "../../../../shared/base/names.ts";
import type { ApproveRequest, RedoRequest } from "../../../../shared/runs/requests.ts";
import type { Run } from "../../../../shared/runs/view.ts";
import type { ListPage } from "../../../../shared/storage/records.ts";
import type { TraceEvent } from "../../../../shared/trace/events.ts";
import type { TraceStats } from "../../../../shared/trace/stats-schema.ts";
import { MAX_UPLOAD_MB } from "../../../../shared/transcript/upload-limit.ts";
import { currentAuth, refuseToken } from "./auth.ts";

export type { Candidate as Student, RedoRequest, Run, TraceEvent, WorkflowName };
export type Claim = NonNullable<Run["claims"]>[number];
export type ListedRun = Run & { concernCount?: number };
export type Roster = { items: Candidate[]; today: string; fromNotion: boolean; paths: string[]; forms: string[] };

export class ApiError extends Error {
  readonly code: string;
  /** 0 if there was no response. */
  readonly status: number;

  constructor(status: number, { code, message }: { code: string; message: string }) {
    super(message);
    this.code = code;
    this.status = status;
  }

  get isTransient(): boolean {
    return this.status === 0 || this.status === 429 || this.status >= 503;
  }
}

/** API Gateway gives up after 30 seconds. An upload also needs time to travel, at 20 KB a second on a poor signal. */
function timeLimitMs(body: FormData | string | undefined): number {
  const parts = body instanceof FormData ? [...body.values()] : [body ?? ""];
  return 35_000 + parts.reduce((bytes, part) => bytes + (typeof part === "string" ? part.length : part.size), 0) / 20;
}

function noAnswer(method: string, timedOut: boolean): ApiError {
  if (!timedOut) {
    const message = "The server cannot be reached. Check your connection, then try again.";
    return new ApiError(0, { code: "unreachable", message });
  }
  const doubt = method === "GET" ? "" : ", so what you sent may not have arrived";
  const message = `The server did not answer in time${doubt}. Check your connection, then try again.`;
  return new ApiError(0, { code: "timeout", message });
}

type Query = Record<string, string | undefined>;
type Call = { method?: string; query?: Query; body?: FormData | object; signal?: AbortSignal };

export async function call<Body>(path: string, { method = "GET", query = {}, body, signal }: Call = {}): Promise<Body> {
  const { token } = currentAuth();
  const search = new URLSearchParams(Object.entries(query).flatMap(([name, value]) => (value ? [[name, value]] : [])));
  const isJson = body !== undefined && !(body instanceof FormData);
  const sent = isJson ? JSON.stringify(body) : (body as FormData | undefined);
  // Not `AbortSignal.any`, which Safari lacks before 17.4.
  const request = new AbortController();
  const abort = (): void => request.abort();
  const timer = setTimeout(abort, timeLimitMs(sent));
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort);
  let response: Response;
  let text: string;
  try {
    response = await fetch(`/v1/${path}${search.size > 0 ? `?${search}` : ""}`, {
      method,
      headers: { authorization: `Bearer ${token}`, ...(isJson && { "content-type": "application/json" }) },
      body: sent,
      cache: "no-store",
      // Under the page's `no-referrer` policy, some browsers send `Origin: null`, which `mentor serve` refuses.
      referrerPolicy: "same-origin",
      signal: request.signal,
    });
    text = await response.text();
  } catch {
    throw noAnswer(method, request.signal.aborted);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
  if (response.status === 401) refuseToken(token);
  if (response.ok && query.format === "csv") return text as Body;
  return readBody(response, text);
}

/** The response may not be the API's: a gateway or a Wi-Fi sign-in page sends its own format. */
function readBody<Body>({ ok, status }: Response, text: string): Body {
  const fallbackError = {
    code: status === 413 ? "too_large" : "unexpected_answer",
    message:
      status === 413
        ? `The upload is over ${MAX_UPLOAD_MB} MB. Send the transcript, not the recording.`
        : `The server sent a response that this page cannot read (status ${status}). Try again.`,
  };
  let parsed: Body & { error?: typeof fallbackError };
  try {
    parsed = JSON.parse(text || "{}");
  } catch {
    throw new ApiError(status, fallbackError);
  }
  if (!ok) throw new ApiError(status, parsed?.error?.message ? parsed.error : fallbackError);
  return parsed;
}

const NO_WAIT = { wait: "0" };
export const runPath = (id: string): string => `runs/${encodeURIComponent(id)}`;

export const isUnfinished = ({ status }: Run): boolean => status === "queued" || status === "running";

export const getRoster = (signal: AbortSignal): Promise<Roster> => call("students", { signal });

export const getRun = (id: string, wait: number, signal: AbortSignal): Promise<Run> =>
  call(runPath(id), { query: { wait: String(wait) }, signal });

/** Reads the whole list, because any run of the last 30 days may still be waiting for approval. */
export async function getAllRuns(signal: AbortSignal): Promise<ListedRun[]> {
  const runs: ListedRun[] = [];
  let after: string | undefined;
  do {
    const page = await call<ListPage<ListedRun>>("runs", { query: { limit: "200", after }, signal });
    runs.push(...page.items);
    after = page.next;
  } while (after);
  return runs;
}

export function startRun(
  workflow: WorkflowName,
  fields: Record<string, string | File | undefined>,
  signal?: AbortSignal,
): Promise<Run> {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value) body.set(name, value);
  return call(workflow, { method: "POST", query: NO_WAIT, body, signal });
}

export const redoRun = (id: string, body: RedoRequest): Promise<Run> =>
  call(`${runPath(id)}/redo`, { method: "POST", query: NO_WAIT, body });

export const retryRun = (id: string): Promise<Run> => call(`${runPath(id)}/retry`, { method: "POST", query: NO_WAIT });

export const approveRun = (id: string, body: ApproveRequest): Promise<Run> =>
  call(`${runPath(id)}/approve`, { method: "POST", body });

export const deleteRun = (id: string): Promise<unknown> => call(runPath(id), { method: "DELETE" });

export type TraceList = ListPage<TraceEvent> & { now: string };

export const getTraces = (
  query: { run?: string; student?: string; fingerprint?: string; after?: string },
  signal?: AbortSignal,
): Promise<TraceList> => call("traces", { query, signal });

export const getTraceStats = (query: { student?: string; since: string }, signal: AbortSignal): Promise<TraceStats> =>
  call("traces/stats", { query, signal });
