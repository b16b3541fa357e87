import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Queue } from "aws-cdk-lib/aws-sqs";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { minDelayMs } from "../../../functions/common/redelivery.ts";
import { createApp } from "../../../infra/aws/app.ts";
import { readStackSettings } from "../../../infra/aws/settings.ts";
import { HOUR } from "../../../shared/base/clock.ts";
import { shippedPath } from "../../../shared/base/package-root.ts";
import { LEASE_MARGIN_MS } from "../../../shared/runs/deadline.ts";
import { isStackRunsTable } from "../../../shared/wiring/aws/deployment.ts";
import { TABLE_DEFINITIONS } from "../../stand-ins/dynamo.ts";
import { constructOf, readTemplate } from "../../support/template.ts";

const ROOT_ID = "0123456789abcdef0123456789abcdef";
const WORKERS = ["NewStudent", "PreSession", "PostSession"];
const { context } = JSON.parse(readFileSync(shippedPath("cdk.json"), "utf8"));

let folder;
let stack;
let templateText;

/** Uses an empty bundle. The real ones are tested in test/bundles/. */
function appWith(env) {
  const bundle = mkdtempSync(join(folder, "bundle-"));
  writeFileSync(join(bundle, "index.mjs"), "");
  return createApp(readStackSettings({ env, cwd: folder }), () => bundle, {
    context,
    outdir: mkdtempSync(join(folder, "out-")),
  });
}
const templateOf = (app) => app.synth().getStackByName("mentor-desk").template;

beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), "mentor-test-"));
  const template = templateOf(
    appWith({
      MENTOR_MODEL: "claude-sonnet-5-5",
      ANTHROPIC_API_KEY: "sk-ant-canary",
      MENTOR_PROFILE: "notion",
      NOTION_TOKEN: "ntn_canary",
      NOTION_ROOT: `https://www.notion.so/Canary-Students-${ROOT_ID}`,
      MENTOR_TOKEN: "token-canary",
      MENTOR_TIMEZONE: "america/new_york",
      MENTOR_NAME: "Sam O'Neill,Me",
      MENTOR_CURRENCY: "eur",
      MENTOR_BRIEF_TIME: "07:05",
      MENTOR_ALARM_EMAIL: "mentor@example.com",
    }),
  );
  templateText = JSON.stringify(template);
  stack = readTemplate(template);
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const named = (type, name, of = stack) => of.all(type).find(({ id }) => constructOf(id) === name);

/** What a function's role allows, as `Resource: Action Action`. */
function permissionsOf(name, of = stack) {
  const byResource = {};
  for (const { action, resource } of of.grantsOf(named("Lambda::Function", name, of).id)) {
    const key = constructOf(resource).replace(".Arn", "");
    byResource[key] = [...new Set([...(byResource[key] ?? []), action.split(":")[1]])].sort();
  }
  return Object.fromEntries(Object.entries(byResource).map(([key, actions]) => [key, actions.join(" ")]));
}

