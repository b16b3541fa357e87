import { setImmediate as quiet } from "node:timers/promises";
import type { Clock } from "../../shared/base/clock.ts";

/** What a timer belongs to. A dead owner's timers never fire, and a frozen one's stand still, as on a closed laptop. */
export type Owner = { dead?: boolean; frozenMs?: number };

type Task = { at: number; owner?: Owner; frozenMs: number; run(): unknown };

/**
 * Fake time. One task runs at a time, until all that it set off is waiting for time again, so the order of
 * everything follows from the seed. Real input and output is safe only inside `outside`.
 */
export function createScheduler<Process extends Owner>(start: number) {
  const real = { setTimeout, clearTimeout, now: Date.now };
  /** Latest first. */
  const tasks: Task[] = [];
  let now = start;
  let current: Process | undefined;

  function insert(task: Task) {
    tasks.splice(tasks.findLastIndex(({ at }) => at > task.at) + 1, 0, task);
  }

  /** Returns a way to cancel. */
  function after(ms: number, owner: Process | undefined, run: () => unknown) {
    const task = { at: now + Math.max(0, ms), owner, frozenMs: owner?.frozenMs ?? 0, run };
    insert(task);
    return () => {
      const place = tasks.lastIndexOf(task);
      if (place >= 0) tasks.splice(place, 1);
    };
  }

  const clock: Clock = {
    now: () => now,
    sleep: (ms, signal) =>
      new Promise((resolve, reject) => {
        signal?.throwIfAborted();
        const abort = () => {
          cancel();
          reject(signal.reason);
        };
        const cancel = after(ms, current, () => {
          signal?.removeEventListener("abort", abort);
          resolve();
        });
        signal?.addEventListener("abort", abort, { once: true });
      }),
  };

  // Deadlines and both SDKs take their timeouts from the global timers.
  const fake = {
    setTimeout(run: () => void, ms = 0) {
      const timer = { cancel: after(ms, current, () => void run()), unref: () => timer };
      return timer;
    },
    clearTimeout: (timer) => (timer?.cancel ? timer.cancel() : real.clearTimeout(timer)),
    now: clock.now,
  };

  function use(timers) {
    globalThis.setTimeout = timers.setTimeout;
    globalThis.clearTimeout = timers.clearTimeout;
    Date.now = timers.now;
  }

  return {
    clock,
    after,
    current: () => current,

    /** For a task to return: fake time waits for `work`, which has the real timers. */
    async outside<Result>(work: () => Promise<Result>) {
      use(real);
      try {
        return await work();
      } finally {
        use(fake);
      }
    },

    /** False if there was still something to do at `limit`. */
    async runUntilIdle(limit: number) {
      use(fake);
      try {
        await quiet();
        for (let task = tasks.pop(); task; task = tasks.pop()) {
          if (task.owner?.dead) continue;
          if (task.at > limit) return false;
          const frozenMs = task.owner?.frozenMs ?? 0;
          if (frozenMs > task.frozenMs) {
            insert(Object.assign(task, { at: task.at + frozenMs - task.frozenMs, frozenMs }));
            continue;
          }
          now = task.at;
          current = task.owner as Process;
          await task.run();
          await quiet();
        }
        return true;
      } finally {
        use(real);
      }
    },
  };
}
