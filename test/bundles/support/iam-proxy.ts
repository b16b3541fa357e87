import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { motoEndpoint } from "./resources.ts";

const SERVICES = { DynamoDB_20120810: "dynamodb", AmazonSQS: "sqs", secretsmanager: "secretsmanager" };

/** The permission that IAM would ask for. A call that is not understood gets one that no role has. */
function permissionFor(target = "", input, arnOf) {
  const [prefix, operation] = target.split(".");
  const resources = {
    dynamodb: () => `${arnOf(input.TableName)}${input.IndexName ? `/index/${input.IndexName}` : ""}`,
    sqs: () => arnOf(input.QueueUrl),
    secretsmanager: () => input.SecretId,
  };
  return { action: `${SERVICES[prefix]}:${operation}`, resource: resources[SERVICES[prefix]]?.() };
}

// DynamoDB's conditional writes are atomic and moto's are not, so moto gets one call at a time.
let lastCall = Promise.resolve();
function oneAtATime(call) {
  const result = lastCall.then(call);
  lastCall = result.catch(() => {});
  return result;
}

/**
 * A proxy for all of one function's AWS calls. It passes a call on to moto if `grants` has exactly that action on exactly that
 * resource, and otherwise refuses it as IAM would. It knows no wildcards, so a role that has one fails too.
 */
export async function startIamProxy(grants, arnOf) {
  const iam = { grants, calls: [] };
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    const { authorization, "content-type": type, "x-amz-target": target } = request.headers;
    const input = JSON.parse(body.toString() || "{}");
    const { action, resource } = permissionFor(target, input, arnOf);
    const fitsKey = ({ keys }) => !keys || keys.includes(input.Item?.collection?.S);
    const allowed = iam.grants.some(
      (grant) => grant.action === action && grant.resource === resource && fitsKey(grant),
    );
    iam.calls.push({ action, resource, allowed });
    if (!allowed) {
      response.writeHead(400, { "content-type": type }).end('{"__type":"AccessDeniedException"}');
      return;
    }
    const headers = { authorization, "content-type": type, "x-amz-target": target };
    const [status, reply] = await oneAtATime(async () => {
      const answer = await fetch(motoEndpoint(), { method: "POST", headers, body });
      return [answer.status, await answer.text()];
    });
    response.writeHead(status, { "content-type": type }).end(reply);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(iam, {
    endpoint: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  });
}
