import { webhookPath } from "../../../shared/http/webhooks/routes.ts";
import { WEBHOOK_SOURCES } from "../../../shared/runs/webhooks/record.ts";
import { publishToNtfy } from "../../../shared/wiring/ntfy.ts";
import { WEBHOOK_SECRETS } from "../../../shared/wiring/optional-secrets.ts";
import type { Settings } from "../../../shared/wiring/settings.ts";
import { type Check, failed, ok, warning } from "./check.ts";

const HARD_TO_GUESS_LENGTH = 16;

/** The upload token, notifications and webhooks. A part that is off gets no line. */
export async function* checkConnections({ optionalSecrets }: Settings): AsyncGenerator<Check> {
  const { MENTOR_UPLOAD_TOKEN: uploadToken, MENTOR_NOTIFY_URL: address } = optionalSecrets;
  const guessable = (subject: string, what: string): Check =>
    warning(
      subject,
      "easy_to_guess",
      `${what} is short enough to guess. Use ${HARD_TO_GUESS_LENGTH} or more random characters.`,
    );

  if (uploadToken) {
    yield uploadToken.length < HARD_TO_GUESS_LENGTH
      ? guessable("upload token", "MENTOR_UPLOAD_TOKEN")
      : ok("upload token", "It can start a post-session run, and read nothing.");
  }
  if (address) {
    yield await publishToNtfy(address, "Notifications work.").then(
      () => ok("notifications", "A test notification was sent."),
      (error) => failed("notifications", error),
    );
    const topic = new URL(address).pathname.split("/").at(-1) ?? "";
    if (topic.length < HARD_TO_GUESS_LENGTH) yield guessable("notifications", "The topic's name");
  }
  for (const source of WEBHOOK_SOURCES) {
    if (!optionalSecrets[WEBHOOK_SECRETS[source]]) continue;
    yield ok(
      "webhooks",
      `POST ${webhookPath(source)} is on. Only a delivery can show that its secret is the right one.`,
    );
  }
}
