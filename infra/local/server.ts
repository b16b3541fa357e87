import { setMaxListeners } from "node:events";
import { AppError } from "../../shared/base/errors.ts";
import type { PageFiles } from "../../shared/http/page.ts";
import type { LocalServices } from "../../shared/wiring/local-services.ts";
import { type Listener, listen } from "./listener.ts";
import { localQueue } from "./queue.ts";
import { resumeRuns } from "./resume.ts";
import { localRoutes } from "./routes.ts";
import { runSchedule } from "./schedule.ts";
import { keepSweeping } from "./sweep.ts";
import { type WatchedFolder, watchFolder } from "./watch/watch.ts";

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
  watch?: WatchedFolder;
};

/** The routes, the workers and the schedule in one process. Closing leaves unfinished runs for the next server. */
export async function startServer({
  services,
  token,
  port,
  briefTime,
  catchUp,
  watch,
  page,
}: ServerOptions): Promise<Listener> {
  const stop = new AbortController();
  const stopping = stop.signal;
  // Every run that is waiting for a retry listens to this signal, so Node's warning at ten listeners does not apply.
  setMaxListeners(0, stopping);
  const queue = localQueue(services, stopping);
  const api = { services, queue, traces: services.traces, token: async () => token, stopping };

  // Open the port first, so that a server that cannot start takes no lease on a run.
  const listener = await listen(services, port, localRoutes(api, page));
  const schedule = runSchedule({ services, queue, briefTime, catchUp, stopping });
  const sweeping = keepSweeping(services, queue, stopping);

  let watching: { stopped: Promise<void> } | undefined;

  async function close(): Promise<void> {
    // A transient error, so that an interrupted run is queued again rather than failed.
    stop.abort(new AppError("timeout", "The server was stopped. Start it again to finish this run."));
    await Promise.all([listener.close(), watching?.stopped, sweeping, schedule]);
    await queue.drained();
  }

  try {
    watching = watch && (await watchFolder({ services, queue, stopping }, watch));
    await resumeRuns(services, queue);
  } catch (error) {
    await close();
    throw error;
  }
  return { url: listener.url, close };
}
