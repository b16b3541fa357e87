import { ChatAnthropic } from "@langchain/anthropic";
import { createAgent as createLangChainAgent, tool } from "langchain";
import * as z from "zod";
import { KEY, MAX_TOKENS, MODEL, QUESTION, SYSTEM, TOOLS } from "./task.ts";

export function createAgent(anthropicApiUrl: string) {
  const agent = createLangChainAgent({
    model: new ChatAnthropic({ model: MODEL, apiKey: KEY, anthropicApiUrl, maxTokens: MAX_TOKENS, streaming: true }),
    systemPrompt: SYSTEM,
    tools: TOOLS.map(({ run, ...named }) => tool(run, { ...named, schema: z.object({ name: z.string() }) })),
  });
  return async () => (await agent.invoke({ messages: [{ role: "user", content: QUESTION }] })).messages.at(-1).text;
}