describe("permissions", () => {
  const WRITE_LOGS = "CreateLogStream PutLogEvents";
  const RECORDS = {
    Runs: "GetItem PutItem Query",
    "Runs/index/byPlace": "Query",
    Students: "GetItem PutItem Query",
    "Students/index/byPlace": "Query",
  };
  const CONSUME = "ChangeMessageVisibility DeleteMessage GetQueueAttributes GetQueueUrl ReceiveMessage";

  test("the trace function can add traces, and can read neither runs, secrets nor traces", () => {
    expect(permissionsOf("Trace")).toEqual({ Traces: "PutItem", TraceQueue: CONSUME, TraceLogs: WRITE_LOGS });
  });

  test.each(WORKERS)(
    "%s has its own queue only, and can neither delete a record nor touch the traces table",
    (name) => {
      expect(permissionsOf(name)).toEqual({
        ...RECORDS,
        [`${name}Queue`]: `${CONSUME} SendMessage`,
        TraceQueue: "SendMessage",
        AnthropicKey: "GetSecretValue",
        NotionToken: "GetSecretValue",
        ApiToken: "GetSecretValue",
        Calendar: "GetSecretValue",
        NotifyUrl: "GetSecretValue",
        ...(name === "PostSession" && { UploadToken: "GetSecretValue" }),
        [`${name}Logs`]: WRITE_LOGS,
      });
    },
  );

  test("the console only reads traces, and has no Anthropic key", () => {
    const permissions = permissionsOf("Console");
    expect(permissions).toMatchObject(RECORDS);
    expect(permissions.Traces).toBe("Query");
    expect(permissions.PostSessionQueue).toBe("SendMessage");
    expect(permissions).not.toHaveProperty("AnthropicKey");
  });

  test("the webhooks' function can add to one collection and one queue, and read only its two secrets", () => {
    expect(permissionsOf("Hooks")).toEqual({
      Runs: "PutItem",
      PostSessionQueue: "SendMessage",
      ZoomSecret: "GetSecretValue",
      FathomSecret: "GetSecretValue",
      HooksLogs: WRITE_LOGS,
    });
    const grants = stack.grantsOf(named("Lambda::Function", "Hooks").id);
    expect(grants.find(({ action }) => action === "dynamodb:PutItem").keys).toEqual(["webhooks"]);
  });

  test("no role has a wildcard", () => {
    expect(JSON.stringify([stack.all("IAM::Policy"), stack.all("IAM::Role")])).not.toContain("*");
  });
});

test("the settings reach the functions, and no key or page title reaches the template", () => {
  expect(named("Lambda::Function", "PostSession")).toMatchObject({
    Runtime: "nodejs24.x",
    Architectures: ["arm64"],
    Environment: { Variables: { MENTOR_MODEL: "claude-sonnet-5-5", MENTOR_PROFILE: "notion", NOTION_ROOT: ROOT_ID } },
  });
  expect(templateText).not.toMatch(/canary/i);
});

test.each([...WORKERS, "Console"])("%s knows the mentor's names and currency, and the students table", (name) => {
  expect(named("Lambda::Function", name).Environment.Variables).toMatchObject({
    MENTOR_NAME: "Sam O'Neill, Me",
    MENTOR_CURRENCY: "EUR",
    MENTOR_STUDENTS_TABLE: stack.outputs().StudentsTable.Value,
  });
});

test("the students table is backed up, never expires or is deleted, and is the same under every profile", () => {
  const students = named("DynamoDB::Table", "Students");
  expect(students).toMatchObject({
    ...TABLE_DEFINITIONS.students,
    TableName: "mentor-desk-students",
    SSESpecification: { SSEEnabled: true },
    PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true },
  });
  expect(students).not.toHaveProperty("TimeToLiveSpecification");
  expect(stack.outputs().StudentsTable.Value).toBe(students.id);
  const resource = JSON.parse(templateText).Resources[students.id];
  expect(resource).toMatchObject({ DeletionPolicy: "Retain", UpdateReplacePolicy: "Retain" });
  for (const MENTOR_PROFILE of ["own", "example"]) {
    expect(templateOf(appWith({ MENTOR_PROFILE })).Resources[students.id]).toEqual(resource);
  }
});

test("the tables keep their ids and keys, since CloudFormation would otherwise replace them with empty ones", () => {
  const keysOf = ({ KeySchema, LocalSecondaryIndexes = [] }) =>
    [KeySchema, ...LocalSecondaryIndexes.map((index) => index.KeySchema)].flat().map((key) => key.AttributeName);
  expect(Object.fromEntries(stack.all("DynamoDB::Table").map((table) => [table.id, keysOf(table)]))).toEqual({
    RunsE45A2291: ["collection", "key", "collection", "place"],
    Students7D565BED: ["collection", "key", "collection", "place"],
    TracesF050D86D: ["runId", "eventKey"],
  });
  expect(isStackRunsTable(`mentor-desk-${named("DynamoDB::Table", "Runs").id}-QX7Z0EXAMPLE`)).toBe(true);
});

test("only the API token is generated, so a deployment cannot write over a stored key", () => {
  const valued = stack.all("SecretsManager::Secret").filter((each) => each.GenerateSecretString || each.SecretString);
  expect(valued.map(({ Name }) => Name)).toEqual(["mentor-desk/api-token"]);
});

