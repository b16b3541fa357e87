import type { SQSBatchResponse, SQSEvent, SQSRecord } from "aws-lambda";
import * as z from "zod";
import { type AppError, httpStatusOf, isTransient, toAppError } from "../../shared/base/errors.ts";
import { RUN_ID } from "../../shared/base/id-patterns.ts";
import type { WorkflowName } from "../../shared/base/names.ts";
import { ARRIVAL_ID } from "../../shared/runs/arrivals/record.ts";
import type { Deadline } from "../../shared/runs/deadline.ts";
import { RETRY_WINDOW_MS } from "../../shared/runs/state.ts";
import { workWebhook } from "../../shared/runs/webhooks/work.ts";
import { type Delivery, DONE, workRun } from "../../shared/runs/work/work.ts";
import { runQueueVariable, stackVariable, TICK } from "../../shared/wiring/aws/deployment.ts";
import type { LambdaHost } from "../../shared/wiring/aws/lambda-host.ts";
import { log } from "./log.ts";
import { minDelayMs } from "./redelivery.ts";

/** Runs the daily schedule once. Returns false if that should be retried. */
export type RunTick = (aws: LambdaHost, deadline: Deadline) => Promise<boolean>;

export type Worker = { workflow: WorkflowName; aws: () => Promise<LambdaHost>; runTick?: RunTick };

const message = z.union([
  z.object({ runId: z.string().regex(RUN_ID) }),
  z.object({ webhookId: z.string().regex(ARRIVAL_ID) }),
  z.object({ tick: z.literal(TICK.tick) }),
]);

const AGAIN: Delivery = { kind: "later", delayMs: 0 };

/** A message that is reported as failed stays in the queue. */
export async function workQueue(event: SQSEvent, worker: Worker, deadline: Deadline): Promise<SQSBatchResponse> {
  const kept = await Promise.all(
    event.Records.map(async (record) => {
      const delivery = await deliver(record, worker, deadline);
      if (delivery.kind === "done") return [];
      await delayRedelivery(record, worker, delivery.delayMs);
      return [{ itemIdentifier: record.messageId }];
    }),
  );
  return { batchItemFailures: kept.flat() };
}

async function deliver(record: SQSRecord, worker: Worker, deadline: Deadline): Promise<Delivery> {
  const { workflow, runTick } = worker;
  const body = readMessage(record.body);
  const runId = body && "runId" in body ? body.runId : undefined;
  try {
    if (runId) return await work(runId, worker, deadline);
    if (body && "webhookId" in body) return await deliverWebhook(body.webhookId, worker, deadline);
    if (body && runTick) {
      const isLastTry = Date.now() - Number(record.attributes.SentTimestamp) > RETRY_WINDOW_MS;
      return (await runTick(await worker.aws(), deadline)) || isLastTry ? DONE : AGAIN;
    }
    // No later delivery would make it readable.
    log({ event: "handler_failed", workflow, code: "invalid_request" });
    return DONE;
  } catch (error) {
    log({ event: "handler_failed", workflow, runId, code: toAppError(error).code });
    return AGAIN;
  }
}

async function work(runId: string, { workflow, aws }: Worker, deadline: Deadline): Promise<Delivery> {
  const errors: AppError[] = [];
  const delivery = await workRun((await aws()).services, runId, deadline, { onError: (error) => errors.push(error) });
  // This line raises an alarm, so it is not written for an error that will be retried, or for a mistyped name.
  const code = errors[0]?.code;
  if (code && delivery.kind === "done" && httpStatusOf(code) >= 500)
    log({ event: "work_failed", workflow, runId, code });
  return delivery;
}

async function deliverWebhook(id: string, { aws }: Worker, { signal }: Deadline): Promise<Delivery> {
  const { services, queue } = await aws();
  try {
    await workWebhook(services, queue, id, signal);
    return DONE;
  } catch (error) {
    const { code } = toAppError(error);
    if (!isTransient(code)) throw error;
    log({ event: "webhook_delayed", code });
    return AGAIN;
  }
}

/** If this fails, the message comes back when the queue's own visibility timeout ends. */
async function delayRedelivery(record: SQSRecord, { workflow, aws }: Worker, delayMs: number): Promise<void> {
  try {
    const floor = minDelayMs(Number(record.attributes?.ApproximateReceiveCount) || 1);
    const queueUrl = stackVariable(runQueueVariable(workflow));
    await (await aws()).sqs.delayRedelivery(queueUrl, record.receiptHandle, Math.max(delayMs, floor));
  } catch (error) {
    log({ event: "handler_failed", workflow, code: toAppError(error).code });
  }
}

function readMessage(body: string): z.infer<typeof message> | undefined {
  try {
    return message.parse(JSON.parse(body));
  } catch {
    return undefined;
  }
}
