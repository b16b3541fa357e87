import type * as z from "zod";
import { AppError } from "../base/errors.ts";
import { describeIssues, toJsonSchema } from "./json-schema.ts";
import type { ToolCall, ToolResult, ToolSpec } from "./model.ts";

/** An error whose message is sent to the model. The message of any other error is withheld. */
export class ToolError extends Error {}

export type Tool = ToolSpec & { run(input: unknown): Promise<unknown> };

export type ToolOutcome = { call: ToolCall; result: ToolResult; durationMs: number };

export function defineTool<Input extends z.ZodObject>(tool: {
  name: string;
  description: string;
  input: Input;
  run(input: z.output<Input>): unknown;
}): Tool {
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: toJsonSchema(tool.input),
    async run(input) {
      const parsed = tool.input.safeParse(input);
      if (!parsed.success) throw new ToolError(`Invalid input. ${describeIssues(parsed.error)}`);
      return tool.run(parsed.data);
    },
  };
}

/**
 * Runs the calls together and answers every one, in order.
 * An `AppError`, such as an outage, is thrown once all the calls have ended, so that the model cannot answer without the data.
 */
export async function runTools(
  tools: readonly Tool[],
  calls: readonly ToolCall[],
  onOutcome: (outcome: ToolOutcome) => void,
): Promise<ToolResult[]> {
  const appErrors: AppError[] = [];

  async function answer(call: ToolCall): Promise<ToolResult> {
    const started = performance.now();
    const result: ToolResult = { type: "tool_result", tool_use_id: call.id, content: "" };
    try {
      const output = await toolNamed(call.name, tools).run(call.input);
      result.content = typeof output === "string" ? output : JSON.stringify(output);
    } catch (error) {
      if (error instanceof AppError) appErrors.push(error);
      result.content = error instanceof ToolError ? error.message : "The tool failed.";
      result.is_error = true;
    }
    onOutcome({ call, result, durationMs: performance.now() - started });
    return result;
  }

  const results = await Promise.all(calls.map(answer));
  if (appErrors[0]) throw appErrors[0];
  return results;
}

function toolNamed(name: string, tools: readonly Tool[]): Tool {
  const tool = tools.find((each) => each.name === name);
  if (!tool) throw new ToolError(`There is no such tool. The tools are: ${tools.map((each) => each.name).join(", ")}.`);
  return tool;
}
