import { SecretsManagerClient } from "@aws-sdk/client-secrets-manager";
import type { APIGatewayProxyEventV2 } from "aws-lambda";
import { systemClock as clock } from "../../shared/base/clock.ts";
import { lazy } from "../../shared/base/lazy.ts";
import { webhookApp } from "../../shared/http/webhooks/app.ts";
import { awsClientConfig } from "../../shared/wiring/aws/client-config.ts";
import { stackVariable } from "../../shared/wiring/aws/deployment.ts";
import { checkedSecrets, optionalSecrets } from "../../shared/wiring/aws/secrets.ts";
import { connectSqs, sqsWebhookQueue } from "../../shared/wiring/aws/sqs.ts";
import { recordsTable } from "../../shared/wiring/aws/tables.ts";
import { WEBHOOK_SECRETS } from "../../shared/wiring/optional-secrets.ts";
import { withErrorBoundary } from "../common/error-boundary.ts";
import { answerGateway } from "../common/gateway.ts";
import { log } from "../common/log.ts";

const app = lazy(async () => {
  const secret = checkedSecrets(optionalSecrets(new SecretsManagerClient(awsClientConfig()), clock));
  return webhookApp({
    services: { records: recordsTable(stackVariable("MENTOR_RUNS_TABLE"), clock), clock, log },
    queue: sqsWebhookQueue(connectSqs()),
    secret: (source) => secret(WEBHOOK_SECRETS[source]),
  });
});

export const handler = withErrorBoundary((event: APIGatewayProxyEventV2) => answerGateway(event, app));
