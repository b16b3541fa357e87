import { GetSecretValueCommand, SecretsManagerClient } from "@aws-sdk/client-secrets-manager";
import { ChangeMessageVisibilityCommand, SendMessageCommand, SQSClient } from "@aws-sdk/client-sqs";
import { mockClient } from "aws-sdk-client-mock";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { deadlineWithin } from "../../functions/common/deadline.ts";
import { withErrorBoundary } from "../../functions/common/error-boundary.ts";
import { workflowHandler } from "../../functions/common/workflow-handler.ts";
import { HOUR, MINUTE, systemClock } from "../../shared/base/clock.ts";
import { dynamoRecords } from "../../shared/storage/dynamo-records.ts";
import { SWEEP, TICK } from "../../shared/wiring/aws/deployment.ts";
import { STAND_IN_KEY, startAnthropic } from "../stand-ins/anthropic.ts";
import { startDynamo } from "../stand-ins/dynamo.ts";
import { gatewayEvent, queueEvent } from "../support/aws-events.ts";

// The real handler on dynalite and the Anthropic stand-in, with SQS and Secrets Manager mocked so that they can fail.

const sqs = mockClient(SQSClient);
const secrets = mockClient(SecretsManagerClient);
const deadline = { getRemainingTimeInMillis: () => 14 * MINUTE };
let dynamo;
let anthropic;
let handler;
let logged;

beforeAll(async () => {
  [dynamo, anthropic] = await Promise.all([startDynamo(), startAnthropic()]);
});
afterAll(() => Promise.all([dynamo.close(), anthropic.close()]));

