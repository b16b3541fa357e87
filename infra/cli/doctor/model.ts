import { toJsonSchema } from "../../../shared/agent/json-schema.ts";
import { userText } from "../../../shared/agent/model.ts";
import { OFFLINE_MODEL, WORKFLOWS } from "../../../shared/base/names.ts";
import { TOOL_DEFINITIONS } from "../../../shared/drafting/context/tools.ts";
import type { Services } from "../../../shared/runs/services.ts";
import { WORKFLOW_BY_NAME } from "../../../shared/workflows/index.ts";
import { type Check, failed, ok } from "./check.ts";

/** Any reply will do: the API checks the schemas and tools before it answers at all. */
export async function checkModel(services: Services, signal: AbortSignal): Promise<Check[]> {
  if (services.modelId === OFFLINE_MODEL) {
    return [ok("model", "offline, so drafts are made without a language model. Set MENTOR_MODEL to use Claude.")];
  }
  const model = await services.model();
  const tools = Object.entries(TOOL_DEFINITIONS).map(([name, { description, input }]) => ({
    name,
    description,
    inputSchema: toJsonSchema(input),
  }));
  const checks: Check[] = [];
  for (const workflow of WORKFLOWS) {
    const request = {
      system: "This is a connection test. Call no tool, and give the shortest answer that fits the schema.",
      messages: [userText("Leave every list and text empty.")],
      tools,
      toolChoice: "auto" as const,
      answerSchema: toJsonSchema(WORKFLOW_BY_NAME[workflow].answer),
      signal,
    };
    const check = await model.reply(request).then(
      () => ok("model", `${model.id} accepts the answer schema and tools of ${workflow}.`),
      (error: unknown) => failed("model", error),
    );
    // Only a rejection is specific to this workflow. A bad key or an outage would repeat for each one, so stop.
    if (check.status === "failed" && check.code !== "model_rejected") return [...checks, check];
    const rejected = `${model.id} rejects the answer schema or tools of ${workflow}. Set MENTOR_MODEL to a model with structured output.`;
    checks.push(check.status === "ok" ? check : { ...check, message: rejected });
  }
  return checks;
}
