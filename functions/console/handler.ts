import type { APIGatewayProxyEventV2 } from "aws-lambda";
import { systemClock } from "../../shared/base/clock.ts";
import { lazy } from "../../shared/base/lazy.ts";
import { shippedPath } from "../../shared/base/package-root.ts";
import { consoleApp } from "../../shared/http/console-app.ts";
import { loadPage } from "../../shared/http/page.ts";
import { sweepRuns } from "../../shared/runs/sweep.ts";
import { PAGE_FOLDER, type SWEEP, stackVariable } from "../../shared/wiring/aws/deployment.ts";
import { lambdaHost } from "../../shared/wiring/aws/lambda-host.ts";
import { tracesTable } from "../../shared/wiring/aws/tables.ts";
import { withErrorBoundary } from "../common/error-boundary.ts";
import { answerGateway } from "../common/gateway.ts";
import { log } from "../common/log.ts";

const aws = lazy(() => lambdaHost(log));

const app = lazy(async () => {
  const traces = tracesTable(stackVariable("MENTOR_TRACES_TABLE"), systemClock);
  return consoleApp({ ...aws(), traces }, loadPage(shippedPath(PAGE_FOLDER)));
});

export const handler = withErrorBoundary(async (event: APIGatewayProxyEventV2 | typeof SWEEP) =>
  "tick" in event ? sweepRuns(aws().services, aws().queue) : answerGateway(event, app),
);
