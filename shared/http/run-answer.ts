import * as z from "zod";
import { SECOND } from "../base/clock.ts";
import { toAppError } from "../base/errors.ts";
import type { RunRecord } from "../runs/record.ts";
import { hasWorkLeft } from "../runs/state.ts";
import { type Run, runText, TEXT_FORMATS, viewOf } from "../runs/view.ts";
import { waitForRun } from "../runs/wait.ts";
import type { RunApi } from "./api.ts";
import type { Call } from "./route.ts";

/** The gateway cuts a request off at 30. */
const MAX_WAIT_SECONDS = 20;

export const runQuery = z.object({
  wait: z.coerce
    .number()
    .min(0)
    .max(MAX_WAIT_SECONDS)
    .optional()
    .describe("Seconds to wait for the run to end, from 0 to 20. The default is 20 when starting and 0 when reading."),
  format: z
    .enum([...TEXT_FORMATS, "json"])
    .optional()
    .describe("draft, notes or report for that text alone, or json, the default."),
});
type RunQuery = z.output<typeof runQuery>;

export const linkedView = (run: RunRecord, { origin }: URL): Run & { url: string; viewUrl: string } => ({
  ...viewOf(run),
  url: `${origin}/v1/runs/${run.id}`,
  viewUrl: `${origin}/#/runs/${run.id}`,
});

export function answerRun(run: RunRecord, { url, caller }: Call, { format = "json" }: RunQuery): Response {
  const view = linkedView(run, url);
  if (caller === "form") return new Response(null, { status: 303, headers: { location: view.viewUrl } });

  const location = format === "json" ? view.url : `${view.url}?format=${format}`;
  const pending = hasWorkLeft(run);
  const status = pending ? 202 : 200;
  const headers: Record<string, string> = pending ? { location } : {};
  return format === "json"
    ? Response.json(view, { status, headers })
    : new Response(`${runText(view, format)}\n`, {
        status,
        headers: { ...headers, "content-type": "text/plain; charset=utf-8" },
      });
}

/** For a run that has just been accepted. A plain form does not wait by default: the page it lands on shows progress. */
export async function answerStarted(api: RunApi, run: RunRecord, call: Call, query: RunQuery): Promise<Response> {
  const seconds = query.wait ?? (call.caller === "form" ? 0 : MAX_WAIT_SECONDS);
  const latest = await waitForRun(api.services, run.id, seconds * SECOND, api.stopping).catch((error: unknown) => {
    // The run exists, so a fault in reading it back must not look like a refusal.
    if (toAppError(error).code === "run_not_found") throw error;
    return run;
  });
  return answerRun(latest, call, query);
}
