import { MINUTE, SECOND } from "../../shared/base/clock.ts";

/**
 * The shortest delay after a message's `receiveCount`th delivery. SQS dead-letters a message after a fixed number of
 * deliveries, so without this minimum a message could use them all up before its run's retry window ends.
 */
export const minDelayMs = (receiveCount: number): number => Math.min(5 * SECOND * 2 ** (receiveCount - 1), 10 * MINUTE);

/** How many deliveries a message must be allowed, so that the last one comes after `ms`. */
export function deliveriesToOutlast(ms: number): number {
  let deliveries = 1;
  for (let waited = 0; waited <= ms; deliveries++) waited += minDelayMs(deliveries);
  return deliveries;
}
