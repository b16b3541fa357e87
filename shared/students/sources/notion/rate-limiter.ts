import type { Clock } from "../../../base/clock.ts";

/** With the burst, this stays under the 180 requests a minute that Notion allows a connection. */
const INTERVAL_MS = 350;
/** Enough for a usual run to start without waiting. */
const BURST = 5;

/** Spaces the requests of every run in a process. */
export type RateLimiter = {
  wait(signal: AbortSignal): Promise<void>;
  /** Stops all requests for a while, as `Retry-After` asks. */
  holdFor(ms: number): void;
};

export function createRateLimiter(clock: Clock): RateLimiter {
  let nextSlot = 0;
  let heldUntil = 0;

  return {
    async wait(signal) {
      let knownHold: number;
      do {
        knownHold = heldUntil;
        const now = clock.now();
        const slot = Math.max(nextSlot, knownHold, now - (BURST - 1) * INTERVAL_MS);
        nextSlot = slot + INTERVAL_MS;
        if (slot > now) await clock.sleep(slot - now, signal);
      } while (heldUntil > knownHold && heldUntil > clock.now());
    },
    holdFor(ms) {
      heldUntil = Math.max(heldUntil, clock.now() + ms);
    },
  };
}
