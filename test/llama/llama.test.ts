import { expect, it } from "vitest";
import { userText } from "../../shared/agent/model.ts";
import { localModel } from "../../shared/agent/models/local/model.ts";
import { testCli } from "../support/cli.ts";
import { DRAFT_SAMPLE } from "../support/draft-command.ts";
import { startLlama } from "./llama-server.ts";

/** It stops as soon as it may. Under a grammar, that gives the shortest JSON that fits. */
const TERSE = ["</s>", "]", "}", '"', "0", "n"];
const ENDLESS = ["x"];

/** Each of the tiny model's tokens is one or two characters, so a prompt needs about twice the usual context. */
const ROOMY = ["--ctx-size", "32768"];

const BRIEF = ["pre-session", "--student", "Maya Okafor", "--json"];

it("drafts a session, with the server's grammar holding the model to the real answer schema", async () => {
  const { mentor } = testCli(await startLlama(TERSE, ROOMY));
  const run = (await mentor([...DRAFT_SAMPLE, "--json"])).json();
  expect(run.error).toBeUndefined();
  expect(run).toMatchObject({ status: "completed", model: "local:tiny" });
  const events = (await mentor(["traces", run.id, "--json"])).stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(events.filter(({ event }) => event === "model_call").slice(0, 2)).toMatchObject([
    { model: "local", stopReason: "pause_turn" },
    { model: "local", stopReason: "end_turn" },
  ]);
});

it("passes doctor, which sends every workflow's schema and the tools", async () => {
  const { stdout } = await testCli(await startLlama(TERSE, ROOMY)).mentor(["doctor"]);
  expect(stdout).toMatch(/holds a session of about an hour.*\n0 failures/s);
});

it("says what to raise when the prompt is longer than the context, and doctor quotes the server", async () => {
  const { mentor } = testCli(await startLlama(TERSE, ["--ctx-size", "2048"]));
  expect((await mentor(BRIEF)).json().error).toEqual({
    code: "context_too_small",
    message: expect.stringContaining("--ctx-size"),
  });
  expect((await mentor(["doctor"])).stdout).toMatch(/The server said: ".*exceeds the available context size/);
});

it("does not use an answer that the server cut off", async () => {
  const { mentor } = testCli(await startLlama(ENDLESS, ["--ctx-size", "2048"]));
  expect(await mentor(["ask", "What is 6 times 7?"])).toMatchObject({
    stdout: "",
    stderr: expect.stringMatching(/cut off after \d+ tokens.*model_truncated/s),
  });
});

it("notices a context shift, after which the server reports a whole answer", async () => {
  async function answerIn(contextSize) {
    const env = await startLlama(ENDLESS, ["--ctx-size", contextSize, "--context-shift"]);
    return localModel({ id: env.MENTOR_MODEL, url: env.MENTOR_LOCAL_URL }).reply({
      system: "Answer.",
      messages: [userText("1234567".repeat(40))],
      tools: [],
      toolChoice: "none",
      answerSchema: { type: "string", minLength: 300, maxLength: 300 },
      signal: new AbortController().signal,
    });
  }
  await expect(answerIn("1024")).resolves.toMatchObject({ stopReason: "end_turn" });
  await expect(answerIn("512")).rejects.toMatchObject({ code: "context_too_small" });
});

it("says so when the address is not the server's chat address", async () => {
  const env = await startLlama(TERSE, ["--ctx-size", "512"]);
  const { mentor } = testCli({ ...env, MENTOR_LOCAL_URL: env.MENTOR_LOCAL_URL.replace("/v1", "/other/v1") });
  expect((await mentor(BRIEF)).json().error.code).toBe("invalid_setting");
});
