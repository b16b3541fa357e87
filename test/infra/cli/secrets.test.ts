import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import {
  DescribeSecretCommand,
  GetSecretValueCommand,
  PutSecretValueCommand,
  SecretsManagerClient,
} from "@aws-sdk/client-secrets-manager";
import { mockClient } from "aws-sdk-client-mock";
import { beforeEach, expect, test, vi } from "vitest";
import { secretsCommand } from "../../../infra/cli/commands/secrets.ts";
import { main } from "../../../infra/cli/main.ts";
import { testCli } from "../../support/cli.ts";
import { tempFolder } from "../../support/temp.ts";

const [ANTHROPIC, NOTION, TOKEN] = ["anthropic-api-key", "notion-token", "api-token"].map(
  (name) => `mentor-desk/${name}`,
);
const manager = mockClient(SecretsManagerClient);
let stored;

beforeEach(() => {
  stored = { [TOKEN]: "generated" };
  manager.reset();
  manager.on(DescribeSecretCommand).callsFake(async ({ SecretId }) => ({
    Tags: [{ Key: "api-url", Value: "https://api.example.test" }],
    VersionIdsToStages: stored[SecretId] && { one: ["AWSCURRENT"] },
  }));
  manager.on(GetSecretValueCommand).callsFake(async ({ SecretId }) => ({ SecretString: stored[SecretId] }));
  manager.on(PutSecretValueCommand).callsFake(async ({ SecretId, SecretString }) => {
    stored[SecretId] = SecretString;
    return {};
  });
});

test.each([
  ["a .env file", '# mine\r\nMENTOR_MODEL=x\r\nexport NOTION_TOKEN="ntn_n1"\r\nANTHROPIC_API_KEY=sk-ant-a1\r\n'],
  ["bare keys in any order", "ntn_n1\nsk-ant-a1"],
  ["UTF-16, as PowerShell writes it", Buffer.from("\ufeffsk-ant-a1\r\nntn_n1\r\n", "utf16le")],
])("stores the keys from %s, and prints neither", async (_what, stdin) => {
  const { code, stdout, stderr } = await testCli().mentor(["secrets"], { stdin });
  expect(code).toBe(0);
  expect(stored).toEqual({ [ANTHROPIC]: "sk-ant-a1", [NOTION]: "ntn_n1", [TOKEN]: "generated" });
  expect(stdout + stderr).not.toMatch(/a1|n1/);
});

test("one piped key leaves the other as it is, whatever the environment holds", async () => {
  stored[ANTHROPIC] = "sk-ant-old";
  const result = await testCli({ ANTHROPIC_API_KEY: "sk-ant-other" }).mentor(["secrets", "--json"], {
    stdin: "ntn_n1",
  });
  expect(result.json()).toMatchObject({
    ANTHROPIC_API_KEY: "unchanged",
    NOTION_TOKEN: "stored",
    MENTOR_CALENDAR: "not set",
  });
  expect(stored[ANTHROPIC]).toBe("sk-ant-old");
});

test("with nothing piped it takes the keys in the settings", async () => {
  const { mentor, cwd } = testCli();
  writeFileSync(join(cwd, ".env"), "ANTHROPIC_API_KEY=sk-ant-a1\n");
  expect((await mentor(["secrets", "--json"])).json()).toMatchObject({
    ANTHROPIC_API_KEY: "stored",
    NOTION_TOKEN: "not set",
    MENTOR_CALENDAR: "not set",
  });
  expect(stored[ANTHROPIC]).toBe("sk-ant-a1");
});

test.each([
  ["", "No key was given"],
  ["ANTHROPIC_API_KEY=sk-ant-a1\nNOTION_TOKEN=sk-ant-a1", "looks like your Anthropic API key"],
  ["MENTOR_UPLOAD_TOKEN=generated", "same as the API token"],
  ["MENTOR_NOTIFY_URL=topic-a1", "must be an ntfy topic"],
  ["ZOOM_WEBHOOK_SECRET=whsec_a1a1", "looks like your Fathom"],
  ["sk-ant-a1 and more", "one word"],
  ["sk-ant-a1\nsk-ant-a1", "one key too many"],
])("stores nothing from %j", async (stdin, message) => {
  const { code, stderr } = await testCli().mentor(["secrets"], { stdin });
  expect([code, Object.keys(stored)]).toEqual([2, [TOKEN]]);
  expect(stderr).toContain(message);
  expect(stderr).not.toContain("a1");
});

test("on a terminal it asks without echoing, and Enter keeps a stored key", async () => {
  stored[NOTION] = "ntn_old";
  const stdin = Object.assign(new PassThrough(), { isTTY: true });
  let shown = "";
  const screen = { isTTY: true, write: (text) => (shown += text) };
  const io = { stdin, stdout: screen, stderr: screen, env: { NOTION_TOKEN: "ntn_other" }, cwd: tempFolder() };
  const exit = main(["secrets"], { ...io, signal: new AbortController().signal });
  await vi.waitUntil(() => shown.includes("Anthropic API key (Enter skips it)"), 20_000);
  stdin.write("sk-ant-typed\r");
  await vi.waitUntil(() => shown.includes("Notion token (Enter keeps the stored one)"), 20_000);
  stdin.write("\r");
  for (const label of [
    "calendar address",
    "upload token",
    "topic's address",
    "Zoom webhook's secret",
    "Fathom webhook's secret",
  ]) {
    await vi.waitUntil(() => shown.includes(`${label} (Enter skips it)`), 20_000);
    stdin.write("\r");
  }
  expect(await exit).toBe(0);
  expect(stored).toMatchObject({ [ANTHROPIC]: "sk-ant-typed", [NOTION]: "ntn_old" });
  expect(shown).not.toContain("typed");
});

test("stores a calendar's address, and passes over a calendar file beside other keys", async () => {
  const { mentor } = testCli();
  const address = "webcal://calendar.example.test/feed?key=k1";
  const { stdout, stderr } = await mentor(["secrets"], { stdin: address });
  expect(stdout + stderr).not.toContain("k1");
  expect((await mentor(["secrets"], { stdin: "MENTOR_CALENDAR=a.ics\nNOTION_TOKEN=ntn_n1" })).code).toBe(0);
  expect((await mentor(["secrets"], { stdin: "MENTOR_CALENDAR=a.ics" })).stderr).toContain("cannot read a file");
  expect(stored).toMatchObject({ "mentor-desk/calendar": address, [NOTION]: "ntn_n1" });
});

test("--show-token prints the token alone, with the sign-in link beside it", async () => {
  const { stdout, stderr } = await testCli().mentor(["secrets", "--show-token"]);
  expect(stdout).toBe("generated\n");
  expect(stderr).toContain("https://api.example.test/#token=generated");
});

test("--new-token replaces the token and prints the new one", async () => {
  const terminal = { print: vi.fn(), note: vi.fn() };
  await secretsCommand({ terminal, signal: new AbortController().signal }, { newToken: true });
  expect(stored[TOKEN]).toMatch(/^[\w-]{43}$/);
  expect(terminal.print.mock.calls).toEqual([[stored[TOKEN]]]);
});

test.each([
  ["ResourceNotFoundException", "no mentor-desk stack in us-east-1"],
  ["CredentialsProviderError", "AWS credentials"],
])("%s says what to fix", async (name, message) => {
  manager.on(DescribeSecretCommand).rejects(Object.assign(new Error(), { name }));
  const { code, stderr } = await testCli().mentor(["secrets"], { stdin: "sk-ant-a1" });
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});
