import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { testServer } from "../infra/local/setup.ts";
import { SESSION } from "../shared/http/setup.ts";
import { testCli } from "../support/cli.ts";
import { testServices } from "../support/services.ts";
import { tempFolder } from "../support/temp.ts";

/** The real server on loopback. Returns a topic's address. */
async function startRealNtfy(settings = "") {
  if (!process.env.NTFY_SERVER) throw new Error("These tests need ntfy. Run: .ci/ntfy npm run test:ntfy");
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${probe.address().port}`;
  await once(probe.close(), "close");
  const cwd = tempFolder();
  writeFileSync(join(cwd, "server.yml"), `listen-http: "${host}"\n${settings}`);
  const server = spawn(process.env.NTFY_SERVER, ["serve", "--config", "server.yml"], { cwd, env: {}, stdio: "ignore" });
  onTestFinished(() => void server.kill());
  await vi.waitFor(() => fetch(`http://${host}/v1/health`), 30_000);
  return `http://${host}/a-long-random-topic-name`;
}

const messagesAt = async (topic) =>
  (await (await fetch(`${topic}/json?poll=1`)).text())
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

test("a subscriber gets the fixed wording and the draft's link", async () => {
  const topic = await startRealNtfy();
  const { post } = await testServer(testServices(), { optionalSecrets: { MENTOR_NOTIFY_URL: topic } });
  const { viewUrl } = await post("/v1/post-session", SESSION);
  const expected = [{ title: "mentor-desk", message: "A draft is ready to review.", click: viewUrl }];
  await vi.waitFor(async () => expect(await messagesAt(topic)).toMatchObject(expected), 20_000);
});

test("doctor sends a test notification", async () => {
  const topic = await startRealNtfy();
  expect((await testCli({ MENTOR_NOTIFY_URL: topic }).mentor(["doctor"])).code).toBe(0);
  expect(await messagesAt(topic)).toMatchObject([{ message: "Notifications work." }]);
});

test("doctor reports a server that refuses the topic", async () => {
  const topic = await startRealNtfy("auth-file: users.db\nauth-default-access: deny-all\n");
  const { code, stdout } = await testCli({ MENTOR_NOTIFY_URL: topic }).mentor(["doctor"]);
  expect([code, stdout]).toEqual([1, expect.stringContaining("The ntfy server answered 403.")]);
});
