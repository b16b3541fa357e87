import { CfnOutput, Duration, Stack } from "aws-cdk-lib";
import { HttpMethod, HttpRouteKey } from "aws-cdk-lib/aws-apigatewayv2";
import type { Table } from "aws-cdk-lib/aws-dynamodb";
import type { CfnSecret } from "aws-cdk-lib/aws-secretsmanager";
import type { Queue } from "aws-cdk-lib/aws-sqs";
import type { Construct } from "constructs";
import { deliveriesToOutlast } from "../../functions/common/redelivery.ts";
import { HOUR } from "../../shared/base/clock.ts";
import { OFFLINE_MODEL, WORKFLOWS, type WorkflowName } from "../../shared/base/names.ts";
import { UPLOAD_WORKFLOW } from "../../shared/http/upload-only.ts";
import { webhookPath } from "../../shared/http/webhooks/routes.ts";
import { RETRY_WINDOW_MS } from "../../shared/runs/state.ts";
import { WEBHOOK_SOURCES, WEBHOOKS_COLLECTION } from "../../shared/runs/webhooks/record.ts";
import { RUNS_TABLE } from "../../shared/storage/dynamo-records.ts";
import { TRACES_TABLE } from "../../shared/trace/dynamo-store.ts";
import {
  PAGE_URL_VARIABLE,
  runQueueVariable,
  type SecretKey,
  STACK_NAME,
  TRACE_QUEUE_VARIABLE,
  WEBHOOK_WORKFLOW,
} from "../../shared/wiring/aws/deployment.ts";
import { WEBHOOK_SECRETS } from "../../shared/wiring/optional-secrets.ts";
import { SCHEDULED_WORKFLOW } from "../../shared/workflows/index.ts";
import { Alarms } from "./alarms.ts";
import { AppFunction } from "./app-function.ts";
import type { FunctionName } from "./bundle.ts";
import { Gateway } from "./gateway.ts";
import { createDeadLetterQueue, createQueue } from "./queues.ts";
import { scheduleBriefs, scheduleSweep } from "./schedule.ts";
import { createSecrets } from "./secrets.ts";
import type { StackSettings } from "./settings.ts";
import { createRunsTable, createStudentsTable, createTracesTable } from "./tables.ts";

const WORKER_TIMEOUT = Duration.minutes(14);
/** Longer than an approval's deadline of 25 seconds, and shorter than its lease of 55. */
const CONSOLE_TIMEOUT = Duration.seconds(45);
const HOOKS_TIMEOUT = Duration.seconds(20);
const TRACE_TIMEOUT = Duration.seconds(30);

/** If a worker is killed, its message returns just after its lease expires. Otherwise the worker sets the retry delay. */
const RUN_DELIVERY = {
  visibilityTimeout: WORKER_TIMEOUT.plus(Duration.minutes(1)),
  maxReceiveCount: deliveriesToOutlast(RETRY_WINDOW_MS + HOUR),
};
const TRACE_DELIVERY = { visibilityTimeout: Duration.minutes(3), maxReceiveCount: 20 };

/** Lambda gives a function CPU in proportion to its memory, and more CPU shortens a cold start. */
const MEMORY_MB = 1024;

const idOf = (name: string): string => name.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());

export class MentorDeskStack extends Stack {
  private readonly gateway = new Gateway(this, "Gateway");
  private readonly secrets: Record<SecretKey, CfnSecret> = createSecrets(this, this.gateway.api.apiEndpoint);
  private readonly runs: Table = createRunsTable(this);
  /** Made under every profile, so that a change of profile never takes it out of the stack. */
  private readonly students: Table = createStudentsTable(this);
  private readonly traces: Table = createTracesTable(this);
  private readonly deadRuns = createDeadLetterQueue(this, "RunDeadLetters");
  private readonly deadTraces = createDeadLetterQueue(this, "TraceDeadLetters");
  private readonly traceQueue = createQueue(this, "TraceQueue", { ...TRACE_DELIVERY, deadLetters: this.deadTraces });

  constructor(
    scope: Construct,
    private readonly settings: StackSettings,
    private readonly bundleOf: (name: FunctionName) => string,
  ) {
    super(scope, STACK_NAME, { description: "mentor-desk: session briefs, notes and reports for a mentor." });
    const consoleFunction = this.addConsole();
    const workers = WORKFLOWS.flatMap((workflow) => {
      const queue = createQueue(this, `${idOf(workflow)}Queue`, { ...RUN_DELIVERY, deadLetters: this.deadRuns });
      consoleFunction.sendTo(runQueueVariable(workflow), queue);
      const worker = this.addWorker(workflow, queue);
      return workflow === WEBHOOK_WORKFLOW ? [worker, this.addHooks(queue)] : worker;
    });
    new Alarms(this, "Alarms", {
      api: this.gateway.api,
      functions: [...workers, consoleFunction, this.addTraceWriter()],
      deadLetterQueues: [this.deadRuns, this.deadTraces],
      email: settings.alarmEmail,
    });
    this.addOutputs();
  }

