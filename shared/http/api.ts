import type { RunQueue, Services } from "../runs/services.ts";
import type { TraceStore } from "../trace/store.ts";

/** What every route needs from its host: a Lambda, or `mentor serve`. */
export type Api = {
  services: Services;
  queue: RunQueue;
  /** Called for each request, so that a rotated token takes effect. */
  token: () => Promise<string>;
  /** Undefined while none is set. Only the route that it may use asks for it. */
  uploadToken?: () => Promise<string | undefined>;
  /** When it aborts, requests that are waiting for a run respond at once. */
  stopping?: AbortSignal;
};

/** Only the console may read traces. */
export type ConsoleApi = Api & { traces: TraceStore };