test("the tables are those that the stores are tested on; runs are neither backed up nor kept", () => {
  const [runs, traces] = ["Runs", "Traces"].map((name) => named("DynamoDB::Table", name));
  const common = {
    SSESpecification: { SSEEnabled: true },
    TimeToLiveSpecification: { AttributeName: "ttl", Enabled: true },
  };
  expect(runs).toMatchObject({ ...common, ...TABLE_DEFINITIONS.runs, DeletionPolicy: "Delete" });
  expect(runs).not.toHaveProperty("PointInTimeRecoverySpecification");
  expect(traces).toMatchObject({
    ...common,
    KeySchema: TABLE_DEFINITIONS.traces.KeySchema,
    GlobalSecondaryIndexes: TABLE_DEFINITIONS.traces.GlobalSecondaryIndexes,
    PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true },
    DeletionPolicy: "RetainExceptOnCreate",
  });
});

test.each(WORKERS)("%s's messages outlast a killed worker's lease, and six hours of back-off", (name) => {
  const { VisibilityTimeout, RedrivePolicy } = named("SQS::Queue", `${name}Queue`);
  expect(VisibilityTimeout).toBeGreaterThan(named("Lambda::Function", name).Timeout + LEASE_MARGIN_MS / 1000);
  const waits = Array.from({ length: RedrivePolicy.maxReceiveCount - 1 }, (_, n) => minDelayMs(n + 1));
  expect(waits.reduce((sum, wait) => sum + wait)).toBeGreaterThan(6.5 * HOUR);
});

test("queues are encrypted and leave a new account's Lambda slots for the API", () => {
  expect(stack.all("SQS::Queue").map((queue) => queue.SqsManagedSseEnabled)).toEqual(Array(6).fill(true));
  const mapping = { ScalingConfig: { MaximumConcurrency: 2 }, FunctionResponseTypes: ["ReportBatchItemFailures"] };
  expect(stack.all("Lambda::EventSourceMapping")).toMatchObject(Array(4).fill(mapping));
  expect(templateText).not.toContain("ReservedConcurrentExecutions");
});

test("the gateway is throttled, and logs no path, address or header", () => {
  const [{ DefaultRouteSettings, AccessLogSettings }] = stack.all("ApiGatewayV2::Stage");
  expect(DefaultRouteSettings).toMatchObject({ ThrottlingRateLimit: 5, ThrottlingBurstLimit: 30 });
  expect(AccessLogSettings.Format).toContain("$context.routeKey");
  expect(AccessLogSettings.Format).not.toMatch(/path|identity|error/i);
});

test("every log expires, and is deleted with the stack", () => {
  expect(stack.all("Logs::LogGroup")).toMatchObject(Array(7).fill({ RetentionInDays: 30, DeletionPolicy: "Delete" }));
});

test("briefs are made at the mentor's time, in their zone, by a role that may call the function", () => {
  const { Target, ...schedule } = named("Scheduler::Schedule", "Briefs");
  expect(schedule).toMatchObject({
    ScheduleExpression: "cron(5 7 * * ? *)",
    ScheduleExpressionTimezone: "America/New_York",
  });
  expect(constructOf(Target.Arn)).toBe("PreSession.Arn");
  const policy = stack.all("IAM::Policy").find(({ Roles }) => Target.RoleArn === `${Roles[0]}.Arn`);
  expect(policy.PolicyDocument.Statement).toContainEqual({
    Effect: "Allow",
    Action: "lambda:InvokeFunction",
    Resource: Target.Arn,
  });
});

test("the console, which can send to every queue, sweeps every ten minutes", () => {
  const { Target, ScheduleExpression } = named("Scheduler::Schedule", "Sweep");
  expect([ScheduleExpression, constructOf(Target.Arn), JSON.parse(Target.Input).tick]).toEqual([
    "rate(10 minutes)",
    "Console.Arn",
    "sweep",
  ]);
  const policy = stack.all("IAM::Policy").find(({ Roles }) => Target.RoleArn === `${Roles[0]}.Arn`);
  expect(policy.PolicyDocument.Statement).toEqual([
    { Effect: "Allow", Action: "lambda:InvokeFunction", Resource: Target.Arn },
  ]);
});

