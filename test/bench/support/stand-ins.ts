import { createHash } from "node:crypto";
import { runQueueVariable, SECRETS, TRACE_QUEUE_VARIABLE } from "../../../shared/wiring/aws/deployment.ts";
import { anthropicStandIn, STAND_IN_KEY } from "../../stand-ins/anthropic.ts";
import { startDynamo } from "../../stand-ins/dynamo.ts";
import { notionStandIn } from "../../stand-ins/notion.ts";
import { paragraph } from "../../stand-ins/notion-blocks.ts";
import { studentsRoot } from "../../stand-ins/notion-students.ts";
import { SESSION } from "./inputs.ts";
import { listen, replyOf } from "./loopback.ts";
import { nowMs } from "./processes.ts";

/** A database of students, where the session's student has one earlier session. */
async function startNotion() {
  const notion = notionStandIn();
  notion.limits.perMinute = Number.POSITIVE_INFINITY;
  const root = studentsRoot(notion, "database");
  const facts = { path: "Data Science", currentProject: "Customer churn model" };
  const student = root.addStudent(SESSION.student, facts, [paragraph("Shift supervisor at a café.")]);
  notion.addPage(student, "2026-12-15", [paragraph("Started cleaning the loyalty data.")]);
  return { ...(await notion.listen()), token: notion.token, root: root.id };
}

/** SQS takes any message, and Secrets Manager gives the stand-ins' keys. */
const startQueuesAndSecrets = (secrets: Record<string, string>) =>
  listen((text) => {
    const { SecretId, MessageBody } = JSON.parse(text);
    const reply = SecretId
      ? { SecretString: secrets[SecretId] }
      : { MessageId: "1", MD5OfMessageBody: createHash("md5").update(MessageBody).digest("hex") };
    return { type: "application/x-amz-json-1.0", body: JSON.stringify(reply) };
  });

export type StandIns = Awaited<ReturnType<typeof startStandIns>>;

/** Every service that the post-session Lambda talks to, on loopback. `env` points it there. */
export async function startStandIns() {
  const [dynamo, notion] = await Promise.all([startDynamo(), startNotion()]);
  const aws = await startQueuesAndSecrets({ anthropic: STAND_IN_KEY, notion: notion.token });
  const modelRequestsAt: number[] = [];
  const claude = await listen(async (body, { url, method, headers }) => {
    modelRequestsAt.push(nowMs());
    return replyOf(await anthropicStandIn().fetch(`http://127.0.0.1${url}`, { method, headers, body }));
  });

  return {
    dynamo,
    modelRequestsAt,
    env: {
      ...dynamo.env,
      AWS_ENDPOINT_URL: aws.url,
      AWS_ENDPOINT_URL_DYNAMODB: dynamo.endpoint,
      AWS_LAMBDA_FUNCTION_NAME: "post-session",
      ANTHROPIC_BASE_URL: claude.url,
      NOTION_BASE_URL: notion.url,
      NOTION_ROOT: notion.root,
      [SECRETS.ANTHROPIC_API_KEY.variable]: "anthropic",
      [SECRETS.NOTION_TOKEN.variable]: "notion",
      [TRACE_QUEUE_VARIABLE]: `${aws.url}/traces`,
      [runQueueVariable("post-session")]: `${aws.url}/post-session`,
    },
    close: () => Promise.all([dynamo, notion, aws, claude].map((server) => server.close())),
  };
}
