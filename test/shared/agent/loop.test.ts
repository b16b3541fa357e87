import { describe, expect, it } from "vitest";
import * as z from "zod";
import { runAgent } from "../../../shared/agent/loop.ts";
import { userText } from "../../../shared/agent/model.ts";
import { scriptedModel } from "../../../shared/agent/models/scripted.ts";
import { defineTool } from "../../../shared/agent/tools.ts";
import { AppError } from "../../../shared/base/errors.ts";

const tool = (name, run) =>
  defineTool({ name, description: name, input: z.strictObject({ n: z.number().optional() }), run });

async function run(replies, tools = [], signal = new AbortController().signal) {
  const requests = [];
  const events = [];
  const model = scriptedModel(
    replies.map((reply) => (request) => {
      requests.push(request);
      return reply;
    }),
  );
  const result = await runAgent({ model, system: "s", tools, signal, onEvent: (event) => events.push(event.type) }, [
    userText("q"),
  ]);
  return { ...result, requests, events };
}

describe("the agent loop", () => {
  it("answers with the text alone, never the thinking", async () => {
    const { ending } = await run([{ thinking: "private musing", text: "42" }]);
    expect(ending).toEqual({ kind: "answered", text: "42" });
  });

  it("runs one turn's tool calls together and answers them in order", async () => {
    let release;
    const gate = new Promise((resolve) => {
      release = resolve;
    });
    // The first can finish only once the second has started.
    const tools = [tool("slow", () => gate.then(() => "first")), tool("fast", () => release() ?? "second")];
    const { ending, events } = await run(
      [{ tools: [{ name: "slow" }, { name: "fast" }] }, { text: "{{1}} {{2}}" }],
      tools,
    );
    expect(ending).toEqual({ kind: "answered", text: "first second" });
    expect(events).toEqual(["model_asked", "model_replied", "tool_ran", "tool_ran", "model_asked", "model_replied"]);
  });

  it("gives an error result for an unknown tool, a bad input and an exception, without the exception's text", async () => {
    const broken = tool("broken", () => {
      throw new Error("Maya's secret");
    });
    const calls = [{ name: "made_up" }, { name: "broken", input: { n: "x" } }, { name: "broken" }];
    const { requests } = await run([{ tools: calls }, { text: "ok" }], [broken]);
    expect(requests[1].messages.at(-1).content).toMatchObject([
      { is_error: true, content: "There is no such tool. The tools are: broken." },
      { is_error: true, content: expect.stringMatching(/^Invalid input\. n: /) },
      { is_error: true, content: "The tool failed." },
    ]);
  });

  it("does not let the model go on when a tool's source has failed", async () => {
    const down = tool("down", () => Promise.reject(new AppError("notion_unavailable", "down")));
    await expect(run([{ tools: [{ name: "down" }] }, { text: "made up" }], [down])).rejects.toMatchObject({
      code: "notion_unavailable",
    });
  });

  it("makes five calls at most, only grows the history, and forbids the tools on the last", async () => {
    let ran = 0;
    const { ending, requests } = await run(Array(9).fill({ tools: [{ name: "t" }] }), [tool("t", () => ++ran)]);
    expect(ending.kind).toBe("turn_limit");
    expect(ran).toBe(4);
    expect(requests.map(({ toolChoice }) => toolChoice)).toEqual(["auto", "auto", "auto", "auto", "none"]);
    expect(requests[4].tools).toHaveLength(1);
    expect(requests[4].messages.slice(0, 7)).toEqual(requests[3].messages);
  });

  it.each([
    ["max_tokens", "model_truncated"],
    ["model_context_window_exceeded", "model_truncated"],
    ["refusal", "model_refused"],
    ["schema_enforcement_failed", "invalid_answer"],
    ["stop_sequence", "unknown_stop"],
    ["compaction", "unknown_stop"],
  ])("ends on %s as %s, and runs no tool", async (stopReason, kind) => {
    let ran = 0;
    const { ending } = await run([{ text: "half", tools: [{ name: "t" }], stopReason }], [tool("t", () => ++ran)]);
    expect({ ending, ran }).toEqual({ ending: { kind }, ran: 0 });
  });

  it("carries on after a pause, keeping the text before it", async () => {
    const { ending } = await run([{ text: "one ", stopReason: "pause_turn" }, { text: "two" }]);
    expect(ending).toEqual({ kind: "answered", text: "one two" });
  });

  it("makes no call once it is aborted", async () => {
    await expect(run([{ text: "late" }], [], AbortSignal.abort())).rejects.toMatchObject({ name: "AbortError" });
  });
});