test("every alarm can reach the mentor's email", () => {
  const [{ TopicArn, Endpoint }] = stack.all("SNS::Subscription");
  expect(Endpoint).toBe("mentor@example.com");
  expect(stack.all("CloudWatch::Alarm")).toMatchObject(Array(11).fill({ AlarmActions: [TopicArn] }));
  const publisher = expect.objectContaining({ Effect: "Allow", Principal: { Service: "cloudwatch.amazonaws.com" } });
  expect(stack.all("SNS::TopicPolicy")[0].PolicyDocument.Statement).toContainEqual(publisher);
});

test("with no settings it runs Claude on the example students, and says what to do next", () => {
  const plain = readTemplate(templateOf(appWith({})));
  const { Variables } = named("Lambda::Function", "PreSession", plain).Environment;
  expect(Variables).toMatchObject({ MENTOR_MODEL: "claude-opus-5-5", MENTOR_PROFILE: "example" });
  expect(permissionsOf("PreSession", plain)).not.toHaveProperty("NotionToken");
  expect(plain.all("SNS::Subscription")).toEqual([]);
  expect(plain.outputs().NextSteps.Value).toContain('Run "npx mentor secrets" to store your Anthropic API key.');
});

test("what mentor init saved is deployed, except its keys", () => {
  const defaultHome = mkdtempSync(join(folder, "home-"));
  const saved = "MENTOR_PROFILE=own\nMENTOR_NAME=Sam\nMENTOR_MODEL=claude-sonnet-5-5\nANTHROPIC_API_KEY=sk-ant-canary";
  writeFileSync(join(defaultHome, "settings.env"), `${saved}\nMENTOR_ALARM_EMAIL=sam@example.com`);
  const settings = readStackSettings({ env: {}, cwd: folder, defaultHome });
  expect(settings).toMatchObject({ profile: "own", mentor: { names: ["Sam"] }, alarmEmail: "sam@example.com" });
  expect(JSON.stringify(settings)).not.toContain("canary");
});

test("a finding of cdk-nag or of the template validator stops synthesis", () => {
  const printed = [
    vi.spyOn(process.stderr, "write").mockReturnValue(true),
    vi.spyOn(console, "error").mockReturnValue(),
  ];
  onTestFinished(() => void vi.restoreAllMocks());
  const app = appWith({});
  const deployed = app.node.findChild("mentor-desk");
  new Queue(deployed, "Careless");
  deployed.node.findChild("PostSessionQueue").node.defaultChild.visibilityTimeout = 10;
  let report = "";
  try {
    app.synth();
  } catch (error) {
    report = `${error.message}${printed.flatMap((spy) => spy.mock.calls).join("")}`;
  }
  expect(report).toMatch(/ERROR.*SSL/);
  expect(report).toMatch(/ERROR.*visibility ?timeout/i);
});

test.each([
  [{ MENTOR_PROFILE: "notion" }, "needs NOTION_ROOT"],
  [{ MENTOR_PROFILE: "notion", NOTION_ROOT: "ntn_misplaced" }, "holds a token"],
  [{ MENTOR_PROMPTS: "no-such-folder" }, "not a folder"],
  [{ MENTOR_EXAMPLE_DATA: "no-such-file.json" }, "no-such-file.json"],
  [{ MENTOR_ALARM_EMAIL: "me at example" }, "one email address"],
])("a wrong setting stops the deployment: %j", (env, message) => {
  expect(() => readStackSettings({ env, cwd: folder })).toThrow(message);
});

test("a local model stops the deployment, since no function could reach it", () => {
  expect(() => appWith({ MENTOR_MODEL: "local:qwen3:14b" })).toThrow(/cannot reach a local model.*mentor serve/);
});

test("a workspace's ID is deployed, with the default model too", () => {
  const functions = readTemplate(templateOf(appWith({ ANTHROPIC_WORKSPACE_ID: "wrkspc_01" }))).all("Lambda::Function");
  const workers = functions.filter(({ id }) => WORKERS.includes(constructOf(id)));
  expect(workers.map(({ Environment }) => Environment.Variables.ANTHROPIC_WORKSPACE_ID)).toEqual(
    Array(3).fill("wrkspc_01"),
  );
});
