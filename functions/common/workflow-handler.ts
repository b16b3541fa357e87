import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2, SQSBatchResponse, SQSEvent } from "aws-lambda";
import { AppError } from "../../shared/base/errors.ts";
import { lazy } from "../../shared/base/lazy.ts";
import type { WorkflowName } from "../../shared/base/names.ts";
import { runQueueVariable, stackVariable, TICK } from "../../shared/wiring/aws/deployment.ts";
import { lambdaHost } from "../../shared/wiring/aws/lambda-host.ts";
import { deadlineWithin, type LambdaContext } from "./deadline.ts";
import { withErrorBoundary } from "./error-boundary.ts";
import { answerGateway } from "./gateway.ts";
import { log } from "./log.ts";
import { type RunTick, workQueue } from "./queue.ts";

type Handler = (
  event: APIGatewayProxyEventV2 | SQSEvent | typeof TICK,
  context: LambdaContext,
) => Promise<APIGatewayProxyStructuredResultV2 | SQSBatchResponse | undefined>;

/**
 * A workflow's Lambda. An API request stores and queues a run, and a queue message works one. With `runTick`, it also
 * takes the schedule's event.
 */
export function workflowHandler(workflow: WorkflowName, runTick?: RunTick): Handler {
  const aws = lazy(async () => lambdaHost(log));
  // Loaded on the first API request, since queue messages do not need the routes.
  const app = lazy(async () => (await import("../../shared/http/workflow-app.ts")).workflowApp(await aws(), workflow));

  return withErrorBoundary(async (event, context) => {
    if ("requestContext" in event) return answerGateway(event, app);
    if ("Records" in event) return workQueue(event, { workflow, aws, runTick }, deadlineWithin(context));
    if (!runTick || event.tick !== TICK.tick)
      throw new AppError("invalid_request", "This event is not from the API, the queue or the schedule.");

    // Lambda would retry a failed tick for three minutes. On the queue it backs off for hours, as a run does.
    const isOver = await runTick(await aws(), deadlineWithin(context));
    if (!isOver) await (await aws()).sqs.send(stackVariable(runQueueVariable(workflow)), TICK);
    return undefined;
  });
}
