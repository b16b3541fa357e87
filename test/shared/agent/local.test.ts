import { describe, expect, it, onTestFinished, vi } from "vitest";
import { userText } from "../../../shared/agent/model.ts";
import { localModel } from "../../../shared/agent/models/local/model.ts";
import { MINUTE } from "../../../shared/base/clock.ts";
import { readSettings } from "../../../shared/wiring/settings.ts";
import { startLocalServer } from "../../stand-ins/local-server.ts";
import { sampleReply } from "../../support/answers.ts";
import { testCli } from "../../support/cli.ts";
import { DRAFT_SAMPLE, everythingIn } from "../../support/draft-command.ts";
import { serverAnswering, UPGRADE_HEADERS } from "../../support/http-server.ts";

const drafts = (body) => (body.tools ? { text: "READY" } : sampleReply());
const lookUp = { tools: [{ name: "get_latest_session_notes", arguments: '{"before":"2026-11-17"}' }] };

async function setUp(options = {}) {
  const server = await startLocalServer({ respond: drafts, ...options });
  const cli = testCli(server.env);
  const draft = async (env = {}) => (await cli.mentor([...DRAFT_SAMPLE, "--json"], { env })).json();
  const offered = () =>
    server.calls.map((call) => `${call.tools ? "tools" : ""}${call.response_format ? "schema" : ""}`);
  return { ...server, ...cli, draft, offered };
}

describe("drafting", () => {
  it("offers the tools first and the schema after, through a look-up and a repair", async () => {
    const { mentor, answers, calls, offered } = await setUp();
    answers.push(lookUp, { text: "READY" }, { text: "{}" });
    const { code, stdout } = await mentor(DRAFT_SAMPLE);
    expect(stdout).toMatch(/Rebuild the pipeline/);
    expect(code).toBe(0);
    expect(offered()).toEqual(["tools", "tools", "schema", "schema"]);
    const { model, messages } = calls[3];
    expect(model).toBe("tiny:1b");
    expect(messages.map(({ role }) => role).join(" ")).toMatch(/^system user( assistant user)+$/);
    expect(JSON.stringify(messages)).toMatch(/actionItems.*Shift supervisor.*First look at the loyalty export/);
  });

  it("asks for the answer on the fifth call, however much the model wants to look up", async () => {
    const { draft, offered } = await setUp({ respond: (body) => (body.tools ? lookUp : sampleReply()) });
    expect((await draft()).status).toBe("completed");
    expect(offered()).toEqual(["tools", "tools", "tools", "tools", "schema"]);
  });

  it.each([
    ["cannot call tools", [{ status: 400, body: { error: { message: "tiny:1b does not support tools" } } }]],
    ["rambles when offered tools", [{ text: "Well", finish: "length", thinkingTokens: 1500 }]],
    ["garbles a tool's arguments", [{ tools: [{ name: "get_path_context", arguments: "{oops" }], finish: "stop" }]],
    ["thinks aloud", [{ text: "READY" }, { text: `<think>Is it {"a":1}?</think>\n${sampleReply().text}` }]],
  ])("drafts with a model that %s", async (_, first) => {
    const { draft, answers, offered } = await setUp();
    answers.push(...first);
    expect((await draft()).status).toBe("completed");
    expect(offered().filter((kind) => kind === "schema")).toHaveLength(1);
  });

  it("is traced as local, at no cost and without the model's name", async () => {
    const { draft, mentor } = await setUp();
    const { id } = await draft({ MENTOR_MODEL: "local:tuned-on-maya" });
    expect((await mentor(["traces", id, "--json"])).stdout).toMatch(/^(?!.*tuned-on).*"model":"local"/s);
    expect((await mentor(["traces", "--stats", "--json"])).stdout).toMatch(/"model": "local",[^}]*"costUsd": 0\b/);
  });

  it("lets mentor ask use its tools", async () => {
    const { mentor, answers, calls } = await setUp();
    answers.push({ tools: [{ name: "calculator", arguments: { expression: "6*7" } }] }, { text: "It is 42." });
    expect((await mentor(["ask", "What is 6 times 7?"])).stdout).toBe("It is 42.\n");
    const [{ tool_calls }, result] = calls[1].messages.slice(-2);
    expect(result).toEqual({ role: "tool", tool_call_id: tool_calls[0].id, content: "42" });
  });
});

