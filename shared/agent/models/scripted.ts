import * as z from "zod";
import { readJsonFile } from "../../base/data-file.ts";
import { AppError } from "../../base/errors.ts";
import { type Message, type Model, type ModelRequest, NO_USAGE, type ReplyBlock } from "../model.ts";

const scriptedReply = z.strictObject({
  thinking: z.string().optional(),
  text: z.string().optional(),
  tools: z.array(z.strictObject({ name: z.string(), input: z.unknown().optional() })).optional(),
  stopReason: z.string().optional(),
});
export type ScriptedReply = z.output<typeof scriptedReply>;

const scriptFile = z.strictObject({ version: z.literal(1).optional(), replies: z.array(scriptedReply).min(1) });

export const readScript = (path: string): ScriptedReply[] => readJsonFile(path, scriptFile).replies;

/** Replays replies in order. `{{1}}` in one stands for the first tool result so far, `{{2}}` for the second. */
export function scriptedModel(replies: readonly (ScriptedReply | ((request: ModelRequest) => ScriptedReply))[]): Model {
  let asked = 0;
  return {
    id: "scripted",
    async reply(request) {
      const next = replies[asked++];
      if (!next)
        throw new AppError(
          "invalid_data_file",
          `The script has no reply ${asked}. End it with a reply that calls no tool.`,
        );
      const {
        thinking,
        text,
        tools = [],
        stopReason,
      } = withResults(typeof next === "function" ? next(request) : next, request.messages);
      const thought = { type: "thinking", thinking, signature: "scripted" } as const;
      const content: ReplyBlock[] = [
        ...(thinking === undefined ? [] : [thought]),
        ...(text ? [{ type: "text", text } as const] : []),
        ...tools.map(
          ({ name, input = {} }, at) => ({ type: "tool_use", id: `call_${asked}_${at + 1}`, name, input }) as const,
        ),
      ];
      return { content, stopReason: stopReason ?? (tools.length > 0 ? "tool_use" : "end_turn"), usage: NO_USAGE };
    },
  };
}

function withResults(reply: ScriptedReply, messages: readonly Message[]): ScriptedReply {
  const results = messages.flatMap(({ content }) =>
    content.flatMap((block) => (block.type === "tool_result" ? block.content : [])),
  );
  const fill = (placeholder: string, number: string): string => {
    const result = results[Number(number) - 1];
    if (result !== undefined) return result;
    throw new AppError(
      "invalid_data_file",
      `The script uses ${placeholder} before there is such a tool result. Call the tool in an earlier reply.`,
    );
  };
  return JSON.parse(
    JSON.stringify(reply, (_, value: unknown) =>
      typeof value === "string" ? value.replace(/\{\{(\d+)\}\}/g, fill) : value,
    ),
  );
}
