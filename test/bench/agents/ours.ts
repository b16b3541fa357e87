import * as z from "zod";
import { answerOf } from "../../../shared/agent/endings.ts";
import { runAgent } from "../../../shared/agent/loop.ts";
import { userText } from "../../../shared/agent/model.ts";
import { claudeModel } from "../../../shared/agent/models/claude.ts";
import { defineTool } from "../../../shared/agent/tools.ts";
import { KEY, MAX_CALLS, MODEL, QUESTION, SYSTEM, TOOLS } from "./task.ts";

export function createAgent(baseUrl: string) {
  const model = claudeModel({ id: MODEL, apiKey: KEY, baseUrl });
  const tools = TOOLS.map((tool) => defineTool({ ...tool, input: z.object({ name: z.string() }) }));
  return async () => {
    const agent = { model, system: SYSTEM, tools, signal: new AbortController().signal };
    return answerOf((await runAgent(agent, [userText(QUESTION)], MAX_CALLS)).ending);
  };
}
