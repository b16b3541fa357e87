import { setMaxListeners } from "node:events";
import { AppError } from "../../shared/base/errors.ts";
import type { PageFiles } from "../../shared/http/page.ts";
import type { WebhookHost } from "../../shared/http/webhooks/app.ts";
import type { LocalServices } from "../../shared/wiring/local-services.ts";
import { ntfyNotifier } from "../../shared/wiring/ntfy.ts";
import { type OptionalSecrets, requireSeparateTokens, WEBHOOK_SECRETS } from "../../shared/wiring/optional-secrets.ts";
import { type Listener, listen } from "./listener.ts";
import { localQueue } from "./queue.ts";
import { resumeRuns } from "./resume.ts";
import { localRoutes } from "./routes.ts";
import { runSchedule } from "./schedule.ts";
import { keepSweeping } from "./sweep.ts";
import { type WatchedFolder, watchFolder } from "./watch/watch.ts";
import { localWebhookQueue } from "./webhook-queue.ts";

type ServerOptions = {
  services: LocalServices;
  token: string;
  /** 0 picks a free one. */
  port: number;
  /** `HH:MM` in the mentor's time zone. */
  briefTime: string;
  /** If today's `briefTime` has passed, make the briefs at once. One that exists is not made again. */
  catchUp?: boolean;
  page: PageFiles;
  optionalSecrets?: OptionalSecrets;
  watch?: WatchedFolder;
};

/** The routes, the workers and the schedule in one process. Closing leaves unfinished runs for the next server. */
export async function startServer(options: ServerOptions): Promise<Listener> {
  const { token, port, briefTime, catchUp, watch, page, optionalSecrets = {} } = options;
  const { MENTOR_UPLOAD_TOKEN: uploadToken, MENTOR_NOTIFY_URL: notifyUrl } = optionalSecrets;
  requireSeparateTokens(token, uploadToken);
  const services: LocalServices = {
    ...options.services,
    ...(notifyUrl && { notifier: async () => ntfyNotifier(notifyUrl, listener.url) }),
  };
  const stop = new AbortController();
  const stopping = stop.signal;
  // Every run that is waiting for a retry listens to this signal, so Node's warning at ten listeners does not apply.
  setMaxListeners(0, stopping);
  const queue = localQueue(services, stopping);
  const api = {
    services,
    queue,
    traces: services.traces,
    token: async () => token,
    uploadToken: async () => uploadToken,
    stopping,
  };
  const webhookQueue = localWebhookQueue(services, queue, stopping);
  const webhooks: WebhookHost = {
    services,
    queue: webhookQueue,
    secret: async (source) => optionalSecrets[WEBHOOK_SECRETS[source]],
  };

  // Open the port first, so that a server that cannot start takes no lease on a run.
  const listener: Listener = await listen(services, port, localRoutes(api, page, webhooks));
  const schedule = runSchedule({ services, queue, briefTime, catchUp, stopping });
  const sweeping = keepSweeping(services, queue, stopping);

  let watching: { stopped: Promise<void> } | undefined;

  async function close(): Promise<void> {
    // A transient error, so that an interrupted run is queued again rather than failed.
    stop.abort(new AppError("timeout", "The server was stopped. Start it again to finish this run."));
    await Promise.all([listener.close(), watching?.stopped, sweeping, schedule]);
    await webhookQueue.drained();
    await queue.drained();
  }

  try {
    watching = watch && (await watchFolder({ services, queue, stopping }, watch));
    await resumeRuns(services, queue);
    await webhookQueue.resume();
  } catch (error) {
    await close();
    throw error;
  }
  return { url: listener.url, close };
}
