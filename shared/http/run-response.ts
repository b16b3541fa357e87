import * as z from "zod";
import { SECOND } from "../base/clock.ts";
import { toAppError } from "../base/errors.ts";
import { canHaveRecap, recapOfRun } from "../practice/recap/of-run.ts";
import type { RunRecord } from "../runs/record.ts";
import { hasWorkLeft } from "../runs/state.ts";
import { type Run, runSchema, runText, TEXT_FORMATS, viewOf } from "../runs/view.ts";
import { waitForRun } from "../runs/wait.ts";
import type { Api } from "./api.ts";
import type { ValidRequest } from "./define-route.ts";
import { openStoppable } from "./practice.ts";
import { numberParameter } from "./request/query.ts";
import { jsonOrTextResponse, locationHeader, plainText, type Responses } from "./responses.ts";
import { MAX_WAIT_SECONDS } from "./time-limits.ts";

export const runQuery = z.object({
  wait: numberParameter(z.number().min(0).max(MAX_WAIT_SECONDS))
    .optional()
    .describe("Seconds to wait for the run to end, from 0 to 20. The default is 20 when starting and 0 when reading."),
  format: z
    .enum([...TEXT_FORMATS, "json"])
    .optional()
    .describe("draft, notes, report or recap for that text alone, or json, the default."),
});
type RunRouteRequest = ValidRequest<unknown, z.output<typeof runQuery>>;

const namedRun = runSchema.meta({ id: "Run" });

export const RUN_ENDED: Responses = { 200: jsonOrTextResponse(namedRun, "The run has ended: read `status`.") };
const pendingAs = (schema: z.ZodType): Responses => ({
  202: { ...jsonOrTextResponse(schema, "The run has not ended yet."), headers: locationHeader("Where to poll.") },
});
export const RUN_PENDING = pendingAs(namedRun);
export const runPendingOr = (other: z.ZodType): Responses => pendingAs(z.union([namedRun, other]));
export const FORM_REDIRECT: Responses = {
  303: { description: "For a form that gave `token` as a field.", headers: locationHeader("The run's `viewUrl`.") },
};

type Links = { url: string; viewUrl: string };

export const linksOf = ({ id }: RunRecord, origin: string): Links => ({
  url: `${origin}/v1/runs/${id}`,
  viewUrl: `${origin}/#/runs/${id}`,
});

export const viewWithLinks = (run: RunRecord, origin: string): Run & Links => ({
  ...viewOf(run),
  ...linksOf(run, origin),
});

export async function runResponse(
  api: Api,
  run: RunRecord,
  { origin, tokenSource, query }: RunRouteRequest,
): Promise<Response> {
  const view = viewWithLinks(run, origin);
  if (tokenSource === "form") return new Response(null, { status: 303, headers: { location: view.viewUrl } });

  const { format = "json" } = query;
  const location = format === "json" ? view.url : `${view.url}?format=${format}`;
  const pending = hasWorkLeft(run);
  const status = pending ? 202 : 200;
  const headers: Record<string, string> = pending ? { location } : {};
  if (format === "json") return Response.json(view, { status, headers });
  const text =
    format === "recap" && canHaveRecap(run)
      ? (await recapOfRun((await openStoppable(api)).practice, run)).text
      : runText(view, format);
  return plainText(text, { status, headers });
}

/** Waits for a run that has just been queued. A plain form does not wait by default: the web page shows progress. */
export async function startedRunResponse(api: Api, run: RunRecord, request: RunRouteRequest): Promise<Response> {
  const seconds = request.query.wait ?? (request.tokenSource === "form" ? 0 : MAX_WAIT_SECONDS);
  const latest = await waitForRun(api.services, run.id, seconds * SECOND, api.stopping).catch((error: unknown) => {
    // The run is stored, so an error in reading it back must not look as if the request was refused.
    if (toAppError(error).code === "run_not_found") throw error;
    return run;
  });
  return runResponse(api, latest, request);
}
