import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DeleteMessageCommand, ReceiveMessageCommand } from "@aws-sdk/client-sqs";
import { gatewayEvent, queueEvent } from "../../support/aws-events.ts";
import { constructOf } from "../../support/template.ts";
import { mentor } from "./command.ts";
import { startIamProxy } from "./iam-proxy.ts";
import { startLambda } from "./lambda.ts";
import { API_HOST, CREDENTIALS, createResources, motoEndpoint } from "./resources.ts";
import { synth } from "./synth.ts";

/** What Lambda itself needs from a function's role to poll a queue for it. */
const POLLING = ["sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes"];

/**
 * The stack, from `cdk synth` to running bundles. Routes, queue mappings, the schedule's event, environments and roles
 * all come from the template. `standIns` adds only the addresses of the Anthropic and Notion stand-ins.
 * Secrets have fixed names, so each test file takes a `region` of its own.
 */
export async function startSystem({ region, settings, standIns }) {
  const awsEnv = (endpoint) => ({
    AWS_ENDPOINT_URL: endpoint,
    AWS_REGION: region,
    AWS_ACCESS_KEY_ID: CREDENTIALS.accessKeyId,
    AWS_SECRET_ACCESS_KEY: CREDENTIALS.secretAccessKey,
    AWS_EC2_METADATA_DISABLED: "true",
  });
  const ownerEnv = awsEnv(motoEndpoint());
  const folder = mkdtempSync(join(tmpdir(), "mentor-stack-"));
  const { out, template } = await synth(folder, settings);
  const resources = await createResources(template, region);
  const { stack, sqs, values } = resources;

  const functions = {};
  for (const { id, Metadata, Handler, Timeout, Environment } of stack.all("Lambda::Function")) {
    const iam = await startIamProxy(stack.grantsOf(id), resources.arnOf);
    const env = { ...Environment.Variables, ...standIns, ...awsEnv(iam.endpoint), AWS_LAMBDA_FUNCTION_NAME: id };
    const bundle = join(out, Metadata["aws:asset:path"]);
    const lambda = startLambda({ folder: bundle, handler: Handler, timeoutSeconds: Timeout, env });
    functions[constructOf(id)] = { ...lambda, iam, bundle };
  }
  const functionAt = (reference) => functions[constructOf(reference.replace(/\.Arn$/, ""))];

  const mappings = stack.all("Lambda::EventSourceMapping").map((mapping) => {
    const queue = stack.all("SQS::Queue").find(({ id }) => values.get(`${id}.Arn`) === mapping.EventSourceArn);
    return { ...mapping, QueueUrl: values.get(queue.id), target: functionAt(mapping.FunctionName) };
  });

  async function deliver({ QueueUrl, EventSourceArn, BatchSize, target }, remainingMs) {
    for (const action of POLLING) {
      const allowed = target.iam.grants.some((grant) => grant.action === action && grant.resource === EventSourceArn);
      if (!allowed) throw new Error(`Lambda could not poll ${EventSourceArn}: the role lacks ${action}.`);
    }
    const receive = { QueueUrl, MaxNumberOfMessages: BatchSize, AttributeNames: ["All"] };
    const { Messages = [] } = await sqs.send(new ReceiveMessageCommand(receive));
    if (Messages.length === 0) return [];
    const { batchItemFailures } = await target.invoke(queueEvent(Messages), remainingMs);
    for (const { MessageId, ReceiptHandle } of Messages) {
      if (batchItemFailures.some(({ itemIdentifier }) => itemIdentifier === MessageId)) continue;
      await sqs.send(new DeleteMessageCommand({ QueueUrl, ReceiptHandle }));
    }
    return Messages.map(({ Body }) => Body);
  }

  const delivered = [];
  return {
    ...resources,
    functions,
    mentor: (args, { stdin, env } = {}) => mentor(args, { cwd: folder, env: { ...ownerEnv, ...env }, stdin }),
    /** Every message body that has passed through a queue. */
    delivered,
    output: (name) => stack.outputs()[name].Value,
    queueOf: (name) => mappings.find(({ target }) => target === functions[name]).QueueUrl,
    logs: () => Object.values(functions).reduce((text, { logs }) => text + logs(), ""),
    /** Returns the AWS calls that were refused, and clears the list. */
    takeRefused: () =>
      Object.entries(functions).flatMap(([name, { iam }]) =>
        iam.calls.splice(0).flatMap(({ allowed, action }) => (allowed ? [] : [`${name} ${action}`])),
      ),

    /** An HTTP request, through the template's routes. */
    async request(path, { token = resources.token, base64, ...init } = {}) {
      const headers = { ...(token && { authorization: `Bearer ${token}` }), ...init.headers };
      const event = await gatewayEvent(new Request(`https://${API_HOST}${path}`, { ...init, headers }), { base64 });
      const routeAt = (key) => stack.all("ApiGatewayV2::Route").find(({ RouteKey }) => RouteKey === key);
      const { Target } = routeAt(`${event.requestContext.http.method} ${event.rawPath}`) ?? routeAt("$default");
      const { IntegrationUri } = stack
        .all("ApiGatewayV2::Integration")
        .find(({ id }) => Target === `integrations/${id}`);
      const reply = await functionAt(IntegrationUri).invoke(event);
      const json = reply.body && reply.headers["content-type"]?.includes("json") ? JSON.parse(reply.body) : undefined;
      return { status: reply.statusCode, headers: reply.headers, text: reply.body, json };
    },

    fireSchedule() {
      const { Target } = stack.all("Scheduler::Schedule").find(({ id }) => id === "Briefs");
      return functionAt(Target.Arn).invoke(JSON.parse(Target.Input));
    },

    /** Delivers every visible message, with as many workers on each queue as the template allows. */
    async drainQueues({ remainingMs } = {}) {
      const pollers = mappings.flatMap((mapping) => Array(mapping.ScalingConfig.MaximumConcurrency).fill(mapping));
      for (;;) {
        const bodies = (await Promise.all(pollers.map((mapping) => deliver(mapping, remainingMs)))).flat();
        if (bodies.length === 0) return;
        delivered.push(...bodies);
      }
    },

    async close() {
      for (const { stop, iam } of Object.values(functions)) {
        stop();
        iam.close();
      }
      await resources.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
