import { setMaxListeners } from "node:events";
import { DeskError } from "../../shared/base/errors.ts";
import type { PageFiles } from "../../shared/http/page.ts";
import type { LaptopDesk } from "../../shared/wiring/local-services.ts";
import { type Listener, listen } from "./listener.ts";
import { localQueue } from "./queue.ts";
import { resumeRuns } from "./resume.ts";
import { localRoutes } from "./routes.ts";
import { keepSchedule } from "./schedule.ts";

type ServerOptions = {
  desk: LaptopDesk;
  token: string;
  /** 0 picks a free one. */
  port: number;
  /** `HH:MM` in the desk's time zone. */
  briefTime: string;
  page: PageFiles;
};

/** The routes, the workers and the schedule in one process. Closing leaves unfinished runs for the next server. */
export async function startServer({ desk, token, port, briefTime, page }: ServerOptions): Promise<Listener> {
  const stop = new AbortController();
  const stopping = stop.signal;
  // Every run that is waiting for its next attempt listens.
  setMaxListeners(0, stopping);
  const queue = localQueue(desk, stopping);
  const api = { desk, queue, traces: desk.traces, token: async () => token, stopping };

  // The port comes first, so that a server that cannot start has claimed no run.
  const listener = await listen(desk, port, localRoutes(api, page));
  const schedule = keepSchedule({ desk, queue, briefTime, stopping });

  async function close(): Promise<void> {
    // A passing fault, so that a run that is cut off is queued again rather than failed.
    stop.abort(new DeskError("timeout", "The server was stopped. Start it again to finish this run."));
    await Promise.all([listener.close(), schedule]);
    await queue.drained();
  }

  await resumeRuns(desk, queue).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return { url: listener.url, close };
}
