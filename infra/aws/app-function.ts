import { type Duration, RemovalPolicy, Validations } from "aws-cdk-lib";
import type { Table } from "aws-cdk-lib/aws-dynamodb";
import { PolicyStatement, Role, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { Architecture, Code, Function as LambdaFunction, Runtime } from "aws-cdk-lib/aws-lambda";
import { SqsEventSource, type SqsEventSourceProps } from "aws-cdk-lib/aws-lambda-event-sources";
import { LogGroup, RetentionDays } from "aws-cdk-lib/aws-logs";
import type { CfnSecret } from "aws-cdk-lib/aws-secretsmanager";
import type { Queue } from "aws-cdk-lib/aws-sqs";
import { Construct } from "constructs";
import { SECRETS, type SecretKey } from "../../shared/wiring/aws/deployment.ts";

type Props = {
  description: string;
  /** A folder made by `bundleFunction`. */
  bundle: string;
  timeout: Duration;
  memorySize: number;
  environment?: Record<string, string>;
};

export const createLogGroup = (scope: Construct, id: string): LogGroup =>
  new LogGroup(scope, id, { retention: RetentionDays.ONE_MONTH, removalPolicy: RemovalPolicy.DESTROY });

/**
 * A Lambda with its own role, which at first may only write to its log group.
 * Each method sets a resource's environment variable and grants access to it together, so neither can be forgotten.
 */
export class AppFunction extends Construct {
  readonly lambda: LambdaFunction;
  readonly logs: LogGroup;

  constructor(scope: Construct, id: string, { bundle, ...props }: Props) {
    super(scope, id);
    this.logs = createLogGroup(this, "Logs");
    this.lambda = new LambdaFunction(this, "Function", {
      ...props,
      runtime: Runtime.NODEJS_24_X,
      architecture: Architecture.ARM_64,
      code: Code.fromAsset(bundle),
      handler: "index.handler",
      role: new Role(this, "Role", { assumedBy: new ServicePrincipal("lambda.amazonaws.com") }),
      logGroup: this.logs,
    });
    this.logs.grantWrite(this.lambda);
    Validations.of(this.lambda).acknowledge({
      id: "AwsSolutions-L1",
      reason: "The runtime is pinned to Node 24, a long-term release, and moves only when the tests do.",
    });
  }

  useTable(variable: string, table: Table, actions: string[], indexes: string[] = []): void {
    this.lambda.addEnvironment(variable, table.tableName);
    const resources = [table.tableArn, ...indexes.map((index) => `${table.tableArn}/index/${index}`)];
    this.allow(actions, resources);
  }

  /** It may write to this one collection, and read nothing. */
  writeCollection(variable: string, table: Table, collection: string): void {
    this.lambda.addEnvironment(variable, table.tableName);
    const conditions = { "ForAllValues:StringEquals": { "dynamodb:LeadingKeys": [collection] } };
    this.lambda.addToRolePolicy(
      new PolicyStatement({ actions: ["dynamodb:PutItem"], resources: [table.tableArn], conditions }),
    );
  }

  sendTo(variable: string, queue: Queue): void {
    this.lambda.addEnvironment(variable, queue.queueUrl);
    this.allow(["sqs:SendMessage"], [queue.queueArn]);
  }

  readSecret(key: SecretKey, secret: CfnSecret): void {
    this.lambda.addEnvironment(SECRETS[key].variable, secret.ref);
    this.allow(["secretsmanager:GetSecretValue"], [secret.ref]);
  }

  /** Two invocations at a time, the lowest that Lambda allows: a new account may be limited to ten in all. */
  consume(queue: Queue, batching: Pick<SqsEventSourceProps, "batchSize">): void {
    this.lambda.addEventSource(
      new SqsEventSource(queue, { ...batching, maxConcurrency: 2, reportBatchItemFailures: true }),
    );
  }

  private allow(actions: string[], resources: string[]): void {
    this.lambda.addToRolePolicy(new PolicyStatement({ actions, resources }));
  }
}
