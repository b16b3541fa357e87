import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { userText } from "../../../shared/agent/model.ts";
import { claudeModel } from "../../../shared/agent/models/claude.ts";
import { STAND_IN_KEY, startAnthropic } from "../../stand-ins/anthropic.ts";
import { sampleReply, sampleSession } from "../../support/answers.ts";
import { testCli } from "../../support/cli.ts";
import { serverAnswering, UPGRADE_HEADERS } from "../../support/http-server.ts";
import { manualClock, runOnce, testServices } from "../../support/services.ts";

let anthropic;
beforeEach(async () => {
  anthropic = await startAnthropic();
});
afterEach(async () => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  await anthropic.close();
});

const claude = (options = {}) =>
  claudeModel({
    id: "claude-opus-5-5",
    apiKey: STAND_IN_KEY,
    baseUrl: anthropic.url,
    clock: manualClock("2026-12-22"),
    ...options,
  });
const ask = (changes = {}, model = claude()) =>
  model.reply({
    system: "s",
    messages: [userText("q")],
    tools: [],
    toolChoice: "auto",
    signal: new AbortController().signal,
    ...changes,
  });

describe("Claude, through the real SDK", () => {
  it("drafts in one call that already holds the context, the last notes and the guide", async () => {
    const run = await runOnce(testServices({ model: claude() }), "post-session", sampleSession);
    expect(run.status).toBe("completed");
    expect(anthropic.requests).toHaveLength(1);
    const { body } = anthropic.requests[0];
    const [context, notes, guide] = body.messages[2].content.map(({ content }) => content);
    expect(context).toContain("Shift supervisor");
    expect(notes).toContain("Clean the loyalty data");
    expect(guide).toContain("Common blockers");
    expect(body.output_config.format.schema.required).toContain("actionItems");
    expect(body.system[0].cache_control).toEqual({ type: "ephemeral" });
    expect(JSON.stringify([body.system, body.tools, body.output_config])).not.toMatch(/Maya|Okafor/);
  });

  it.each(["pre-session", "new-student"])("has the %s request accepted", async (workflow) => {
    const request =
      workflow === "new-student"
        ? { ...sampleSession, student: "Maya Okafor", allow: ["student_exists"] }
        : { student: "Maya Okafor" };
    expect(await runOnce(testServices({ model: claude() }), workflow, request)).toMatchObject({ status: "completed" });
  });

  it("hands thinking back untouched through tool calls and a repair, and never shows it", async () => {
    anthropic.answers.push(
      {
        thinking: "MUSING",
        tools: [{ name: "get_latest_session_notes", input: { before: "2026-11-17" } }, { name: "nope" }],
      },
      { thinking: "MUSING", text: "not JSON" },
      { thinking: "MUSING", ...sampleReply() },
    );
    const run = await runOnce(testServices({ model: claude() }), "post-session", sampleSession);
    expect(run.status).toBe("completed");
    expect(JSON.stringify(anthropic.requests[2].body)).toContain("First look at the loyalty export");
    expect(JSON.stringify(run)).not.toContain("MUSING");
  });

  it("sends a reply's blocks back with no field added", async () => {
    anthropic.answers.push({ thinking: "Hm.", text: "Looking.", tools: [{ name: "nope", input: { a: 1 } }] });
    await runOnce(testServices({ model: claude() }), "post-session", sampleSession);
    expect(anthropic.requests[1].body.messages.at(-2).content).toEqual([
      { type: "thinking", thinking: "Hm.", signature: "signature-1" },
      { type: "text", text: "Looking." },
      { type: "tool_use", id: "toolu_1_0", name: "nope", input: { a: 1 } },
    ]);
  });

  const DECLINED = "The model declined this request. Try again with other instructions or another model.";
  it.each([
    ["cyber", expect.stringMatching(/category was "cyber"\. Harmless work in computer security .* a local one\.$/)],
    ["frontier_llm", expect.stringMatching(/category was "frontier_llm"\. Harmless work in AI/)],
    ["constructor", `${DECLINED} The refusal's category was "constructor".`],
    [null, DECLINED],
    ["Maya said so", DECLINED],
    ["a".repeat(41), DECLINED],
    [["bio"], DECLINED],
  ])("tells the mentor a refusal's category only if it is a plain identifier: %j", async (category, message) => {
    anthropic.answers.push({
      stopReason: "refusal",
      stopDetails: { type: "refusal", category, explanation: "ECHOED" },
    });
    const run = await runOnce(testServices({ model: claude() }), "post-session", sampleSession);
    expect(run.error).toEqual({ code: "model_refused", message });
  });

  it("gets model_rejected from the stand-in for a missing tool result or an unsupported schema keyword", async () => {
    const call = { role: "assistant", content: [{ type: "tool_use", id: "a", name: "t", input: {} }] };
    await expect(ask({ messages: [userText("q"), call, userText("go")] })).rejects.toMatchObject({
      code: "model_rejected",
    });
    await expect(ask({ answerSchema: { type: "string", maxLength: 3 } })).rejects.toMatchObject({
      code: "model_rejected",
    });
  });

  it.each([
    [{ status: 400 }, "model_rejected", 1],
    [{ status: 401 }, "model_unauthorized", 1],
    [{ status: 402 }, "spend_limit", 1],
    [{ status: 404 }, "model_not_found", 1],
    [{ status: 429, errorCode: "enforced_spend_limit_reached" }, "spend_limit", 1],
    [{ status: 429, headers: { "retry-after": "3600" } }, "model_rate_limited", 1],
    [{ status: 429, headers: { "retry-after": "1" } }, "model_rate_limited", 3],
    [{ status: 529 }, "model_unavailable", 3],
    [{ text: "half", stream: "dropped" }, "model_unavailable", 3],
    [{ text: "half", stream: "overloaded" }, "model_unavailable", 3],
  ])("reads %j as %s after %i requests, without the server's message", async (answer, code, requests) => {
    anthropic.answers.push(...Array(3).fill({ message: "ECHOED", ...answer }));
    const error = await ask().catch((caught) => caught);
    expect(error.code).toBe(code);
    expect(error.message).not.toContain("ECHOED");
    expect(anthropic.requests).toHaveLength(requests);
  });

  it("recovers from a dropped stream", async () => {
    anthropic.answers.push({ text: "ha", stream: "dropped" }, { text: "whole" });
    expect((await ask()).content.at(-1)).toMatchObject({ text: "whole" });
  });

  it.each([301, 302, 303, 307, 308])("does not follow a %i redirect, and says so", async (status) => {
    const baseUrl = await serverAnswering(status, { location: `${anthropic.url}/v1/messages` });
    await expect(ask({}, claude({ baseUrl }))).rejects.toMatchObject({
      code: "model_unavailable",
      message: expect.stringContaining(`redirected (HTTP ${status})`),
    });
    expect(anthropic.requests).toEqual([]);
  });

  it("makes a command fail, and name what to check, when the server answers HTTP 101", async () => {
    const { mentor } = testCli({ ...anthropic.env, ANTHROPIC_BASE_URL: await serverAnswering(101, UPGRADE_HEADERS) });
    expect(await mentor(["ask", "What is 2 + 2?"])).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringMatching(/no usable response.*proxy and ANTHROPIC_BASE_URL/),
    });
  });

  it("prints no content, even with the SDK's debug log asked for and a deprecated model", async () => {
    vi.stubEnv("ANTHROPIC_LOG", "debug");
    const printed = ["debug", "info", "log", "warn", "error"].map((level) =>
      vi.spyOn(console, level).mockReturnValue(),
    );
    anthropic.answers.push({ text: "Maya did well." });
    await ask({ messages: [userText("How did Maya do?")] }, claude({ id: "claude-opus-4-5" }));
    expect(printed.flatMap((spy) => spy.mock.calls)).toEqual([
      [expect.stringMatching(/^The model 'claude-opus-4-5' is deprecated/)],
    ]);
  });

  it("stops waiting for a silent server when its signal aborts", async () => {
    const deadline = new AbortController();
    const silent = await startAnthropic(() => new Promise(() => deadline.abort()));
    await expect(ask({ signal: deadline.signal }, claude({ baseUrl: silent.url }))).rejects.toMatchObject({
      name: "AbortError",
    });
    await silent.close();
  });

  it("takes no key, header or address from the environment", async () => {
    vi.stubEnv("ANTHROPIC_AUTH_TOKEN", "ambient");
    vi.stubEnv("ANTHROPIC_CUSTOM_HEADERS", "Authorization: Bearer ambient\nX-Ambient: ambient");
    await ask();
    expect(JSON.stringify(anthropic.requests[0].headers)).not.toContain("ambient");

    const asked = [];
    const fetch = (url, init) => asked.push(String(url)) && anthropic.fetch(url, init);
    await ask({}, claude({ baseUrl: undefined, fetch }));
    expect(asked).toEqual(["https://api.anthropic.com/v1/messages"]);
  });
});
