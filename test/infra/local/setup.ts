import { onTestFinished } from "vitest";
import { startServer } from "../../../infra/local/server.ts";
import { offlineModel } from "../../../shared/offline/model.ts";
import { clientOf, TOKEN } from "../../shared/http/setup.ts";

export async function testServer(services, options = {}) {
  const server = await startServer({ services, token: TOKEN, port: 0, briefTime: "06:00", page: {}, ...options });
  onTestFinished(server.close);
  return { ...server, ...clientOf(server.url) };
}

/** The offline drafter, which answers only once it is released. */
export function pausedModel() {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const model = {
    id: offlineModel.id,
    calls: 0,
    release,
    async reply(request) {
      model.calls++;
      await new Promise((resolve, reject) => {
        request.signal.addEventListener("abort", () => reject(request.signal.reason));
        void released.then(resolve);
      });
      return offlineModel.reply(request);
    },
  };
  return model;
}

/**
 * A clock whose timers count only time awake while the time of day can jump, as on a laptop.
 * Use it with in-memory stores: it does not wait for disk I/O between timers.
 */
export function steppedClock(start: string) {
  let awake = 0;
  let offset = Date.parse(start);
  const sleepers = new Set<{ until: number; wake(): void }>();
  const settle = () => new Promise(setImmediate);
  return {
    now: () => awake + offset,
    sleep: (ms, signal?) =>
      new Promise<void>((resolve, reject) => {
        signal?.throwIfAborted();
        const abort = () => reject(signal.reason);
        signal?.addEventListener("abort", abort);
        const wake = () => {
          signal?.removeEventListener("abort", abort);
          resolve();
        };
        sleepers.add({ until: awake + ms, wake });
      }),
    sleepers,
    jumpTo(time: string) {
      offset = Date.parse(time) - awake;
    },
    async runFor(ms: number) {
      const end = awake + ms;
      for (;;) {
        await settle();
        const [next] = [...sleepers].sort((a, b) => a.until - b.until);
        if (!next || next.until > end) break;
        sleepers.delete(next);
        awake = next.until;
        next.wake();
      }
      awake = end;
    },
  };
}
