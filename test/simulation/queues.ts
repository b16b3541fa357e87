import type { SQSBatchResponse, SQSEvent } from "aws-lambda";
import { MINUTE } from "../../shared/base/clock.ts";
import { AppError } from "../../shared/base/errors.ts";
import type { Sqs } from "../../shared/wiring/aws/sqs.ts";
import { hasMarker } from "./students.ts";
import type { World } from "./world.ts";

export type Consumer = {
  handle(event: SQSEvent): Promise<SQSBatchResponse>;
  hiddenMs: number;
  mostDeliveries: number;
  /** About how many steps an invocation takes, so that a kill can fall after any of them. */
  mostSteps: number;
};

type Message = { body: string; sentAt: number; deliveries: number; cancelReturn?: () => void };

const WORKERS_PER_QUEUE = 2;

/** SQS and Lambda's polling of it: at least once, in no order, hidden while it is worked on, and dead after too many tries. */
export function createQueues(world: World, consumers: Record<string, Consumer>): Sqs {
  const { clock, random } = world;
  const lines = new Map(Object.keys(consumers).map((url) => [url, { waiting: [] as Message[], busy: 0 }]));
  const received = new Map<string, Message>();
  let receipts = 0;

  function showAfter(ms: number, url: string, message: Message) {
    message.cancelReturn?.();
    message.cancelReturn = world.after(ms, undefined, () => {
      lines.get(url).waiting.push(message);
      void poll(url);
    });
  }

  async function poll(url: string) {
    const line = lines.get(url);
    if (line.busy === WORKERS_PER_QUEUE) return;
    line.busy++;
    while (line.waiting.length > 0) await deliver(url, line.waiting.shift());
    line.busy--;
  }

  async function deliver(url: string, message: Message) {
    const { handle, hiddenMs, mostDeliveries, mostSteps } = consumers[url];
    if (++message.deliveries > mostDeliveries) return world.count("message dead-lettered");
    const receiptHandle = String(++receipts);
    const attributes = { ApproximateReceiveCount: String(message.deliveries), SentTimestamp: String(message.sentAt) };
    const event = { Records: [{ messageId: receiptHandle, receiptHandle, body: message.body, attributes }] };
    received.set(receiptHandle, message);
    showAfter(hiddenMs, url, message);
    const answer = await world.spawn(() => handle(event), { runId: JSON.parse(message.body).runId, mostSteps });
    received.delete(receiptHandle);
    if (answer?.batchItemFailures.length === 0) message.cancelReturn();
  }

  function accept(url: string, content: object) {
    const body = JSON.stringify(content);
    world.check(!hasMarker(body), "privacy", `A queue message holds a marker: ${body}`);
    const enqueue = (ms: number) => showAfter(ms, url, { body, sentAt: clock.now(), deliveries: 0 });
    const late = world.strikes("message delivered late");
    const twice = world.strikes("message delivered twice");
    for (const fault of [late, twice]) if (fault) world.count(fault);
    enqueue(late ? random.between(MINUTE, 60 * MINUTE) : 0);
    if (twice) enqueue(random.pick([0, random.between(0, MINUTE), random.between(0, 600 * MINUTE)]));
  }

  const queueStep = (name: string, effect: () => void) =>
    world.step(name, async (process) => {
      const fault = world.strikes("queue throttled", "queue took a message but failed");
      if (fault !== "queue throttled") effect();
      if (!fault) return;
      world.suffer(process, fault, "queue_unavailable");
      throw new AppError("queue_unavailable", "The queue did not answer.");
    });

  return {
    send: (url, content) => queueStep(url === "traces" ? "send events" : "send a run", () => accept(url, content)),
    delayRedelivery: (url, receiptHandle, delayMs) =>
      queueStep("put off a message", () => {
        if (received.has(receiptHandle)) showAfter(delayMs, url, received.get(receiptHandle));
      }),
  };
}
