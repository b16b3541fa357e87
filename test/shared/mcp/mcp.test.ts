import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { commandBuild } from "../../../infra/command-build.ts";
import { DAY } from "../../../shared/base/clock.ts";
import { shippedPath } from "../../../shared/base/package-root.ts";
import { draftedAnswer, STAND_IN_KEY, startAnthropic } from "../../stand-ins/anthropic.ts";
import { event, ics, serveFeed } from "../../support/calendar.ts";
import { testCli } from "../../support/cli.ts";
import { QUIET_SESSION } from "../../support/practice.ts";

// The official client, against the command as it is built. Elena is invented.

let built;
beforeAll(async () => {
  // Inside the package, where the command finds its dependencies and prompts.
  mkdirSync(shippedPath("node_modules/.cache"), { recursive: true });
  built = mkdtempSync(shippedPath("node_modules/.cache/mentor-"));
  writeFileSync(join(built, "package.json"), '{ "type": "module" }');
  await build(commandBuild(built));
});
afterAll(() => rmSync(built, { recursive: true, force: true }));

async function connect({ env = {}, args = [], cli = testCli({ MENTOR_PROFILE: "own" }) } = {}) {
  const client = new Client({ name: "test", version: "1" });
  const errors = [];
  client.onerror = (error) => errors.push(error);
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [join(built, "mentor.js"), "--profile", "own", "mcp", ...args],
    cwd: cli.cwd,
    env: { MENTOR_HOME: cli.home, MENTOR_TIMEZONE: "UTC", ...env },
  });
  await client.connect(transport);
  onTestFinished(async () => {
    await client.close();
    expect(errors).toEqual([]);
  });
  return { ...cli, client, call: (name, input = {}) => client.callTool({ name, arguments: input }) };
}

const NOTES = `## Topics
- Joins
- Private: HIDDEN worry
- **Concern:** HIDDEN worry

## Safeguarding
- HIDDEN disclosure

## Action items
- [ ] Mentor: Send the reading list
- [ ] Mentor: Ring HIDDEN (private)

## Concerns
- HIDDEN concern

## Private notes
- [ ] Mentor: Ask about HIDDEN
`;

test("reads the roster, a record, the week, items and hours, with nothing private", async () => {
  const { mentor, call, client } = await connect();
  const background = "background=Likes maps.\n\nPrivate: HIDDEN history\n\nConcerns: HIDDEN home";
  await mentor([
    "students",
    "add",
    "Elena Rossi",
    "email=HIDDEN@example.org",
    "rate=£30",
    "currentProject=HIDDEN appeal (private)",
    "meets=Mondays 4 PM",
    background,
  ]);
  const draft = await mentor(["post-session", "--student", "Elena", "--transcript", "-", "--json"], {
    stdin: QUIET_SESSION,
  });
  await mentor(["approve", draft.json().id, "--notes", "-"], { stdin: NOTES });
  expect((await mentor(["items"])).stdout.match(/HIDDEN/g)).toHaveLength(2);

  const { tools } = await client.listTools();
  expect(tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name)).toEqual([
    "start_brief",
    "start_draft",
  ]);
  expect(tools.map(({ outputSchema }) => outputSchema.additionalProperties)).toEqual(Array(7).fill(false));
  const results = [
    await call("list_students"),
    await call("get_student", { student: "elena" }),
    await call("get_week"),
    await call("list_open_items", { owner: "mentor" }),
    await call("get_hours"),
  ];
  const promise = { text: "Send the reading list" };
  expect(results.map(({ structuredContent }) => structuredContent)).toMatchObject([
    { students: [{ name: "Elena Rossi" }] },
    {
      background: "Likes maps.",
      next: { time: "16:00" },
      sessions: [{ notes: expect.stringContaining("Joins") }],
      openItems: [promise],
    },
    { sessions: [{ time: "16:00" }], owed: expect.arrayContaining([expect.objectContaining(promise)]) },
    { items: [{ ...promise, name: "Elena Rossi" }] },
    { totals: [{ amount: 30, currency: "GBP" }] },
  ]);
  expect(JSON.stringify(results)).not.toMatch(/HIDDEN|"rate"/i);
});

