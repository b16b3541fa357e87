import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { HOUR } from "../../../shared/base/clock.ts";
import { event, ics, serveFeed } from "../../support/calendar.ts";
import { testCli } from "../../support/cli.ts";

const soon = () => ics(event("Elena Rossi", new Date(Date.now() + 2 * HOUR).toISOString().replace(/[-:]|\.\d+/g, "")));

async function desk(calendar) {
  const cli = testCli({ MENTOR_PROFILE: "own", MENTOR_CALENDAR: calendar });
  await cli.mentor(["students", "add", "Elena Rossi"]);
  return cli;
}

test("a calendar file feeds the week, doctor and the due briefs", async () => {
  const { mentor, cwd } = await desk("mine.ics");
  writeFileSync(join(cwd, "mine.ics"), soon());
  expect((await mentor(["week", "--json"])).json().sessions).toMatchObject([{ name: "Elena Rossi", minutes: 60 }]);
  expect((await mentor(["doctor"])).stdout).toContain("calendar: 1 session in the next 28 days.");
  expect((await mentor(["pre-session", "--due", "--json"])).json()).toMatchObject([{ status: "completed" }]);
});

test("a server that starts after the brief time makes the day's briefs", async () => {
  const { mentor } = await desk((await serveFeed(soon())).url);
  const stop = new AbortController();
  const served = mentor(["serve", "--port", "0"], { signal: stop.signal, env: { MENTOR_BRIEF_TIME: "00:00" } });
  const briefStatus = async () => (await mentor(["week", "--json"])).json().sessions[0].brief?.status;
  await vi
    .waitUntil(async () => (await briefStatus()) === "completed", { timeout: 30_000, interval: 200 })
    .finally(() => stop.abort());
  const { code, stdout, stderr } = await served;
  expect([code, (stdout + stderr).includes("FEEDSECRET")]).toEqual([0, false]);
});

test("mentor week sees a change to the feed at once", async () => {
  const feed = await serveFeed(ics());
  const { mentor } = await desk(feed.url);
  expect((await mentor(["week", "--json"])).json().sessions).toEqual([]);
  feed.answer = soon();
  expect((await mentor(["week", "--json"])).json().sessions).toHaveLength(1);
});

test.each([
  [
    "a feed that refuses",
    async () => (await serveFeed((response) => response.writeHead(403).end())).url,
    "answered 403",
  ],
  ["an address without its start", () => "calendar.example.test/FEEDSECRET.ics", "does not exist"],
  ["an address of another kind", () => "ftp://calendar.example.test/FEEDSECRET.ics", "must be an address"],
])("with %s, each command fails clearly and shows no address", async (_what, calendar, message) => {
  const { mentor } = await desk(await calendar());
  for (const args of [["week"], ["doctor"], ["pre-session", "--due"]]) {
    const { code, stdout, stderr } = await mentor(args);
    expect(code).toBeGreaterThan(0);
    expect((stdout + stderr).replace(/\s+/g, " ")).toContain(message);
    expect(stdout + stderr).not.toMatch(/FEEDSECRET|No student has a session/);
  }
});
