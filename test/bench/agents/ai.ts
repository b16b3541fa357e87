import { createAnthropic } from "@ai-sdk/anthropic";
import { stepCountIs, streamText, tool } from "ai";
import * as z from "zod";
import { KEY, MAX_CALLS, MAX_TOKENS, MODEL, QUESTION, SYSTEM, TOOLS } from "./task.ts";

export function createAgent(url: string) {
  const model = createAnthropic({ apiKey: KEY, baseURL: `${url}/v1` })(MODEL);
  const tools = Object.fromEntries(
    TOOLS.map(({ name, description, run }) => [
      name,
      tool({ description, inputSchema: z.object({ name: z.string() }), execute: run }),
    ]),
  );
  const settings = { model, system: SYSTEM, tools, maxOutputTokens: MAX_TOKENS, stopWhen: stepCountIs(MAX_CALLS) };
  return async () => await streamText({ ...settings, prompt: QUESTION }).text;
}
