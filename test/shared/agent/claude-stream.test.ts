import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, it } from "vitest";
import { userText } from "../../../shared/agent/model.ts";
import { claudeModel } from "../../../shared/agent/models/claude.ts";
import { STAND_IN_KEY, startAnthropic } from "../../stand-ins/anthropic.ts";
import { manualClock } from "../../support/services.ts";

const start = { type: "message_start", message: { usage: { input_tokens: 9, cache_read_input_tokens: 5 } } };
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
      ...block(2, { type: "text", text: "" }, { type: "text_delta", text: "On" }, { type: "text_delta", text: "e" }),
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

  it("keeps its stop reason when it is cut off inside a tool call", async () => {
    expect(await replyTo([start, ...call(0, '{"na'), ...end("max_tokens")])).toMatchObject({
      stopReason: "max_tokens",
    });
  });

  it.each([
    ["is empty", []],
    ["lacks its last event", [start, end("end_turn")[0]]],
    ["asks for a tool with half an input", [start, ...call(0, '{"na'), ...end("tool_use")]],
    ["adds to a block that never started", [start, ...call(0, "{}").slice(1), ...end("tool_use")]],
  ])("is no reply if it %s", async (_, events) => {
    await expect(replyTo(events)).rejects.toMatchObject({ code: "model_unavailable" });
  });

  it("is no reply if it is aborted half way", async () => {
    const deadline = new AbortController();
    const body = new ReadableStream({
      start: (stream) => stream.enqueue(Buffer.from(framesOf([start, ...call(0, "{}")]))),
      pull: () => deadline.abort(),
    });
    await expect(ask({ fetch: async () => new Response(body) }, deadline.signal)).rejects.toMatchObject({
      name: "AbortError",
    });
  });

  it("is not sought where a redirect points", async () => {
    const elsewhere = await startAnthropic();
    const server = createServer((_, response) =>
      response.writeHead(307, { location: `${elsewhere.url}/v1/messages` }).end(),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    const error = await ask({ baseUrl: `http://127.0.0.1:${server.address().port}` }).catch((caught) => caught);
    server.close().closeAllConnections();
    await elsewhere.close();
    expect([error.code, elsewhere.requests]).toEqual(["model_unavailable", []]);
  });
});
