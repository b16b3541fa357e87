import type { SQSEvent } from "aws-lambda";
import { systemClock } from "../../shared/base/clock.ts";
import { lazy } from "../../shared/base/lazy.ts";
import { stackVariable } from "../../shared/wiring/aws/deployment.ts";
import { tracesTable } from "../../shared/wiring/aws/tables.ts";
import { withErrorBoundary } from "../common/error-boundary.ts";
import { log } from "../common/log.ts";
import { storeTraces } from "./store-traces.ts";

const table = lazy(async () => tracesTable(stackVariable("MENTOR_TRACES_TABLE"), systemClock));

export const handler = withErrorBoundary(async (event: SQSEvent) => storeTraces(event, await table(), log));