describe("a failure names its cause and way out", () => {
  const error = (status, message) => ({ status, body: { error: { message: `${message} ECHOED` } } });
  it.each([
    [error(404, 'model "tiny:1b" not found, try pulling it first'), "model_not_found", /ollama pull tiny:1b/],
    [error(400, "the request exceeds the available context size"), "context_too_small", /--ctx-size/],
    [
      { status: 400, body: { error: "The prompt is greater than the context length" } },
      "context_too_small",
      /LM Studio/,
    ],
    [error(400, "bad"), "model_rejected", /HTTP 400.*mentor doctor/],
    [error(401, "Invalid API Key"), "model_unauthorized", /without one/],
    [error(503, "Loading model"), "model_unavailable", /still loading/],
    [{ status: 404, body: "ECHOED" }, "invalid_setting", /MENTOR_LOCAL_URL/],
    [{ status: 200, body: "<html>ECHOED" }, "invalid_setting", /not a chat completions server/],
    [{ text: '{"ECHOED', finish: "length" }, "model_truncated", /cut off after \d+ tokens.*context length/],
    [{ text: "{", finish: "length", thinkingTokens: 12_000 }, "model_truncated", /cut off, so/],
    [{ text: "{}", finish: "ECHOED" }, "unknown_stop", /does not know/],
  ])("for %j", async (answer, code, message) => {
    const { draft, answers, home } = await setUp();
    answers.push({ text: "READY" }, answer);
    expect((await draft()).error).toEqual({ code, message: expect.stringMatching(message) });
    expect(everythingIn(home)).not.toContain("ECHOED");
  });

  it("when the server is not running", async () => {
    const { draft, close, url } = await setUp();
    close();
    expect((await draft()).error.message).toContain(`No server is running at ${url}. Start it`);
  });

  it("when the server redirects or switches protocols, and nothing is sent on", async () => {
    const { draft, url, requests } = await setUp();
    const at = async (...answer) => ({ MENTOR_LOCAL_URL: `${await serverAnswering(...answer)}/v1` });
    expect((await draft(await at(307, { location: `${url}/chat/completions` }))).error.code).toBe("invalid_setting");
    expect((await draft(await at(101, UPGRADE_HEADERS))).error.message).toContain("MENTOR_LOCAL_URL");
    expect(requests).toEqual([]);
  });
});

describe("a slow model", () => {
  async function replyingAfter(minutes) {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const respond = async (body) => {
      await vi.advanceTimersByTimeAsync(minutes * MINUTE);
      return drafts(body);
    };
    return (await setUp({ respond })).draft();
  }

  it("outlasts the deadline that a command has for Claude", async () => {
    expect((await replyingAfter(29)).status).toBe("completed");
  });

  it("is told apart from an outage once a reply takes half an hour", async () => {
    expect((await replyingAfter(31)).error).toEqual({
      code: "model_too_slow",
      message: expect.stringMatching(/no reply in 30 minutes\. Use a smaller model/),
    });
  });

  it("can be interrupted", async () => {
    const interrupt = new AbortController();
    const { url } = await startLocalServer({ respond: () => new Promise(() => interrupt.abort()) });
    const request = { system: "s", messages: [userText("q")], tools: [], toolChoice: "auto", signal: interrupt.signal };
    await expect(localModel({ id: "local:m", url }).reply(request)).rejects.toMatchObject({ name: "AbortError" });
  });
});

describe("settings", () => {
  const read = (env) => readSettings({ env: { MENTOR_MODEL: "Local:hf.co/a/B:Q4_K_M", ...env } });

  it("default to Ollama's address, and read no Anthropic setting", () => {
    const { model, localUrl, anthropic } = read({ ANTHROPIC_API_KEY: "k" });
    expect([model, localUrl, anthropic]).toEqual(["local:hf.co/a/B:Q4_K_M", "http://127.0.0.1:11434/v1", {}]);
    expect(read({ MENTOR_LOCAL_URL: "http://127.0.0.1:1/v1/" }).localUrl).toBe("http://127.0.0.1:1/v1");
  });

  it.each(["127.0.0.1:1/v1", "http://127.0.0.1:1", "http://me:pw@127.0.0.1:1/v1", "http://127.0.0.1:1/v1?k=1"])(
    "refuse the address %s",
    (url) => expect(() => read({ MENTOR_LOCAL_URL: url })).toThrow(/MENTOR_LOCAL_URL must be .* ends in \/v1/),
  );

  it.each(["local", "local:", "local:two words"])("refuse the model %j", (model) => {
    expect(() => read({ MENTOR_MODEL: model })).toThrow(/local:NAME/);
  });

  it.each([[["local:tiny:1b"]], [["local", "tiny:1b"]]])(
    "are saved by mentor init from %j, with no key asked for",
    async (model) => {
      const { url } = await startLocalServer();
      const stdin = ["", "", "", "", ...model, url].join("\n");
      const report = (await testCli({ MENTOR_LOCAL_URL: url }).mentor(["init", "--json"], { stdin })).json();
      expect(report).toMatchObject({
        settings: { MENTOR_MODEL: "local:tiny:1b", MENTOR_LOCAL_URL: url },
        doctor: { ok: true },
      });
    },
  );
});
