import type { APIGatewayProxyEventV2, APIGatewayProxyStructuredResultV2, SQSBatchResponse, SQSEvent } from "aws-lambda";
import { DeskError } from "../../shared/base/errors.ts";
import { lazy } from "../../shared/base/lazy.ts";
import type { WorkflowName } from "../../shared/base/names.ts";
import { runQueueVariable, stackVariable, TICK } from "../../shared/wiring/aws/deployment.ts";
import { lambdaDesk } from "../../shared/wiring/aws/lambda-services.ts";
import { type Deadline, shiftWithin } from "./deadline.ts";
import { guarded } from "./error-boundary.ts";
import { answerGateway } from "./gateway.ts";
import { log } from "./log.ts";
import { type RunTick, workQueue } from "./queue.ts";

type Handler = (
  event: APIGatewayProxyEventV2 | SQSEvent | typeof TICK,
  deadline: Deadline,
) => Promise<APIGatewayProxyStructuredResultV2 | SQSBatchResponse | undefined>;

/** By the gateway it stores and queues a run. By its queue it works one. With `runTick`, the schedule calls it too. */
export function workflowHandler(workflow: WorkflowName, runTick?: RunTick): Handler {
  const aws = lazy(async () => lambdaDesk(log));
  // A worker that only hears from its queue never loads the routes or the transcript readers.
  const app = lazy(async () => (await import("../../shared/http/workflow-app.ts")).workflowApp(await aws(), workflow));

  return guarded(async (event, deadline) => {
    if ("requestContext" in event) return answerGateway(event, app);
    if ("Records" in event) return workQueue(event, { workflow, aws, runTick }, shiftWithin(deadline));
    if (!runTick || event.tick !== TICK.tick) throw new DeskError("invalid_request", "This event fits no door.");

    // Lambda would retry a failed tick for three minutes. On the queue it backs off for hours, as a run does.
    const isOver = await runTick(await aws(), shiftWithin(deadline));
    if (!isOver) await (await aws()).sqs.send(stackVariable(runQueueVariable(workflow)), TICK);
    return undefined;
  });
}
