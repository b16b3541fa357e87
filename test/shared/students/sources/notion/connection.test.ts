import { expect, onTestFinished, test, vi } from "vitest";
import * as b from "../../../../stand-ins/notion-blocks.ts";
import { testCli } from "../../../../support/cli.ts";
import { serverAnswering, UPGRADE_HEADERS } from "../../../../support/http-server.ts";
import { content, storeSetup, tasks } from "./sessions/setup.ts";
import { notionSetup } from "./setup.ts";
import { ref } from "./students/setup.ts";

const roster = async (open, signal?: AbortSignal) => (await open(signal)).roster();

test.each([
  [401, "notion_unauthorized", /NOTION_TOKEN/, 1],
  [403, "notion_unauthorized", /Read content/, 1],
  [404, "notion_not_shared", /not shared/, 1],
  [400, "notion_rejected", /400 validation_error/, 1],
  [407, "notion_rejected", /NOTION_BASE_URL/, 1],
  [200, "notion_unavailable", /cannot be read/, 3],
  [500, "notion_unavailable", /answered 500/, 3],
  [502, "notion_unavailable", /answered 502/, 3],
  ["drop", "notion_unavailable", /could not be reached/, 3],
  [429, "notion_rate_limited", /limiting requests/, 6],
] as const)("a query that keeps answering %s is %s, never an empty roster", async (answer, code, message, attempts) => {
  const { notion, open, reported } = notionSetup("database");
  const logged = ["warn", "error", "log", "info"].map((level) => vi.spyOn(console, level as "log"));
  notion.fail({ on: "query_data_source", times: Infinity, answer });
  const error = await roster(open).catch((thrown) => thrown);
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
  expect(error.message).not.toContain("Injected");
  const attempt = { operation: "query_data_source", httpStatus: answer === "drop" ? 0 : answer, ok: false };
  expect(reported.slice(2)).toMatchObject(Array(attempts).fill(attempt));
  expect(logged.flatMap((spy) => spy.mock.calls)).toEqual([]);
});

test.each(["wrong-token", "", "pasted\nwith a break", "“quoted”"])(
  "the token %j is named as the cause",
  async (token) => {
    const open = notionSetup().opener({ token: async () => token });
    await expect(roster(open)).rejects.toMatchObject({ code: "notion_unauthorized" });
  },
);

test("a connection that may not insert says which capability it lacks", async () => {
  const { notion, root, open } = notionSetup();
  notion.fail({ on: "write", answer: 403 });
  const saving = (await open()).saveSession(ref(root.addStudent("Ana")), content(tasks(1)));
  await expect(saving).rejects.toThrow(/Insert content/);
});

test("a read that fails once is tried again, and both attempts are reported", async () => {
  const { notion, root, open, reported } = notionSetup();
  root.addStudent("Ana");
  notion.fail({ on: "list_children", answer: 504 });
  expect(await roster(open)).toMatchObject([{ name: "Ana" }]);
  expect(reported.map(({ httpStatus, ok }) => [httpStatus, ok])).toEqual([
    [200, true],
    [504, false],
    [200, true],
  ]);
});

test.each([4, "Mon, 20 Apr 2026 15:00:04 GMT"])("Retry-After: %s delays every run", async (retryAfter) => {
  const { notion, open } = notionSetup();
  notion.fail({ answer: 429, retryAfter });
  const first = roster(open);
  await vi.waitUntil(() => notion.requests.length > 0, { interval: 1 });
  await Promise.all([first, roster(open)]);
  const [refused, ...later] = notion.requests.map(({ at }) => at);
  expect(Math.min(...later) - (refused ?? 0)).toBe(4000);
});

test("a long Retry-After is passed to the caller, with no wait", async () => {
  const { notion, open } = notionSetup();
  notion.fail({ answer: 429, retryAfter: 120 });
  await expect(roster(open)).rejects.toMatchObject({ code: "notion_rate_limited", retryAfterMs: 120_000 });
  expect(notion.requests).toHaveLength(1);
});

test("runs in one process share a pace of three requests a second, after a burst of five", async () => {
  const { notion, open } = notionSetup();
  await Promise.all(Array.from({ length: 100 }, () => roster(open)));
  const times = notion.requests.map(({ at }) => at - (notion.requests[0]?.at ?? 0));
  expect(notion.requests.map(({ status }) => status)).toEqual(Array(200).fill(200));
  expect(times.filter((ms, at) => at >= 5 + (3 * ms) / 1000)).toEqual([]);
  expect(times.at(-1)).toBeLessThan(75_000);
});

test("an outage halfway through a nested page stops the requests that were still to come", async () => {
  const { notion, write, read, clock } = storeSetup();
  write(...Array.from({ length: 50 }, () => b.toggle("More", b.paragraph("Inside"))));
  notion.fail({ on: "list_children", skip: 2, times: Infinity, answer: 503 });
  await expect(read()).rejects.toMatchObject({ code: "notion_unavailable" });
  await clock.sleep(600_000);
  expect(notion.requests.length).toBeLessThan(20);
});

test.each([301, 302, 303, 307, 308])("a %i redirect is not followed, and the error says so", async (status) => {
  const { notion, opener } = notionSetup();
  const target = await notion.listen();
  onTestFinished(target.close);
  const baseUrl = await serverAnswering(status, { location: `${target.url}/v1/blocks/${"0".repeat(32)}` });
  await expect(roster(opener({ baseUrl, fetch: undefined }))).rejects.toMatchObject({
    code: "notion_rejected",
    message: expect.stringContaining(`redirected (HTTP ${status})`),
  });
  expect(notion.requests).toEqual([]);
});

test("a command fails, and names what to check, when the server answers HTTP 101", async () => {
  const { notion, root } = notionSetup();
  const { mentor } = testCli({
    MENTOR_PROFILE: "notion",
    NOTION_TOKEN: notion.token,
    NOTION_ROOT: root.url,
    NOTION_BASE_URL: await serverAnswering(101, UPGRADE_HEADERS),
  });
  expect(await mentor(["students"])).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/no usable response.*proxy and NOTION_BASE_URL/),
  });
});

test("aborting a run cancels its HTTP request", async () => {
  const { notion, opener } = notionSetup();
  const server = await notion.listen();
  onTestFinished(server.close);
  const run = new AbortController();
  const outcomes: string[] = [];
  const watched: typeof fetch = (url, init) =>
    fetch(url, init).catch((error) => {
      outcomes.push(error.name);
      throw error;
    });
  notion.fail({ answer: "hang", onFire: () => run.abort() });
  const open = opener({ baseUrl: `${server.url}/`, fetch: watched });
  await expect(roster(open, run.signal)).rejects.toMatchObject({ code: "timeout" });
  expect(outcomes).toEqual(["AbortError"]);
  expect(notion.requests).toHaveLength(1);
});

test("a request that never answers is cancelled and tried again", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const { notion, opener, reported } = notionSetup();
  const signals: AbortSignal[] = [];
  const watched: typeof fetch = (url, init) => {
    signals.push(init?.signal as AbortSignal);
    return notion.fetch(url, init);
  };
  notion.fail({ answer: "hang", onFire: () => vi.runOnlyPendingTimers() });
  expect(await roster(opener({ fetch: watched }))).toEqual([]);
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, false, false]);
  expect(reported[0]).toMatchObject({ httpStatus: 0, ok: false });
});
