import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { offlineModel } from "../../../shared/offline/model.ts";
import { localServices } from "../../../shared/wiring/local-services.ts";
import { readSettings } from "../../../shared/wiring/settings.ts";
import { clientOf, refusalOf, SESSION, TOKEN, testApi } from "../../shared/http/setup.ts";
import { draftedAnswer, STAND_IN_KEY, startAnthropic } from "../../stand-ins/anthropic.ts";
import { testCli } from "../../support/cli.ts";
import { notionCli } from "../../support/notion-cli.ts";
import { testServices } from "../../support/services.ts";
import { pausedModel, testServer } from "./setup.ts";

const BUSY = { status: 529, headers: { "retry-after": "600" } };
const until = (check) => vi.waitFor(check, { timeout: 20_000 });

/** A server whose run has met a busy Claude, and a command on the same home. */
async function waitingRun() {
  const claude = { isBusy: true };
  const anthropic = await startAnthropic((body) => (claude.isBusy ? BUSY : draftedAnswer(body)));
  onTestFinished(anthropic.close);
  const cli = testCli(anthropic.env);
  const settings = readSettings({ env: { ...anthropic.env, MENTOR_HOME: cli.home } });
  const server = await testServer(await localServices(settings, () => {}));
  const { id } = await server.post("/v1/pre-session?wait=0", { student: SESSION.student });
  await until(async () => expect((await server.get(`/v1/runs/${id}`)).delay).toBeDefined());
  return { ...server, ...cli, claude, id };
}

it("says that Claude is busy and when the next try is, and tries now when asked", async () => {
  const { get, post, claude, id } = await waitingRun();
  const { delay, warnings } = await get(`/v1/runs/${id}`);
  expect(delay.reason).toBe("Claude is busy.");
  expect(Date.parse(delay.nextTryAt) - Date.now()).toBeGreaterThan(500_000);
  expect(warnings).toEqual([{ code: "retrying", message: "Claude is busy. Another attempt will follow." }]);
  claude.isBusy = false;
  const retried = await post(`/v1/runs/${id}/retry`);
  expect([retried.id, retried.status, retried.delay]).toEqual([id, "completed", undefined]);
});

it("tries now from the command, and leaves the run waiting if Claude is still busy", async () => {
  const { mentor, claude, id } = await waitingRun();
  const otherModel = await mentor(["runs", id, "--retry"], { env: { MENTOR_MODEL: "offline" } });
  expect([otherModel.code, otherModel.stderr]).toEqual([2, expect.stringContaining("Choose one with --model")]);

  const busy = await mentor(["runs", id, "--retry"]);
  expect(busy.code).toBe(1);
  expect(busy.stdout + busy.stderr).toMatch(/still queued\. Claude is busy\.\s+Next try at \d\d:\d\d/);
  claude.isBusy = false;
  expect((await mentor(["runs", id, "--retry", "--json"])).json().status).toBe("completed");
});

it("starts no second attempt beside one that holds the lease, or after the end", async () => {
  const model = pausedModel();
  const { get, post, call } = testApi({ services: testServices({ model }) });
  const { id } = await post("/v1/pre-session?wait=0", { student: SESSION.student });
  await until(() => expect(model.calls).toBe(1));
  expect((await post(`/v1/runs/${id}/retry?wait=0.2`)).status).toBe("running");
  model.release();
  await get(`/v1/runs/${id}?wait=20`);
  expect([(await post(`/v1/runs/${id}/retry`)).status, model.calls]).toEqual(["completed", 1]);
  expect(await refusalOf(call("POST", "/v1/runs/nothing/retry"))).toEqual([404, "run_not_found"]);
});

it("says that Notion is slow while it hangs, and stops saying so once it has answered", async () => {
  const model = pausedModel();
  const services = testServices({ model, profile: "notion" });
  const { openStore } = services;
  let answer;
  const answered = new Promise((resolve) => (answer = resolve));
  services.openStore = (use) => answered.then(() => openStore(use));
  const { get, post } = testApi({ services });
  const { id } = await post("/v1/pre-session?wait=0", { student: SESSION.student });
  const delay = async () => (await get(`/v1/runs/${id}`)).delay;

  await until(async () => expect(await delay()).toEqual({ reason: "Notion is slow to answer." }));
  answer();
  await until(async () => expect([model.calls, await delay()]).toEqual([1, undefined]));
  model.release();
  expect(await get(`/v1/runs/${id}?wait=20`)).toMatchObject({ status: "completed", model: offlineModel.id });
}, 60_000);

/** `mentor serve` in this process, with these settings in its `.env` alone. */
async function serveFromDotenv({ mentor, cwd }, settings) {
  const write = (changes = {}) => {
    const lines = Object.entries({ ...settings, ...changes }).map(([name, value]) => `${name}=${value}`);
    writeFileSync(join(cwd, ".env"), lines.join("\n"));
  };
  write();
  const stop = new AbortController();
  let onStdout;
  const printed = new Promise<string>((resolve) => (onStdout = resolve));
  const env = { MENTOR_TOKEN: TOKEN, MENTOR_BRIEF_TIME: "23:59" };
  const served = mentor(["serve", "--port", "0", "--json"], { signal: stop.signal, env, onStdout });
  onTestFinished(async () => {
    stop.abort();
    await served;
  });
  return { write, ...clientOf(JSON.parse(await printed).url) };
}

it("uses an Anthropic key that was corrected in .env, without a restart", async () => {
  const anthropic = await startAnthropic();
  onTestFinished(anthropic.close);
  const { post, write } = await serveFromDotenv(testCli(), { ...anthropic.env, ANTHROPIC_API_KEY: "wrong" });
  const { id, error } = await post("/v1/pre-session", { student: SESSION.student });
  expect(error.code).toBe("model_unauthorized");
  write({ ANTHROPIC_API_KEY: STAND_IN_KEY });
  expect((await post(`/v1/runs/${id}/redo`)).status).toBe("completed");
});

it("uses a Notion token that was corrected in .env, without a restart", async () => {
  const { env } = await notionCli("page");
  const { get, write } = await serveFromDotenv(testCli(), { ...env, NOTION_TOKEN: "wrong" });
  expect((await get("/v1/students")).error.code).toBe("notion_unauthorized");
  write({ NOTION_TOKEN: env.NOTION_TOKEN });
  expect((await get("/v1/students")).items).toEqual([]);
});
