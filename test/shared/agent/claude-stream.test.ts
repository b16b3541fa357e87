import { inspect } from "node:util";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { userText } from "../../../shared/agent/model.ts";
import { claudeModel } from "../../../shared/agent/models/claude.ts";
import { STAND_IN_KEY } from "../../stand-ins/anthropic.ts";
import { manualClock } from "../../support/services.ts";

const start = {
  type: "message_start",
  message: { content: [], usage: { input_tokens: 9, cache_read_input_tokens: 5 } },
};
const block = (index, content_block, ...deltas) => [
  { type: "content_block_start", index, content_block },
  ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
  { type: "content_block_stop", index },
];
const call = (index, ...pieces) =>
  block(
    index,
    { type: "tool_use", id: `call_${index}`, name: "look", input: {} },
    ...pieces.map((partial_json) => ({ type: "input_json_delta", partial_json })),
  );
const text = (index, ...pieces) =>
  block(index, { type: "text", text: "" }, ...pieces.map((piece) => ({ type: "text_delta", text: piece })));
const end = (stop_reason) => [
  { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: 7, input_tokens: null } },
  { type: "message_stop" },
];

const framesOf = (events) => events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");

const ask = (connection, signal = new AbortController().signal) =>
  claudeModel({ id: "claude-opus-5-5", apiKey: STAND_IN_KEY, clock: manualClock("2026-12-22"), ...connection }).reply({
    system: "s",
    messages: [userText("q")],
    tools: [],
    toolChoice: "auto",
    signal,
  });
const replyTo = (events) => ask({ fetch: async () => new Response(framesOf(events)) });

describe("a streamed reply", () => {
  it("is put together from its pieces, with the latest of each token count", async () => {
    const reply = await replyTo([
      start,
      ...block(
        0,
        { type: "thinking", thinking: "", signature: "" },
        { type: "thinking_delta", thinking: "Hm" },
        { type: "thinking_delta", thinking: "m." },
        { type: "signature_delta", signature: "signed" },
      ),
      ...block(1, { type: "redacted_thinking", data: "hidden" }),
      { type: "event_of_the_future" },
      ...text(2, "On", "e"),
      ...call(3, '{"na', 'me":"Maya"}'),
      ...call(4, ""),
      ...end("tool_use"),
    ]);
    expect(reply).toEqual({
      content: [
        { type: "thinking", thinking: "Hmm.", signature: "signed" },
        { type: "redacted_thinking", data: "hidden" },
        { type: "text", text: "One" },
        { type: "tool_use", id: "call_3", name: "look", input: { name: "Maya" } },
        { type: "tool_use", id: "call_4", name: "look", input: {} },
      ],
      stopReason: "tool_use",
      usage: { inputTokens: 9, outputTokens: 7, cacheReadTokens: 5, cacheWriteTokens: 0 },
    });
  });

  it("keeps its stop reason when it is cut off anywhere inside a tool call", async () => {
    const json = String.raw`{"name":"Ma\"y\u00e1","n":[-1.5e3,true,null],"more":{"a":false}}`;
    for (let length = 1; length < json.length; length++) {
      const reply = await replyTo([start, ...call(0, json.slice(0, length)), ...end("max_tokens")]);
      expect(reply.stopReason).toBe("max_tokens");
    }
  });

  it.each([
    ["is empty", []],
    ["lacks its last event", [start, end("end_turn")[0]]],
    ["asks for a tool with half an input", [start, ...call(0, '{"na'), ...end("tool_use")]],
    ["adds to a block that never started", [start, ...call(0, "{}").slice(1), ...end("tool_use")]],
    ["starts with block 1", [start, ...text(1, "Yes"), ...end("end_turn")]],
    ["starts with block 1 and has more", [start, ...text(1, "Do not"), ...text(2, " submit"), ...end("end_turn")]],
    ["starts with a tool call in block 1", [start, ...call(1, '{"name":"Maya"}'), ...end("tool_use")]],
    ["skips a block", [start, ...text(0, "Do"), ...text(2, " submit"), ...end("end_turn")]],
    ["starts a block twice", [start, ...text(0, "Do"), ...text(0, " submit"), ...end("end_turn")]],
  ])("is rejected if it %s", async (_, events) => {
    await expect(replyTo(events)).rejects.toMatchObject({
      code: "model_unavailable",
      message: expect.stringContaining("incomplete or damaged"),
    });
  });

  it("is asked for again if it starts with block 1", async () => {
    const streams = [1, 0].map((index) => framesOf([start, ...text(index, `Block ${index}`), ...end("end_turn")]));
    const reply = await ask({ fetch: async () => new Response(streams.shift()) });
    expect(reply.content).toEqual([{ type: "text", text: "Block 0" }]);
  });

  it("is neither printed nor quoted if an event is not JSON", async () => {
    const printed = ["debug", "info", "log", "warn", "error"].map((level) => vi.spyOn(console, level));
    onTestFinished(() => void vi.restoreAllMocks());
    const frames = `${framesOf([start])}event: content_block_delta\ndata: {Maya said\n\n`;
    const error = await ask({ fetch: async () => new Response(frames) }).catch((caught) => caught);
    expect(error.code).toBe("model_unavailable");
    expect(inspect(error)).not.toContain("Maya");
    expect(printed.flatMap((spy) => spy.mock.calls)).toEqual([]);
  });

  it("is rejected if it is aborted half way", async () => {
    const deadline = new AbortController();
    const body = new ReadableStream({
      start: (stream) => stream.enqueue(Buffer.from(framesOf([start, ...call(0, "{}")]))),
      pull: () => deadline.abort(),
    });
    await expect(ask({ fetch: async () => new Response(body) }, deadline.signal)).rejects.toMatchObject({
      name: "AbortError",
    });
  });
});
