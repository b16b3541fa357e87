import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, it, onTestFinished, vi } from "vitest";
import { addDays } from "../../../shared/base/dates.ts";
import { shippedPath } from "../../../shared/base/package-root.ts";
import { localServices } from "../../../shared/wiring/local-services.ts";
import { readSettings } from "../../../shared/wiring/settings.ts";
import { clientOf, multipart, SESSION, TOKEN, transcript } from "../../shared/http/setup.ts";
import { draftedAnswer, startAnthropic } from "../../stand-ins/anthropic.ts";
import { testCli } from "../../support/cli.ts";
import { SAMPLE_TRANSCRIPT, testServices } from "../../support/services.ts";
import { testServer } from "./setup.ts";

/** `mentor serve` in a process of its own. */
async function serve({ home, cwd }, env = {}) {
  const args = ["--import", import.meta.resolve("tsx"), shippedPath("infra/cli/bin.ts"), "serve", "--port", "0"];
  // A brief time that has passed would start briefs for whichever example students are due today.
  const settings = { MENTOR_HOME: home, MENTOR_TOKEN: TOKEN, MENTOR_BRIEF_TIME: "23:59", ...env };
  const child = spawn(process.execPath, args, { cwd, env: settings });
  const exited = once(child, "exit");
  const stop = async (signal) => {
    child.kill(signal);
    return (await exited)[0];
  };
  onTestFinished(() => stop("SIGKILL"));
  let logged = "";
  child.stderr.on("data", (text) => (logged += text));
  for await (const line of createInterface(child.stdout)) {
    if (line.startsWith("http")) return { link: line, stop, logged: () => logged, ...clientOf(new URL(line).origin) };
  }
  throw new Error(logged);
}

async function anthropic(respond?) {
  const standIn = await startAnthropic(respond);
  onTestFinished(standIn.close);
  return standIn;
}

it("makes one model call for twenty identical requests, logs no content, and stops cleanly", async () => {
  const { env, requests } = await anthropic();
  const { post, stop, logged } = await serve(testCli(), env);
  const upload = () => multipart({ ...SESSION, transcript: new File([transcript], "maya.vtt") });
  const runs = await Promise.all(Array.from({ length: 20 }, () => post("/v1/post-session", upload())));
  expect(new Set(runs.map(({ id, status }) => `${id} ${status}`))).toEqual(new Set([`${runs[0].id} completed`]));
  expect(requests).toHaveLength(1);
  expect(await stop("SIGTERM")).toBe(0);
  expect(logged()).toContain('"route":"POST /v1/post-session"');
  expect(logged()).not.toMatch(/maya|test-token/i);
});

it("finishes a killed server's run without waiting for its lease", async () => {
  const cli = testCli();
  const { env, requests } = await anthropic((body) =>
    requests.length === 1 ? new Promise(() => {}) : draftedAnswer(body),
  );
  const killed = await serve(cli, env);
  const { id } = await killed.post("/v1/post-session?wait=0", SESSION);
  await vi.waitFor(() => expect(requests).toHaveLength(1), 30_000);
  await killed.stop("SIGKILL");

  const next = await serve(cli, env);
  expect((await next.get(`/v1/runs/${id}?wait=20`)).status).toBe("completed");
  await next.stop("SIGTERM");
  expect((await cli.mentor(["traces", id])).stdout).toMatch(/Attempt 1.*was cut off.*Attempt 2.*run_completed/s);
});

it("loses nothing of fifty parallel uploads while commands use the same home", async () => {
  const cli = testCli();
  const { post, get, stop } = await serve(cli);
  const dayOf = (n) => addDays("2027-01-01", n);
  const upload = async (_, n) => {
    const fields = { ...SESSION, date: dayOf(n), approve: "on", allow: "needs_review" };
    let run = await post("/v1/post-session", multipart({ ...fields, transcript: new File([transcript], "a.vtt") }));
    while (!run.approvedAt && !run.error) run = await get(`/v1/runs/${run.id}?wait=20`);
    return run;
  };
  const command = async (_, n) => {
    const flags = ["--date", dayOf(50 + n), "--approve", "--allow", "needs_review", "--json"];
    const args = ["post-session", "--student", SESSION.student, "--transcript", SAMPLE_TRANSCRIPT, ...flags];
    return (await cli.mentor(args)).json();
  };
  const runs = await Promise.all([...Array.from({ length: 50 }, upload), ...Array.from({ length: 10 }, command)]);
  await stop("SIGTERM");

  const ids = runs.map(({ id }) => id).sort();
  const stored = (await cli.mentor(["runs", "--json"])).json();
  expect(stored.flatMap(({ id, approvedAt }) => (approvedAt ? id : [])).sort()).toEqual(ids);
  const stats = (await cli.mentor(["traces", "--stats", "--json"])).json();
  expect(stats).toMatchObject({ runs: 60, completed: 60, retried: 0, byPrompt: [{ approved: 60 }] });
  const store = await (await localServices(readSettings({ env: { MENTOR_HOME: cli.home } }), () => {})).openStore({});
  const student = (await store.roster()).find(({ name }) => name === SESSION.student);
  const { sessions: saved } = await store.sessions(student, { reread: "working" });
  expect(saved.flatMap(({ savedBy }) => savedBy).sort()).toEqual(ids);
}, 120_000);

it("makes a token once, keeps it owner-only, and prints it in the link's fragment", async () => {
  const { mentor, home } = testCli();
  const start = (env = {}) => mentor(["serve", "--port", "0"], { signal: AbortSignal.abort(), env });
  const starts = [...(await Promise.all([start(), start()])), await start()];
  const token = readFileSync(join(home, "token"), "utf8").trim();
  expect(token).toMatch(/^[0-9a-f]{48}$/);
  for (const { stdout } of starts) expect(stdout).toMatch(new RegExp(`^http://127.0.0.1:\\d+/#token=${token}$`, "m"));
  if (process.platform !== "win32") expect(statSync(join(home, "token")).mode & 0o777).toBe(0o600);
  expect((await start({ MENTOR_TOKEN: "a&b" })).stdout).toContain("#token=a%26b");
});

it("exits 2 with the way out for a busy port, a bad port, a missing key or an empty token file", async () => {
  const { mentor, home } = testCli();
  const { port } = new URL((await testServer(testServices())).url);
  const refusal = (text) => ({ code: 2, stdout: "", stderr: expect.stringContaining(text) });
  expect(await mentor(["serve", "--port", port])).toMatchObject(refusal(`Port ${port} is in use`));
  expect(await mentor(["serve", "--port", "80000"])).toMatchObject(refusal("--port must be a number"));
  expect(await mentor(["serve", "--port", "0", "--model", "claude-opus-5-5"])).toMatchObject(
    refusal("ANTHROPIC_API_KEY"),
  );
  writeFileSync(join(home, "token"), "\n");
  expect(await mentor(["serve", "--port", "0"])).toMatchObject(refusal("does not hold a token"));
});