test("a brief and a draft are worked after the client has left, and neither is approved", async () => {
  let answer;
  const clientLeft = new Promise((resolve) => {
    answer = resolve;
  });
  const anthropic = await startAnthropic((body) => clientLeft.then(() => draftedAnswer(body)));
  onTestFinished(() => anthropic.close());
  const { mentor, call, client } = await connect({
    env: { MENTOR_MODEL: "claude-opus-5-5", ANTHROPIC_API_KEY: STAND_IN_KEY, ANTHROPIC_BASE_URL: anthropic.url },
    args: ["--url", "http://127.0.0.1:9000/#token=HIDDEN"],
  });
  await mentor(["students", "add", "Elena Rossi"]);
  const started = [
    await call("start_brief", { student: "Elena" }),
    await call("start_draft", { student: "Elena", transcript: QUIET_SESSION }),
  ].map(({ structuredContent }) => structuredContent);
  await client.close();
  answer();

  for (const { runId, url, command } of started) {
    expect(url).toBe(`http://127.0.0.1:9000/#/runs/${runId}`);
    const status = async () => (await mentor([...command.split(" ").slice(1), "--json"])).json().status;
    await vi.waitUntil(async () => (await status()) === "completed", { timeout: 40_000, interval: 300 });
  }
  expect((await mentor(["students", "show", "Elena", "--json"])).json().sessions).toEqual([]);
});

test("a brief with no date is for the next session, and the week shows it there", async () => {
  const { mentor, call } = await connect();
  const date = new Date(Date.now() + 3 * DAY).toISOString().slice(0, 10);
  await mentor(["students", "add", "Elena Rossi", `nextSession=${date} 16:00`]);
  const { runId } = (await call("start_brief", { student: "Elena" })).structuredContent;
  const sessions = async () => (await call("get_week")).structuredContent.sessions;
  expect(await sessions()).toMatchObject([{ date, brief: { runId } }]);
  await vi.waitUntil(async () => (await sessions())[0].brief.status === "completed", {
    timeout: 40_000,
    interval: 300,
  });
});

test("a record says when an event of the student's booked nothing, without quoting it", async () => {
  const start = new Date(Date.now() + 3 * DAY).toISOString().replace(/[-:]|\.\d+/g, "");
  const feed = await serveFeed(ics(event("Elena Rossi HIDDEN", start, "RRULE:FREQ=HIDDEN")));
  const { mentor, call } = await connect({ env: { MENTOR_CALENDAR: feed.url } });
  await mentor(["students", "add", "Elena Rossi"]);
  const result = await call("get_student", { student: "Elena" });
  expect(result.structuredContent.warnings).toMatchObject([{ code: "calendar_event_unreadable" }]);
  expect(JSON.stringify(result)).not.toMatch(/HIDDEN|FEEDSECRET/);
});

test("refuses bad input clearly, and starts nothing", async () => {
  const { mentor, call } = await connect();
  for (const name of ["Ana Silva", "Ana Costa"]) await mentor(["students", "add", name]);
  for (const [tool, input, message] of [
    ["start_brief", { student: "Ana" }, /student_ambiguous.*Ana Costa/],
    ["start_draft", { student: "Ana Silva" }, /transcript is required/],
    ["start_draft", { student: "Ana Silva", transcript: QUIET_SESSION, approve: true }, /approve/],
    ["get_week", { date: "2026-02-30" }, /invalid_date/],
    ["get_hours", { month: "soon" }, /not a month/],
  ]) {
    expect(await call(tool, input)).toMatchObject({
      isError: true,
      content: [{ text: expect.stringMatching(message) }],
    });
  }
  expect((await mentor(["runs", "--json"])).stdout).not.toContain("run_");
});

test("a broken setting gives its code and no path", async () => {
  const { call } = await connect({ env: { MENTOR_EXAMPLE_DATA: "HIDDEN/students.json" } });
  const result = await call("list_students");
  expect(result).toMatchObject({
    isError: true,
    content: [{ text: expect.stringMatching(/^file_unreadable.*mentor doctor/) }],
  });
  expect(JSON.stringify(result)).not.toContain("HIDDEN");
});
