import { Duration, Stack } from "aws-cdk-lib";
import { PolicyStatement, Role, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { CfnSchedule } from "aws-cdk-lib/aws-scheduler";
import type { Queue } from "aws-cdk-lib/aws-sqs";
import type { Construct } from "constructs";
import { TICK } from "../../shared/wiring/aws/deployment.ts";
import type { AppFunction } from "./app-function.ts";
import type { StackSettings } from "./settings.ts";

/** `CfnSchedule`, because the higher-level target also grants every version and alias of the function. */
export function scheduleBriefs(
  scope: Construct,
  { lambda }: AppFunction,
  deadLetters: Queue,
  { briefTime, timeZone }: StackSettings,
): void {
  const conditions = { StringEquals: { "aws:SourceAccount": Stack.of(scope).account } };
  const role = new Role(scope, "BriefsRole", {
    assumedBy: new ServicePrincipal("scheduler.amazonaws.com", { conditions }),
  });
  role.addToPolicy(new PolicyStatement({ actions: ["lambda:InvokeFunction"], resources: [lambda.functionArn] }));
  role.addToPolicy(new PolicyStatement({ actions: ["sqs:SendMessage"], resources: [deadLetters.queueArn] }));

  const [hour, minute] = briefTime.split(":").map(Number);
  new CfnSchedule(scope, "Briefs", {
    description: "Queues a brief for each student with a session in the next 24 hours.",
    scheduleExpression: `cron(${minute} ${hour} * * ? *)`,
    scheduleExpressionTimezone: timeZone,
    flexibleTimeWindow: { mode: "OFF" },
    target: {
      arn: lambda.functionArn,
      roleArn: role.roleArn,
      input: JSON.stringify(TICK),
      retryPolicy: { maximumRetryAttempts: 10, maximumEventAgeInSeconds: Duration.hours(2).toSeconds() },
      deadLetterConfig: { arn: deadLetters.queueArn },
    },
  });
}
