import type { RouteConfig } from "@hono/zod-openapi";
import { WEBHOOK_SOURCES, type WebhookSource } from "../../runs/webhooks/record.ts";
import { ERROR_RESPONSES } from "../responses.ts";

export const WEBHOOK_PREFIX = "/hooks/";
export const webhookPath = (source: WebhookSource): string => `${WEBHOOK_PREFIX}${source}`;

/** Their entries in `/openapi.json`. The bodies are the senders' own, so they are not described. */
export const WEBHOOK_OPERATIONS: RouteConfig[] = WEBHOOK_SOURCES.map((source) => ({
  operationId: `${source}Webhook`,
  summary: "Take a meeting's transcript. The sender's signature stands in for the token.",
  method: "post",
  path: webhookPath(source),
  security: [],
  responses: { 200: { description: "The event is queued, or needs no work." }, ...ERROR_RESPONSES },
}));