beforeEach(async () => {
  const env = {
    ...dynamo.env,
    ...anthropic.env,
    MENTOR_RUNS_TABLE: await dynamo.newTable("runs"),
    MENTOR_PRE_SESSION_QUEUE_URL: "runs",
    MENTOR_TRACE_QUEUE_URL: "traces",
    MENTOR_ANTHROPIC_SECRET_ARN: "key",
    MENTOR_API_SECRET_ARN: "token",
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  sqs.reset().resolves({});
  secrets
    .reset()
    .callsFake(async ({ SecretId }) => ({ SecretString: { key: STAND_IN_KEY, token: "t0ken" }[SecretId] }));
  anthropic.requests.length = 0;
  logged = [];
  vi.spyOn(process.stdout, "write").mockImplementation((line) => logged.push(JSON.parse(line)));
  handler = workflowHandler("pre-session");
});
afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

async function post(student = "Maya Okafor", headers = {}) {
  const request = new Request("https://api.example.test/v1/pre-session?wait=0", {
    method: "POST",
    headers: { authorization: "Bearer t0ken", "content-type": "application/json", ...headers },
    body: JSON.stringify({ student }),
  });
  const { statusCode, body } = await handler(await gatewayEvent(request), deadline);
  return { statusCode, ...JSON.parse(body) };
}

const sentTo = (QueueUrl) =>
  sqs.commandCalls(SendMessageCommand, { QueueUrl }).map(({ args }) => JSON.parse(args[0].input.MessageBody));
const hiddenFor = () =>
  sqs.commandCalls(ChangeMessageVisibilityCommand).map(({ args }) => args[0].input.VisibilityTimeout);
const alarming = () => logged.filter(({ event }) => event !== "request");
const stored = async (id) =>
  (await dynamoRecords(dynamo.client, process.env.MENTOR_RUNS_TABLE, systemClock).get("runs", id)).value;

async function deliver(message, { receives = 1, age = 0 } = {}) {
  const Attributes = { ApproximateReceiveCount: String(receives), SentTimestamp: String(Date.now() - age) };
  const Body = typeof message === "string" ? message : JSON.stringify(message);
  const reply = await handler(queueEvent([{ MessageId: "m", ReceiptHandle: "r", Body, Attributes }]), deadline);
  return reply.batchItemFailures.length > 0 ? "kept" : "acknowledged";
}

describe("an API request", () => {
  test("a request that the queue did not take is refused, and sending it again queues the same run", async () => {
    sqs.on(SendMessageCommand).rejectsOnce(new Error("down")).resolves({});
    expect(await post()).toMatchObject({ statusCode: 503, error: { code: "queue_unavailable" } });
    const { statusCode, id } = await post();
    expect([statusCode, sentTo("runs")]).toEqual([202, Array(2).fill({ v: 1, runId: id })]);
  });

  test("nobody is let in while the token cannot be read", async () => {
    secrets.on(GetSecretValueCommand).rejects(new Error("down"));
    expect(await post()).toMatchObject({ statusCode: 503, error: { code: "secrets_unavailable" } });
    expect(sqs.calls()).toEqual([]);
  });

  test("a function that cannot start still answers with an error, and logs its code", async () => {
    vi.stubEnv("MENTOR_TIMEZONE", "Mars/Olympus");
    expect(await post()).toMatchObject({ statusCode: 500, error: { code: "invalid_setting" } });
    expect(logged).toEqual([{ event: "handler_failed", code: "invalid_setting", status: 500 }]);
  });
});

describe("a queue message", () => {
  test("a run's trace is sent before its message is acknowledged, and a second delivery costs nothing", async () => {
    const { id } = await post();
    expect(await deliver({ runId: id })).toBe("acknowledged");
    expect(sentTo("traces").flat().at(-1).event).toBe("run_completed");
    expect(await deliver({ runId: id })).toBe("acknowledged");
    expect([anthropic.requests.length, alarming()]).toEqual([1, []]);
  });

  test("a trace queue that is down does not fail the run", async () => {
    const { id } = await post();
    sqs.on(SendMessageCommand, { QueueUrl: "traces" }).rejects(new Error("down"));
    expect(await deliver({ runId: id })).toBe("acknowledged");
    expect([(await stored(id)).status, alarming()[0].event]).toEqual(["completed", "trace_lost"]);
  });

  test("a transient error hides the message for as long as was asked, and raises no alarm", async () => {
    const { id } = await post();
    anthropic.answers.push({ status: 429, headers: { "retry-after": "120" } });
    expect(await deliver({ runId: id })).toBe("kept");
    expect(hiddenFor()[0]).toBeGreaterThan(60);
    expect([(await stored(id)).status, alarming()]).toEqual(["queued", []]);
  });

  test("trying now sends a second message, and the hidden one then costs nothing", async () => {
    const { id } = await post();
    anthropic.answers.push({ status: 529, headers: { "retry-after": "120" } });
    expect([await deliver({ runId: id }), await deliver({ runId: id })]).toEqual(["kept", "kept"]);

    const { handler: consoleHandler } = await import("../../functions/console/handler.ts");
    const init = { method: "POST", headers: { authorization: "Bearer t0ken" } };
    const request = new Request(`https://api.example.test/v1/runs/${id}/retry?wait=0`, init);
    expect((await consoleHandler(await gatewayEvent(request), deadline)).statusCode).toBe(202);
    expect(sentTo("runs")).toEqual(Array(2).fill({ v: 1, runId: id }));
    expect([await deliver({ runId: id }), await deliver({ runId: id })]).toEqual(Array(2).fill("acknowledged"));
    expect([(await stored(id)).status, anthropic.requests.length]).toEqual(["completed", 2]);
  });

  test("a message that has come often waits ten minutes, whatever its run asks for", async () => {
    const { id } = await post();
    secrets.on(GetSecretValueCommand).rejects(new Error("down"));
    expect(await deliver({ runId: id }, { receives: 20 })).toBe("kept");
    expect(hiddenFor()).toEqual([600]);
  });

  test("a message is kept when neither the table nor the queue answers", async () => {
    vi.stubEnv("MENTOR_RUNS_TABLE", "no-such-table");
    sqs.on(ChangeMessageVisibilityCommand).rejects(new Error("down"));
    expect(await deliver({ runId: `run_${"0".repeat(20)}` })).toBe("kept");
  });

  test("a bad key raises the alarm, and a mistyped name does not", async () => {
    await deliver({ runId: (await post("Nobody Known")).id });
    expect(alarming()).toEqual([]);
    const { id } = await post();
    anthropic.answers.push({ status: 401 });
    expect(await deliver({ runId: id })).toBe("acknowledged");
    expect(alarming()).toEqual([
      { event: "work_failed", workflow: "pre-session", runId: id, code: "model_unauthorized" },
    ]);
  });

  test("a message that cannot be read is dropped, and not quoted", async () => {
    expect(await deliver('{"runId": "Maya')).toBe("acknowledged");
    expect(logged).toEqual([{ event: "handler_failed", workflow: "pre-session", code: "invalid_request" }]);
  });
});

describe("the schedule's event", () => {
  test("a tick that could not finish goes to the queue, where it is tried for six hours", async () => {
    handler = workflowHandler("pre-session", async () => false);
    await handler(TICK, deadline);
    expect(sentTo("runs")).toEqual([TICK]);
    expect(await deliver(TICK, { age: 5 * HOUR })).toBe("kept");
    expect(await deliver(TICK, { age: 7 * HOUR })).toBe("acknowledged");
  });

  test("if the queue is down too it fails, so that Lambda retries it", async () => {
    sqs.on(SendMessageCommand).rejects(new Error("down"));
    await expect(workflowHandler("pre-session", async () => false)(TICK, deadline)).rejects.toThrow(
      "queue_unavailable",
    );
  });
});

test("an exception leaves a handler as its code and nothing else", async () => {
  const leaky = withErrorBoundary(() =>
    Promise.reject(Object.assign(new SyntaxError("Maya said"), { body: "Maya said" })),
  );
  const error = await leaky().catch((thrown) => thrown);
  expect([error.message, Object.getOwnPropertyNames(error).sort()]).toEqual(["internal", ["message", "stack"]]);
  expect(error.stack + JSON.stringify(logged)).not.toContain("Maya");
});

test.each([3000, 14 * MINUTE])(
  "with %i ms left, calls are aborted before the deadline and the lease ends after it",
  (left) => {
    vi.useFakeTimers();
    try {
      const end = Date.now() + left;
      const { signal, leaseUntil } = deadlineWithin({ getRemainingTimeInMillis: () => left });
      vi.advanceTimersByTime(left / 3);
      expect(signal.aborted).toBe(false);
      vi.advanceTimersByTime(end - Date.now() - 1000);
      expect([signal.aborted, leaseUntil > end]).toEqual([true, true]);
    } finally {
      vi.useRealTimers();
    }
  },
);

test("a run that the queue did not take is queued by the console's sweep, if nobody asks again", async () => {
  sqs.on(SendMessageCommand).rejectsOnce(new Error("down")).resolves({});
  await post();
  const [lost] = sentTo("runs");
  const later = Date.now() + 3 * MINUTE;
  vi.spyOn(Date, "now").mockReturnValue(later);
  // The console keeps the table that it started with. This comes last, since other tests cannot follow a reset.
  vi.resetModules();
  const { handler: consoleHandler } = await import("../../functions/console/handler.ts");
  await consoleHandler(SWEEP);
  expect(sentTo("runs")).toEqual([lost, lost]);
});
