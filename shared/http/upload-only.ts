import * as z from "zod";
import { AppError } from "../base/errors.ts";
import type { WorkflowName } from "../base/names.ts";
import type { RunRequest } from "../drafting/request.ts";
import { readSubmission, submitRun } from "../runs/submit/submit.ts";
import type { Api } from "./api.ts";
import type { ValidRequest } from "./define-route.ts";
import { linksOf } from "./run-response.ts";

/** The one workflow that the upload token may start. */
export const UPLOAD_WORKFLOW: WorkflowName = "post-session";

/** A field that is added to the request stays closed to the upload token until it is listed here. */
const OPEN_FIELDS = ["student", "date", "transcript", "fileName", "attendance", "minutes", "instructions", "rerun"];

export const uploadReceipt = z
  .object({ id: z.string(), viewUrl: z.string() })
  .meta({ id: "UploadReceipt", description: "All that the upload token is told." });

/** The answer depends on the request alone. It does not wait, since even its timing would tell how the run ended. */
export async function startUpload(
  { services, queue }: Api,
  { body, query, origin, tokenSource }: ValidRequest<unknown, { format?: string }, RunRequest>,
): Promise<Response> {
  const [closed] = Object.entries({ ...body, format: query.format }).filter(
    ([name, value]) => value !== undefined && !OPEN_FIELDS.includes(name),
  );
  if (closed) throw new AppError("forbidden", `The upload token may not send "${closed[0]}". Leave it out.`);

  const run = await submitRun(services, queue, {
    ...readSubmission(services, UPLOAD_WORKFLOW, body),
    uploadOnly: true,
  });
  const { viewUrl } = linksOf(run, origin);
  if (tokenSource === "form") return new Response(null, { status: 303, headers: { location: viewUrl } });
  return Response.json({ id: run.id, viewUrl } satisfies z.output<typeof uploadReceipt>, { status: 202 });
}
