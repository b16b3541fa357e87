import { Duration, RemovalPolicy, Stack } from "aws-cdk-lib";
import type { HttpApi } from "aws-cdk-lib/aws-apigatewayv2";
import { Alarm, type IMetric, Metric, TreatMissingData } from "aws-cdk-lib/aws-cloudwatch";
import { SnsAction } from "aws-cdk-lib/aws-cloudwatch-actions";
import { PolicyStatement, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { FilterPattern } from "aws-cdk-lib/aws-logs";
import { Topic } from "aws-cdk-lib/aws-sns";
import { EmailSubscription } from "aws-cdk-lib/aws-sns-subscriptions";
import type { Queue } from "aws-cdk-lib/aws-sqs";
import { Construct } from "constructs";
import type { LogLine } from "../../shared/base/log.ts";
import { STACK_NAME } from "../../shared/wiring/aws/deployment.ts";
import type { AppFunction } from "./app-function.ts";

type Props = { api: HttpApi; functions: AppFunction[]; deadLetterQueues: Queue[]; email?: string };

const period = Duration.minutes(5);

/** Handlers catch their errors, so most appear only as log lines and not in Lambda's own error count. */
const LOGGED_ERRORS: Record<string, { events: LogLine["event"][]; description: string }> = {
  WorkFailed: {
    events: ["handler_failed", "work_failed", "brief_failed"],
    description: "A run or a scheduled brief failed. `mentor runs` says why; the function's log has the error code.",
  },
  TracesLost: {
    events: ["trace_lost", "trace_dropped"],
    description: "Trace events could not be sent, or did not pass the allowlist. Runs are not affected.",
  },
};

export class Alarms extends Construct {
  private readonly topic: Topic;

  constructor(scope: Construct, id: string, { api, functions, deadLetterQueues, email }: Props) {
    super(scope, id);
    this.topic = this.createTopic(email);

    this.alarmOnAny(
      "ServerErrors",
      api.metricServerError({ period }),
      "The API answered 5xx. Its log names the route.",
    );
    for (const { node, lambda } of functions) {
      const description = `The ${node.id} function ran out of time or memory, or could not finish its event.`;
      this.alarmOnAny(`${node.id}Errors`, lambda.metricErrors({ period }), description);
    }
    for (const queue of deadLetterQueues) {
      const description = `Messages wait in ${queue.node.id}. Fix the cause, then redrive them from the SQS console.`;
      this.alarmOnAny(queue.node.id, queue.metricApproximateNumberOfMessagesVisible({ period }), description);
    }
    for (const [metricName, { events, description }] of Object.entries(LOGGED_ERRORS)) {
      const filterPattern = FilterPattern.anyTerm(...events);
      for (const { logs } of functions) {
        logs.addMetricFilter(metricName, { filterPattern, metricName, metricNamespace: STACK_NAME });
      }
      this.alarmOnAny(
        metricName,
        new Metric({ namespace: STACK_NAME, metricName, period, statistic: "Sum" }),
        description,
      );
    }
  }

  /** Not encrypted: CloudWatch cannot publish through AWS's own SNS key, and an alarm holds no student content. */
  private createTopic(email: string | undefined): Topic {
    const topic = new Topic(this, "Topic", { enforceSSL: true });
    topic.applyRemovalPolicy(RemovalPolicy.DESTROY);
    // `enforceSSL` replaces the default policy, which is what would have let alarms publish.
    topic.addToResourcePolicy(
      new PolicyStatement({
        principals: [new ServicePrincipal("cloudwatch.amazonaws.com")],
        actions: ["sns:Publish"],
        resources: [topic.topicArn],
        conditions: { StringEquals: { "aws:SourceAccount": Stack.of(this).account } },
      }),
    );
    if (email) topic.addSubscription(new EmailSubscription(email));
    return topic;
  }

  private alarmOnAny(id: string, metric: IMetric, alarmDescription: string): void {
    const settings = { threshold: 1, evaluationPeriods: 1, treatMissingData: TreatMissingData.NOT_BREACHING };
    new Alarm(this, id, { metric, alarmDescription, ...settings }).addAlarmAction(new SnsAction(this.topic));
  }
}
