import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { STAND_IN_KEY } from "../../stand-ins/anthropic.ts";
import { startNtfy, TOPIC } from "../../stand-ins/ntfy.ts";
import { DOWNLOAD_TOKEN } from "../../stand-ins/zoom.ts";
import { fetchThrough } from "../../stand-ins/zoom-fetch.mjs";
import { testCli } from "../../support/cli.ts";
import { expectWeekWithoutChores, STUDENT, startStandIns } from "../../support/week-without-chores.ts";

test("mentor serve goes from a calendar event and a webhook to the month's hours", async () => {
  const standIns = await startStandIns(onTestFinished);
  vi.stubGlobal("fetch", fetchThrough(standIns.zoom.url, fetch));
  onTestFinished(() => void vi.unstubAllGlobals());
  const { mentor, home } = testCli({
    ...standIns.secrets,
    MENTOR_PROFILE: "own",
    MENTOR_MODEL: "claude-opus-5-5",
    MENTOR_TOKEN: "full-token",
    MENTOR_BRIEF_TIME: "00:00",
    ANTHROPIC_API_KEY: STAND_IN_KEY,
    ANTHROPIC_BASE_URL: standIns.anthropic.url,
  });
  await mentor(["students", "add", STUDENT]);
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  let served;
  const printed = await new Promise((onStdout) => {
    served = mentor(["serve", "--port", "0", "--json"], { signal: stop.signal, onStdout });
  });
  const origin = JSON.parse(printed).url;
  async function request(path, { token = "full-token", ...init } = {}) {
    const headers = { ...(token && { authorization: `Bearer ${token}` }), ...init.headers };
    const response = await fetch(origin + path, { ...init, headers });
    return { status: response.status, json: await response.json() };
  }
  const filesMatching = (name) =>
    readdirSync(home, { recursive: true })
      .filter((path) => name.test(path))
      .map((path) => readFileSync(join(home, path), "utf8"));

  await expectWeekWithoutChores(
    { origin, request, work: async () => {}, output: () => filesMatching(/\.jsonl$/) },
    standIns,
  );
  stop.abort();
  const { stderr } = await served;
  expect(stderr).toContain("POST /hooks/zoom");
  expect(stderr).not.toMatch(new RegExp(`marker|Elena|${DOWNLOAD_TOKEN}|${TOPIC}`, "i"));
  expect(filesMatching(/\.json$/).join()).not.toContain(DOWNLOAD_TOKEN);
});

test("a command notifies nobody", async () => {
  const ntfy = await startNtfy();
  const { code } = await testCli({ MENTOR_NOTIFY_URL: ntfy.address }).mentor([
    "pre-session",
    "--student",
    "Maya Okafor",
  ]);
  expect([code, ntfy.published]).toEqual([0, []]);
});

test("doctor checks each part that is on, and shows no secret", async () => {
  const ntfy = await startNtfy({ status: 403 });
  const env = { MENTOR_NOTIFY_URL: ntfy.address, MENTOR_UPLOAD_TOKEN: "tiny1", ZOOM_WEBHOOK_SECRET: "zoomsecret" };
  const result = await testCli({ ...env, FATHOM_WEBHOOK_SECRET: "off" }).mentor(["doctor", "--json"]);
  expect(result.json().checks.filter(({ subject }) => /upload|notif|webhook/.test(subject))).toMatchObject([
    { subject: "upload token", code: "easy_to_guess" },
    { subject: "notifications", code: "notification_failed", message: expect.stringContaining("403") },
    { subject: "webhooks", status: "ok", message: expect.stringContaining("/hooks/zoom") },
  ]);
  expect(result.stdout).not.toMatch(/TOPICSECRET|tiny1|zoomsecret/);
});

test.each([
  [{ MENTOR_NOTIFY_URL: "SECRET-topic" }, "ntfy topic's address"],
  [{ FATHOM_WEBHOOK_SECRET: "whsec_SECRET!" }, "whole secret"],
  [{ MENTOR_TOKEN: "SECRET", MENTOR_UPLOAD_TOKEN: "SECRET" }, "same as the API token"],
])("%j is refused without being quoted", async (env, message) => {
  const { code, stderr } = await testCli(env).mentor(["students"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toMatch(/[^_]SECRET|whsec_S/);
});
