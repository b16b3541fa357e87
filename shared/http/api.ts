import type { RunQueue, Services } from "../runs/services.ts";
import type { TraceStore } from "../trace/store.ts";

/** What the routes need from their host: a Lambda, or `mentor serve`. */
export type Api = {
  services: Services;
  queue: RunQueue;
  traces: TraceStore;
  /** Asked for each request, so that a rotated token takes effect. */
  token: () => Promise<string>;
  /** When it aborts, requests that are waiting for a run answer at once. */
  stopping?: AbortSignal;
};

/** All but the reading of traces, which only the console may do. */
export type RunApi = Omit<Api, "traces">;
