import { existsSync } from "node:fs";
import { SecretsManagerClient } from "@aws-sdk/client-secrets-manager";
import { systemClock } from "../../base/clock.ts";
import type { Log } from "../../base/log.ts";
import { shippedPath } from "../../base/package-root.ts";
import type { RunQueue, Services } from "../../runs/services.ts";
import { openFeed, readCalendarSetting } from "../calendar.ts";
import { ntfyNotifier } from "../ntfy.ts";
import { buildServices } from "../services.ts";
import { readSettings } from "../settings.ts";
import { awsClientConfig } from "./client-config.ts";
import { OWN_PROMPTS_FOLDER, PAGE_URL_VARIABLE, stackVariable, TRACE_QUEUE_VARIABLE } from "./deployment.ts";
import { cachedSecrets, checkedSecrets, optionalSecrets } from "./secrets.ts";
import { connectSqs, type Sqs, sqsRunQueue, sqsTraceSink } from "./sqs.ts";
import { stackStudentsTable } from "./students-table.ts";
import { recordsTable } from "./tables.ts";

export type LambdaHost = {
  services: Services;
  queue: RunQueue;
  token: () => Promise<string>;
  uploadToken: () => Promise<string | undefined>;
  sqs: Sqs;
};

/** Runs and students go to DynamoDB, traces to the trace Lambda's queue, and keys come from Secrets Manager. */
export function lambdaHost(log: Log): LambdaHost {
  const ownPrompts = shippedPath(OWN_PROMPTS_FOLDER);
  const settings = {
    ...readSettings({ env: process.env }),
    ...(existsSync(ownPrompts) && { promptsFolder: ownPrompts }),
  };
  const clock = systemClock;
  const sqs = connectSqs();
  const secretsManager = new SecretsManagerClient(awsClientConfig());
  const secret = cachedSecrets(secretsManager, clock);
  const optionalSecret = optionalSecrets(secretsManager, clock);
  const checkedSecret = checkedSecrets(optionalSecret);
  const records = recordsTable(stackVariable("MENTOR_RUNS_TABLE"), clock);
  const services = buildServices(settings, {
    records,
    studentRecords: settings.studentsTable ? stackStudentsTable(settings.studentsTable, records, clock) : records,
    traces: sqsTraceSink(sqs, stackVariable(TRACE_QUEUE_VARIABLE)),
    secrets: { anthropicKey: () => secret("ANTHROPIC_API_KEY"), notionToken: () => secret("NOTION_TOKEN") },
    async calendar() {
      const value = await optionalSecret("MENTOR_CALENDAR");
      return value ? openFeed(readCalendarSetting({ value, place: "The stack's MENTOR_CALENDAR" })) : undefined;
    },
    async notifier() {
      const address = await checkedSecret("MENTOR_NOTIFY_URL");
      return address ? ntfyNotifier(address, stackVariable(PAGE_URL_VARIABLE)) : undefined;
    },
    clock,
    log,
  });
  return {
    services,
    queue: sqsRunQueue(sqs),
    token: () => secret("MENTOR_TOKEN"),
    uploadToken: () => checkedSecret("MENTOR_UPLOAD_TOKEN"),
    sqs,
  };
}
