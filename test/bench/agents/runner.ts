import Anthropic from "@anthropic-ai/sdk";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import * as z from "zod";
import { KEY, MAX_CALLS, MAX_TOKENS, MODEL, QUESTION, SYSTEM, TOOLS } from "./task.ts";

export function createAgent(baseURL: string) {
  const client = new Anthropic({ apiKey: KEY, baseURL, openTelemetry: false });
  const tools = TOOLS.map((tool) => betaZodTool({ ...tool, inputSchema: z.object({ name: z.string() }) }));
  return async () => {
    const { content } = await client.beta.messages.toolRunner({
      model: MODEL,
      max_tokens: MAX_TOKENS,
      max_iterations: MAX_CALLS,
      stream: true,
      // Without a thread on the server, it sends the same history as the others.
      thread: false,
      system: SYSTEM,
      tools,
      messages: [{ role: "user", content: QUESTION }],
    });
    return content.at(-1).text;
  };
}
