import { toAppError } from "../base/errors.ts";
import { WORKFLOW_BY_NAME } from "../workflows/index.ts";
import type { RunRecord } from "./record.ts";
import type { Services } from "./services.ts";
import { RUNS_KEPT_MS } from "./state.ts";

/** All that a notification can say. It passes through another company's server and shows on a locked phone. */
const WORDING = {
  brief: "A brief is ready.",
  draft: "A draft is ready to review.",
  failed: "A run needs your attention.",
  arrival: "A transcript needs your attention.",
} as const;
type Kind = keyof typeof WORDING;

/** `pagePath` is what follows the `#` in the web page's address. */
export type Notifier = (text: (typeof WORDING)[Kind], pagePath: string) => Promise<void>;

/** For a run with no work left. A command shows its own run, and a saved or replaced one needs nothing more. */
export async function notifyOfRun(services: Services, run: RunRecord): Promise<void> {
  if (run.trigger === "cli" || run.approvedAt || run.replacedBy) return;
  const ready = WORKFLOW_BY_NAME[run.workflow].takesTranscript ? "draft" : "brief";
  await notifyOnce(services, run.id, run.status === "failed" ? "failed" : ready, `/runs/${run.id}`);
}

export const notifyOfArrival = (services: Services, id: string): Promise<void> =>
  notifyOnce(services, id, "arrival", "/");

/** Never throws. The event is recorded before it is sent, so a notification can be lost but never repeated. */
async function notifyOnce(services: Services, id: string, kind: Kind, pagePath: string): Promise<void> {
  try {
    const notify = await services.notifier?.();
    if (!notify) return;
    const createdAt = services.clock.now();
    const body = { value: { v: 2 }, createdAt, expiresAt: createdAt + RUNS_KEPT_MS };
    if (await services.records.put("notified", `${id}.${kind}`, body, undefined)) await notify(WORDING[kind], pagePath);
  } catch (error) {
    services.log({ event: "notification_lost", code: toAppError(error).code });
  }
}
