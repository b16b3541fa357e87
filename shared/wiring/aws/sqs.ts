import { ChangeMessageVisibilityCommand, SendMessageCommand, SQSClient } from "@aws-sdk/client-sqs";
import { SECOND } from "../../base/clock.ts";
import { AppError } from "../../base/errors.ts";
import type { RunQueue } from "../../runs/services.ts";
import type { WebhookQueue } from "../../runs/webhooks/record.ts";
import type { TraceSink } from "../../trace/store.ts";
import { awsClientConfig } from "./client-config.ts";
import { runQueueVariable, stackVariable, WEBHOOK_WORKFLOW } from "./deployment.ts";

export type Sqs = {
  send(queueUrl: string, message: object): Promise<void>;
  /** Hides a received message, so that its next delivery comes after `delayMs`. */
  delayRedelivery(queueUrl: string, receiptHandle: string, delayMs: number): Promise<void>;
};

/** SQS refuses to hide a message for more than twelve hours from when it was received. */
const MAX_HIDDEN_SECONDS = 11 * 3600;

/** Keeps a message far below SQS's size limit, and the trace Lambda's work on one short. */
const EVENTS_PER_MESSAGE = 100;

export function connectSqs(): Sqs {
  const client = new SQSClient({ ...awsClientConfig(), useQueueUrlAsEndpoint: false });
  const fail = (): never => {
    throw new AppError("queue_unavailable", "The queue did not take the request. Send it again.");
  };
  return {
    async send(QueueUrl, message) {
      await client.send(new SendMessageCommand({ QueueUrl, MessageBody: JSON.stringify(message) })).catch(fail);
    },
    async delayRedelivery(QueueUrl, ReceiptHandle, delayMs) {
      const VisibilityTimeout = Math.min(Math.max(Math.ceil(delayMs / SECOND), 1), MAX_HIDDEN_SECONDS);
      await client.send(new ChangeMessageVisibilityCommand({ QueueUrl, ReceiptHandle, VisibilityTimeout })).catch(fail);
    },
  };
}

/** A message names a run and holds nothing else. */
export const sqsRunQueue = (sqs: Sqs): RunQueue => ({
  send: (workflow, runId) => sqs.send(stackVariable(runQueueVariable(workflow)), { v: 1, runId }),
});

/** A message names a stored webhook and holds nothing else. */
export const sqsWebhookQueue = (sqs: Sqs): WebhookQueue => ({
  send: (webhookId) => sqs.send(stackVariable(runQueueVariable(WEBHOOK_WORKFLOW)), { v: 1, webhookId }),
});

/** Sends events to the trace Lambda. Each message is an array of events. */
export function sqsTraceSink(sqs: Sqs, queueUrl: string): TraceSink {
  return {
    async write(events) {
      for (let start = 0; start < events.length; start += EVENTS_PER_MESSAGE) {
        await sqs.send(queueUrl, events.slice(start, start + EVENTS_PER_MESSAGE));
      }
    },
  };
}
