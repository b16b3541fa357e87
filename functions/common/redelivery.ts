import { MINUTE, SECOND } from "../../shared/base/clock.ts";

/**
 * The least time for which a message is put off after its `receiveCount`th delivery. SQS counts deliveries whatever
 * their cause, so this floor is what keeps a message from using them up before its run's time is over.
 */
export const leastDelayMs = (receiveCount: number): number =>
  Math.min(5 * SECOND * 2 ** (receiveCount - 1), 10 * MINUTE);

/** How many deliveries a message needs to be sure of one after `ms`. */
export function deliveriesToOutlast(ms: number): number {
  let deliveries = 1;
  for (let waited = 0; waited <= ms; deliveries++) waited += leastDelayMs(deliveries);
  return deliveries;
}
