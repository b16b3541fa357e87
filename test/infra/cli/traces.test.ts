import pc from "picocolors";
import { describe, expect, it, onTestFinished } from "vitest";
import { timeline } from "../../../infra/cli/traces/timeline.ts";
import { DAY, systemClock } from "../../../shared/base/clock.ts";
import { fileTraces } from "../../../shared/trace/file-store.ts";
import { tracedRuns } from "../../../shared/trace/traced-run.ts";
import { runId, runsOf, studentId, trace } from "../../shared/trace/stores/events.ts";
import { startAnthropic } from "../../stand-ins/anthropic.ts";
import { testCli } from "../../support/cli.ts";
import { SAMPLE_TRANSCRIPT } from "../../support/services.ts";

const POST_SESSION = ["post-session", "--student", "Maya Okafor", "--transcript", SAMPLE_TRANSCRIPT, "--json"];
const eventsIn = ({ stdout }) => stdout.match(/.+/g)?.map((line) => JSON.parse(line)) ?? [];
const markedLines = (text) => text.split("\n").filter((line) => line.includes("the failure began here"));

async function withClaude() {
  const standIn = await startAnthropic();
  onTestFinished(standIn.close);
  return { ...testCli(standIn.env), standIn };
}

it("shows a run as a timeline with no content", async () => {
  const { mentor } = testCli();
  const run = (await mentor(POST_SESSION)).json();
  await mentor(["approve", run.id]);
  const { stdout } = await mentor(["traces", run.id]);
  expect(stdout).toContain(`${run.id}  post-session  completed, approved`);
  expect(stdout).toMatch(/\+0 ms +run_started.*get_path_context, by code: ok.*model_call.*run_completed.*0% edited/s);
  expect(stdout).not.toMatch(/Maya|failure/);
});

it("finds the same whole trace by name, ID, file, fingerprint and the start of one", async () => {
  const { mentor } = testCli();
  const run = (await mentor(POST_SESSION)).json();
  await mentor(["pre-session", "--student", "Hana"]);
  const whole = eventsIn(await mentor(["traces", run.id, "--json"]));
  expect([whole[0].event, whole.at(-1).event]).toEqual(["run_started", "run_completed"]);
  for (const filter of [
    ["--student", "maya okafor"],
    ["--student", run.student.id],
    ["--transcript", SAMPLE_TRANSCRIPT],
    ["--fingerprint", run.fingerprint.toUpperCase()],
    ["--fingerprint", run.fingerprint.slice(0, 8)],
  ]) {
    expect(eventsIn(await mentor(["traces", ...filter, "--json"]))).toEqual(whole);
  }
});

it("follows paging, lists many runs as a table, and finds a student who is no longer on the roster", async () => {
  const { mentor, home } = testCli();
  const traces = Array.from({ length: 120 }, (_, n) =>
    trace(n + 1, { at: Date.now() - (n + 0.5) * DAY, student: n + 1 }),
  );
  await fileTraces(home, systemClock).write(traces.flat());
  const rows = (await mentor(["traces"])).stdout.trimEnd().split("\n");
  expect(rows).toHaveLength(121);
  expect(rows[120]).toMatch(new RegExp(`^${runId(120)} .* expired: It ran out of time \\(timeout\\)$`));
  expect(runsOf(eventsIn(await mentor(["traces", "--since", "3d", "--json"])))).toEqual([1, 2, 3]);
  expect(runsOf(eventsIn(await mentor(["traces", "--student", studentId(70), "--json"])))).toEqual([70]);
});

it("shows statistics, with a cost for Claude's tokens", async () => {
  const { mentor } = await withClaude();
  await mentor(POST_SESSION);
  await mentor(["pre-session", "--student", "Nobody"]);
  const { stdout } = await mentor(["traces", "--stats"]);
  expect(stdout).toMatch(/Success rate: 50%\nEstimated cost: \$0\.0\d+\n.*student_not_found +1.*PROMPTS/s);
  expect((await mentor(["traces", "--stats", "--json"])).json().estimatedCostUsd).toBeGreaterThan(0);
});

it("says in everyday words why a run failed, with its code, and counts the requests that failed", async () => {
  const { mentor, standIn } = await withClaude();
  standIn.answers.push({ text: "{", stream: "dropped" }, { status: 401 });
  await mentor(POST_SESSION);
  const { stdout } = await mentor(["traces"]);
  expect(stdout).toContain("failed: The model's key was refused (model_unauthorized)");
  expect(stdout).toMatch(/call 1: failed, broken answer, [\d,]+ tokens in.*call 1: failed, HTTP 401 +← the failure/s);
  expect((await mentor(["traces", "--stats"])).stdout).toMatch(
    /The model's key was refused +model_unauthorized +1\n.*broken answer +1\nHTTP 401 +1\n/s,
  );
});

it("says when there is nothing, and prints no event", async () => {
  const { mentor } = testCli();
  expect(await mentor(["traces", "--stats"])).toMatchObject({ code: 0, stdout: "No traces found.\n" });
  expect(await mentor(["traces", "--json"])).toMatchObject({ code: 0, stdout: "" });
});

it.each([
  [[runId(1)], "run_not_found"],
  [["Maya"], "run_not_found"],
  [["--student", "Maya"], "student_ambiguous"],
  [["--fingerprint", "abc"], "invalid_request"],
  [["--since", "a while"], "invalid_date"],
  [["--transcript", "missing.vtt"], "file_unreadable"],
])("exits 2 for %j", async (args, code) => {
  const result = await testCli().mentor(["traces", ...args, "--json"]);
  expect([result.code, result.json().error.code]).toEqual([2, code]);
});

describe("where a failure began", () => {
  it("is the look-up for an ambiguous name, and the call for a refusal", async () => {
    const { mentor, standIn } = await withClaude();
    await mentor(["pre-session", "--student", "Maya"]);
    standIn.answers.push({ tools: [{ name: "made_up" }] }, { stopReason: "refusal" });
    await mentor(POST_SESSION);
    expect(markedLines((await mentor(["traces"])).stdout)).toEqual([
      expect.stringContaining("call 2: declined (refusal)"),
      expect.stringContaining("student: ambiguous"),
    ]);
  });

  it.each([
    ["notion_unavailable", "list_children: 503"],
    ["transcript_mismatch", "run_failed"],
  ])("for %s is %s, and never a request that was retried successfully", (reason, expected) => {
    const [started] = trace(1);
    const request = (httpStatus) => ({
      event: "notion_request",
      operation: "list_children",
      httpStatus,
      ok: httpStatus === 200,
    });
    const lastStatus = reason === "notion_unavailable" ? 503 : 200;
    const steps = [
      {},
      request(429),
      request(200),
      request(lastStatus),
      { event: "run_failed", reason, stage: "resolve" },
    ];
    const [run] = tracedRuns(
      steps.map((step) => ({ ...started, ...step })),
      Date.parse(started.at),
    );
    expect(markedLines(timeline(run, "UTC", pc.createColors(false)))).toEqual([expect.stringContaining(expected)]);
  });
});
