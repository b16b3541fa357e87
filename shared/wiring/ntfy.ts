import { SECOND } from "../base/clock.ts";
import { AppError } from "../base/errors.ts";
import type { Notifier } from "../runs/notify.ts";

const TIMEOUT_MS = 5 * SECOND;

/** Its errors leave out the address, which is a secret. */
export async function publishToNtfy(address: string, text: string, link?: string): Promise<void> {
  const response = await fetch(address, {
    method: "POST",
    headers: { title: "mentor-desk", ...(link && { click: link }) },
    body: text,
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => undefined);
  await response?.body?.cancel().catch(() => {});
  if (response?.ok) return;
  const cause = response ? `answered ${response.status}` : "did not answer";
  throw new AppError("notification_failed", `The ntfy server ${cause}. Check MENTOR_NOTIFY_URL.`);
}

/** `origin` is where the web page is served. */
export const ntfyNotifier =
  (address: string, origin: string): Notifier =>
  (text, pagePath) =>
    publishToNtfy(address, text, `${origin}/#${pagePath}`);
