import { Duration, Stack } from "aws-cdk-lib";
import { PolicyStatement, Role, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { CfnSchedule } from "aws-cdk-lib/aws-scheduler";
import type { Queue } from "aws-cdk-lib/aws-sqs";
import type { Construct } from "constructs";
import { MINUTE } from "../../shared/base/clock.ts";
import { SWEEP_EVERY_MS } from "../../shared/runs/sweep.ts";
import { SWEEP, TICK } from "../../shared/wiring/aws/deployment.ts";
import type { AppFunction } from "./app-function.ts";
import type { StackSettings } from "./settings.ts";

/** For a `CfnSchedule`, because the higher-level target also grants every version and alias of the function. */
function schedulerRole(scope: Construct, id: string, { lambda }: AppFunction): Role {
  const conditions = { StringEquals: { "aws:SourceAccount": Stack.of(scope).account } };
  const role = new Role(scope, id, { assumedBy: new ServicePrincipal("scheduler.amazonaws.com", { conditions }) });
  role.addToPolicy(new PolicyStatement({ actions: ["lambda:InvokeFunction"], resources: [lambda.functionArn] }));
  return role;
}

export function scheduleBriefs(
  scope: Construct,
  worker: AppFunction,
  deadLetters: Queue,
  { briefTime, timeZone }: StackSettings,
): void {
  const role = schedulerRole(scope, "BriefsRole", worker);
  role.addToPolicy(new PolicyStatement({ actions: ["sqs:SendMessage"], resources: [deadLetters.queueArn] }));

  const [hour, minute] = briefTime.split(":").map(Number);
  new CfnSchedule(scope, "Briefs", {
    description: "Queues a brief for each student with a session in the next 24 hours.",
    scheduleExpression: `cron(${minute} ${hour} * * ? *)`,
    scheduleExpressionTimezone: timeZone,
    flexibleTimeWindow: { mode: "OFF" },
    target: {
      arn: worker.lambda.functionArn,
      roleArn: role.roleArn,
      input: JSON.stringify(TICK),
      retryPolicy: { maximumRetryAttempts: 10, maximumEventAgeInSeconds: Duration.hours(2).toSeconds() },
      deadLetterConfig: { arn: deadLetters.queueArn },
    },
  });
}

/** A sweep that is missed is made up for by the next, so it is not retried. */
export function scheduleSweep(scope: Construct, consoleFunction: AppFunction): void {
  new CfnSchedule(scope, "Sweep", {
    description: "Queues runs that were stored and never queued, and removes transcripts that have no run.",
    scheduleExpression: `rate(${SWEEP_EVERY_MS / MINUTE} minutes)`,
    flexibleTimeWindow: { mode: "OFF" },
    target: {
      arn: consoleFunction.lambda.functionArn,
      roleArn: schedulerRole(scope, "SweepRole", consoleFunction).roleArn,
      input: JSON.stringify(SWEEP),
      retryPolicy: { maximumRetryAttempts: 0 },
    },
  });
}
