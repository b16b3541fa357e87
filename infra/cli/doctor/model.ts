import { toJsonSchema } from "../../../shared/agent/json-schema.ts";
import { type Model, type ModelRequest, userText } from "../../../shared/agent/model.ts";
import { ServerError } from "../../../shared/agent/server-error.ts";
import { isLocalModel, OFFLINE_MODEL, WORKFLOWS, type WorkflowName } from "../../../shared/base/names.ts";
import { collapseSpace, withoutControls } from "../../../shared/base/text.ts";
import { TOOL_DEFINITIONS } from "../../../shared/drafting/context/tools.ts";
import type { Services } from "../../../shared/runs/services.ts";
import { WORKFLOW_BY_NAME } from "../../../shared/workflows/index.ts";
import { type Check, failed, ok, warning } from "./check.ts";

/** About what an hour's transcript, the instructions, the student's record and the answer come to. */
const SESSION_TOKENS = 20_000;
const LONGEST_QUOTE = 500;

export async function checkModel(services: Services, signal: AbortSignal): Promise<Check[]> {
  if (services.modelId === OFFLINE_MODEL) {
    const message =
      "offline, so drafts are made without a language model, as a demonstration. Set MENTOR_MODEL to use Claude or a local model.";
    return [ok("model", message)];
  }
  const model = await services.model();
  const checks: Check[] = [];
  for (const workflow of WORKFLOWS) {
    const check = await checkWorkflow(model, workflow, signal);
    checks.push(check);
    // Only a rejection is specific to this workflow. A bad key or an outage would repeat for each one, so stop.
    if (check.status === "failed" && check.code !== "model_rejected") return checks;
  }
  return isLocalModel(model.id) ? [...checks, await checkContext(model, signal)] : checks;
}

/** Any reply will do: a server checks the schema and the tools before it answers at all. */
async function checkWorkflow(model: Model, workflow: WorkflowName, signal: AbortSignal): Promise<Check> {
  const request: ModelRequest = {
    system: "This is a connection test. Call no tool, and give the shortest answer that fits the schema.",
    messages: [userText("Leave every list and text empty.")],
    tools: Object.entries(TOOL_DEFINITIONS).map(([name, { description, input }]) => ({
      name,
      description,
      inputSchema: toJsonSchema(input),
    })),
    toolChoice: "auto",
    answerSchema: toJsonSchema(WORKFLOW_BY_NAME[workflow].answer),
    signal,
  };
  try {
    const { schemaInPrompt } = await model.reply(request);
    // A local model is sent the schema only when it may call no tool.
    if (isLocalModel(model.id)) await model.reply({ ...request, toolChoice: "none" });
    if (!schemaInPrompt) return ok("model", `${model.id} accepts the answer schema and tools of ${workflow}.`);
    return warning(
      "model",
      "schema_in_prompt",
      `${model.id} will not enforce the answer schema of ${workflow}, so it is sent in the prompt. Drafts are checked as usual, and may need a repair more often.`,
    );
  } catch (error) {
    const check = failed("model", error);
    const isUnexplained = error instanceof ServerError && error.code === "model_rejected";
    const message = isUnexplained ? `${model.id} rejects the test request of ${workflow}.` : check.message;
    return { ...check, message: message + serverWordsOf(error) };
  }
}

/** The requests above are short enough for any context, and a real one is not. */
function checkContext(model: Model, signal: AbortSignal): Promise<Check> {
  const filler = " a".repeat(SESSION_TOKENS);
  const session = `a session of about an hour (${SESSION_TOKENS} tokens)`;
  return model
    .reply({
      system: "This is a test of the context's length.",
      messages: [userText(`${filler}\n\nReply with an empty object.`)],
      tools: [],
      toolChoice: "none",
      answerSchema: { type: "object", properties: {}, additionalProperties: false },
      signal,
    })
    .then(
      () => ok("model", `The context of ${model.id} holds ${session}.`),
      (error: unknown) => {
        const check = failed("model", error);
        return { ...check, message: `Tried ${session}. ${check.message}${serverWordsOf(error)}` };
      },
    );
}

/** Only doctor may show these words: its requests hold nothing about a student for the server to repeat. */
function serverWordsOf(error: unknown): string {
  const words = error instanceof ServerError ? error.serverWords() : undefined;
  return words ? ` The server said: "${collapseSpace(withoutControls(words)).slice(0, LONGEST_QUOTE)}"` : "";
}