  private addWorker(workflow: WorkflowName, queue: Queue): AppFunction {
    const worker = this.addFunction(workflow, `Accepts and works ${workflow} runs.`, WORKER_TIMEOUT);
    worker.sendTo(runQueueVariable(workflow), queue);
    worker.consume(queue, { batchSize: 1 });
    if (this.settings.model !== OFFLINE_MODEL) worker.readSecret("ANTHROPIC_API_KEY", this.secrets.ANTHROPIC_API_KEY);
    if (workflow === UPLOAD_WORKFLOW) worker.readSecret("MENTOR_UPLOAD_TOKEN", this.secrets.MENTOR_UPLOAD_TOKEN);
    worker.readSecret("MENTOR_NOTIFY_URL", this.secrets.MENTOR_NOTIFY_URL);
    worker.lambda.addEnvironment(PAGE_URL_VARIABLE, this.gateway.api.apiEndpoint);
    this.gateway.route(HttpRouteKey.with(`/v1/${workflow}`, HttpMethod.POST), worker);
    if (workflow === SCHEDULED_WORKFLOW.name) scheduleBriefs(this, worker, this.deadRuns, this.settings);
    return worker;
  }

  /** It calls no model, so it cannot read the Anthropic key. */
  private addConsole(): AppFunction {
    const fn = this.addFunction(
      "console",
      "Serves the web page, runs, approval, students and traces.",
      CONSOLE_TIMEOUT,
    );
    fn.useTable("MENTOR_TRACES_TABLE", this.traces, ["dynamodb:Query"], Object.keys(TRACES_TABLE.indexes));
    this.gateway.route(HttpRouteKey.DEFAULT, fn);
    scheduleSweep(this, fn);
    return fn;
  }

  /** What the console and the workers have in common. */
  private addFunction(name: FunctionName, description: string, timeout: Duration): AppFunction {
    const { model, workspaceId, profile, timeZone, mentor, notionRoot } = this.settings;
    const environment = {
      MENTOR_MODEL: model,
      MENTOR_PROFILE: profile,
      MENTOR_TIMEZONE: timeZone,
      ...(mentor.names.length > 0 && { MENTOR_NAME: mentor.names.join(", ") }),
      ...(mentor.currency && { MENTOR_CURRENCY: mentor.currency }),
      ...(workspaceId && { ANTHROPIC_WORKSPACE_ID: workspaceId }),
      ...(notionRoot && { NOTION_ROOT: notionRoot }),
    };
    const bundle = this.bundleOf(name);
    const fn = new AppFunction(this, idOf(name), {
      description,
      bundle,
      timeout,
      environment,
      memorySize: MEMORY_MB,
    });
    for (const [variable, table] of [
      ["MENTOR_RUNS_TABLE", this.runs],
      ["MENTOR_STUDENTS_TABLE", this.students],
    ] as const) {
      fn.useTable(variable, table, ["dynamodb:GetItem", "dynamodb:PutItem"]);
      fn.useTable(variable, table, ["dynamodb:Query"], [RUNS_TABLE.index.name]);
    }
    fn.sendTo(TRACE_QUEUE_VARIABLE, this.traceQueue);
    fn.readSecret("MENTOR_TOKEN", this.secrets.MENTOR_TOKEN);
    fn.readSecret("MENTOR_CALENDAR", this.secrets.MENTOR_CALENDAR);
    if (profile === "notion") fn.readSecret("NOTION_TOKEN", this.secrets.NOTION_TOKEN);
    return fn;
  }

  /** Anyone can call it without a token, so it can read no record and no other secret. */
  private addHooks(queue: Queue): AppFunction {
    const fn = new AppFunction(this, "Hooks", {
      description: "Checks the signatures of Zoom's and Fathom's webhooks, and queues them.",
      bundle: this.bundleOf("hooks"),
      timeout: HOOKS_TIMEOUT,
      memorySize: MEMORY_MB,
    });
    fn.writeCollection("MENTOR_RUNS_TABLE", this.runs, WEBHOOKS_COLLECTION);
    fn.sendTo(runQueueVariable(WEBHOOK_WORKFLOW), queue);
    for (const source of WEBHOOK_SOURCES) {
      fn.readSecret(WEBHOOK_SECRETS[source], this.secrets[WEBHOOK_SECRETS[source]]);
      this.gateway.route(HttpRouteKey.with(webhookPath(source), HttpMethod.POST), fn, `${idOf(source)}Hook`);
    }
    return fn;
  }

  private addTraceWriter(): AppFunction {
    const writer = new AppFunction(this, "Trace", {
      description: "Checks trace events against the allowlist and stores them.",
      bundle: this.bundleOf("trace"),
      timeout: TRACE_TIMEOUT,
      memorySize: 256,
    });
    writer.useTable("MENTOR_TRACES_TABLE", this.traces, ["dynamodb:PutItem"]);
    writer.consume(this.traceQueue, { batchSize: 10 });
    return writer;
  }

  private addOutputs(): void {
    const output = (id: string, value: string, description: string): CfnOutput =>
      new CfnOutput(this, id, { value, description });
    const { model, profile, alarmEmail } = this.settings;
    const keys = [model !== OFFLINE_MODEL && "Anthropic API key", profile === "notion" && "Notion token"].filter(
      Boolean,
    );
    const steps = [
      keys.length > 0 && `Run "npx mentor secrets" to store your ${keys.join(" and ")}.`,
      'Run "npx mentor secrets --show-token" for the API token and a sign-in link.',
      alarmEmail && "Confirm the email from AWS Notifications, or no alarm will reach you.",
    ];
    output("ApiUrl", this.gateway.api.apiEndpoint, "The web page, and the base of every /v1 route.");
    output("NextSteps", `With AWS_REGION=${this.region}: ${steps.filter(Boolean).join(" ")}`, "What to do now.");
    output("RunsTable", this.runs.tableName, "Set MENTOR_RUNS_TABLE to this for: mentor runs");
    output("StudentsTable", this.students.tableName, "Set MENTOR_STUDENTS_TABLE to this for: mentor students");
    output("TracesTable", this.traces.tableName, "Set MENTOR_TRACES_TABLE to this for: mentor traces");
  }
}
