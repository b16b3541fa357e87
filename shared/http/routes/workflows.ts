import type { WorkflowName } from "../../base/names.ts";
import { readSubmission, submitRun } from "../../runs/submit/submit.ts";
import { WORKFLOW_BY_NAME } from "../../workflows/index.ts";
import { defineRoute, type Route } from "../define-route.ts";
import { FORM_REDIRECT, RUN_ENDED, RUN_PENDING, runPendingOr, runQuery, startedRunResponse } from "../run-response.ts";
import { startUpload, UPLOAD_WORKFLOW, uploadReceipt } from "../upload-only.ts";

const camelCase = (name: string): string => name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());

/** The route that starts a run of this workflow. */
export const workflowRoute = (workflow: WorkflowName): Route =>
  defineRoute({
    operationId: camelCase(workflow),
    summary: WORKFLOW_BY_NAME[workflow].summary,
    method: "post",
    path: `/v1/${workflow}`,
    query: runQuery,
    body: WORKFLOW_BY_NAME[workflow].request,
    responses: {
      ...RUN_ENDED,
      ...(workflow === UPLOAD_WORKFLOW ? runPendingOr(uploadReceipt) : RUN_PENDING),
      ...FORM_REDIRECT,
    },
    async handle(api, request) {
      if (request.access === "upload") return startUpload(api, request);
      const run = await submitRun(api.services, api.queue, readSubmission(api.services, workflow, request.body));
      return startedRunResponse(api, run, request);
    },
  });
