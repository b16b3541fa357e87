import { MINUTE, SECOND } from "../../shared/base/clock.ts";
import { toAppError } from "../../shared/base/errors.ts";
import type { RunQueue, Services } from "../../shared/runs/services.ts";
import { pendingWebhooks, type WebhookQueue } from "../../shared/runs/webhooks/record.ts";
import { workWebhook } from "../../shared/runs/webhooks/work.ts";
import { withDeadline } from "./deadline.ts";

const FIRST_RETRY_MS = SECOND;
const LONGEST_RETRY_MS = 10 * MINUTE;

type LocalWebhookQueue = WebhookQueue & {
  /** Queues those that an earlier server answered but did not finish. */
  resume(): Promise<void>;
  drained(): Promise<void>;
};

/** Tries each stored webhook until it is done, its record expires or the server stops. */
export function localWebhookQueue(services: Services, runs: RunQueue, stopping: AbortSignal): LocalWebhookQueue {
  const working = new Map<string, Promise<unknown>>();

  async function workUntilDone(id: string): Promise<void> {
    for (let retries = 0; !stopping.aborted; retries++) {
      try {
        return await withDeadline(services, stopping, ({ signal }) => workWebhook(services, runs, id, signal));
      } catch (error) {
        services.log({ event: "webhook_delayed", code: toAppError(error).code });
        await services.clock.sleep(Math.min(FIRST_RETRY_MS * 2 ** retries, LONGEST_RETRY_MS), stopping).catch(() => {});
      }
    }
  }

  async function send(id: string): Promise<void> {
    if (working.has(id)) return;
    const work = workUntilDone(id).finally(() => working.delete(id));
    working.set(id, work);
  }

  return {
    send,
    async resume() {
      for await (const { id } of pendingWebhooks(services)) await send(id);
    },
    drained: async () => void (await Promise.all(working.values())),
  };
}
