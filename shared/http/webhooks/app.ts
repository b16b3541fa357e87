import { AppError } from "../../base/errors.ts";
import type { Services } from "../../runs/services.ts";
import { storeWebhook, WEBHOOK_SOURCES, type WebhookQueue, type WebhookSource } from "../../runs/webhooks/record.ts";
import { type App, baseApp } from "../app.ts";
import { readBytes } from "../request/raw-body.ts";
import { fathom } from "./fathom.ts";
import { webhookPath } from "./routes.ts";
import type { Sender } from "./sender.ts";
import { zoom } from "./zoom.ts";

const SENDERS: Record<WebhookSource, Sender> = { zoom, fathom };

export type WebhookHost = {
  services: Pick<Services, "records" | "clock" | "log">;
  queue: WebhookQueue;
  /** Undefined while that sender's route is off. */
  secret(source: WebhookSource): Promise<string | undefined>;
};

/** The routes that a sender's signature guards, in place of the token. They store and queue, and read nothing. */
export function webhookApp(host: WebhookHost): App {
  const app = baseApp(host.services);
  for (const source of WEBHOOK_SOURCES) app.post(webhookPath(source), ({ req }) => receive(host, source, req.raw));
  return app;
}

async function receive(host: WebhookHost, source: WebhookSource, request: Request): Promise<Response> {
  const sender = SENDERS[source];
  const secret = await host.secret(source);
  if (!secret) throw new AppError("not_found", `${sender.name}'s webhook is off. Set its secret to switch it on.`);

  const { headers } = request;
  const body = headers.has(sender.signatureHeader) && Buffer.from(await readBytes(request));
  if (!body || !sender.isSigned({ headers, body, secret, now: host.services.clock.now() })) {
    throw new AppError(
      "unauthorized",
      "The signature is missing, wrong or over five minutes old. Check the webhook's secret, and this machine's clock.",
    );
  }
  const { meetings, answer = {} } = sender.read(parseJson(body), secret);
  for (const meeting of meetings) await host.queue.send(await storeWebhook(host.services, meeting));
  return Response.json(answer);
}

function parseJson(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    throw new AppError("invalid_request", "The event is not valid JSON. Check the webhook's setup.");
  }
}
