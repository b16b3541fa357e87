import { readFileSync } from "node:fs";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { HOUR } from "../../shared/base/clock.ts";
import { shippedPath } from "../../shared/base/package-root.ts";
import { notionStandIn } from "../stand-ins/notion.ts";
import { studentsRoot } from "../stand-ins/notion-students.ts";
import { startSystem } from "./support/system.ts";

// The stack with Notion and the offline drafter, which gives the functions different permissions.

const notion = notionStandIn();
let server;
let system;

beforeAll(async () => {
  const root = studentsRoot(notion, "database");
  root.addStudent("Maya Okafor", { path: "Data Science", nextSession: new Date(Date.now() + 3 * HOUR).toISOString() });
  server = await notion.listen();
  system = await startSystem({
    region: "eu-west-1",
    settings: { MENTOR_PROFILE: "notion", NOTION_ROOT: root.url, MENTOR_MODEL: "offline" },
    standIns: { NOTION_BASE_URL: server.url },
  });
  await system.mentor(["secrets"], { stdin: `NOTION_TOKEN=${notion.token}` });
});
afterAll(() => Promise.all([system?.close(), server.close()]));
afterEach(() => expect(system.takeRefused()).toEqual([]));

test("a plain form's post is drafted by a worker, and approved into Notion by the console", async () => {
  const transcript = readFileSync(shippedPath("example-data/transcripts/maya-okafor.vtt"), "utf8");
  const body = new URLSearchParams({ token: system.token, student: "Maya", date: "yesterday", transcript });
  const posted = await system.request("/v1/post-session?wait=0", { method: "POST", body, token: null });
  expect(posted.status).toBe(303);
  await system.drainQueues();
  expect(notion.requests.filter(({ isWrite }) => isWrite)).toEqual([]);

  const [{ id }] = (await system.request("/v1/runs")).json.items;
  const approved = await system.request(`/v1/runs/${id}/approve`, { method: "POST" });
  expect(approved.json).toMatchObject({ model: "offline", approvedAt: expect.any(String) });
  expect(notion.requests.filter(({ isWrite }) => isWrite)).toContainEqual(
    expect.objectContaining({ status: 200, body: expect.stringContaining(id) }),
  );
});

test("a schedule that fires during a Notion outage makes its briefs once Notion is back", async () => {
  const briefs = async () => (await system.request("/v1/runs?workflow=pre-session")).json.items;
  notion.fail({ answer: 503, times: Number.POSITIVE_INFINITY });
  await system.fireSchedule();
  expect(await briefs()).toEqual([]);

  notion.faults.length = 0;
  await system.drainQueues();
  expect(await briefs()).toMatchObject([{ status: "completed", student: { name: "Maya Okafor" } }]);
  await vi.waitUntil(() => system.logs().includes("notion_unavailable"));
  expect(system.logs()).not.toMatch(/Maya|Injected|dummy-notion-token/);
});
