import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { QueryCommand } from "@aws-sdk/client-dynamodb";
import { SendMessageCommand } from "@aws-sdk/client-sqs";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { DAY, HOUR } from "../../shared/base/clock.ts";
import { shippedPath } from "../../shared/base/package-root.ts";
import { draftedAnswer, STAND_IN_KEY, startAnthropic } from "../stand-ins/anthropic.ts";
import { startSystem } from "./support/system.ts";

// The synthesized bundles on moto and the Anthropic stand-in. The tests share one stack, and run in order.

const transcript = (name) => readFileSync(shippedPath("example-data/transcripts", name));
const OWN_PROMPT = "Write in the style of this programme.";
const DUE = ["Maya Okafor", "José Álvarez"];
const CONTENT = /Maya|Okafor|José|Priya|churn|loyalty|dummy-anthropic-key/i;

let folder;
let anthropic;
let respond;
let system;

beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "mentor-test-"));
  const shipped = JSON.parse(readFileSync(shippedPath("example-data/students.json"), "utf8"));
  const students = shipped.students.map(({ meets: _, ...student }) => ({
    ...student,
    nextSession: new Date(Date.now() + (DUE.includes(student.name) ? 3 * HOUR : 3 * DAY)).toISOString(),
  }));
  writeFileSync(join(folder, "students.json"), JSON.stringify({ ...shipped, students }), { mode: 0o600 });
  writeFileSync(join(folder, "post-session.md"), OWN_PROMPT);
  anthropic = await startAnthropic((body) => respond(body));
  system = await startSystem({
    region: "us-east-1",
    settings: { MENTOR_EXAMPLE_DATA: join(folder, "students.json"), MENTOR_PROMPTS: folder },
    standIns: { ANTHROPIC_BASE_URL: anthropic.url },
  });
});
afterAll(async () => {
  await Promise.all([system?.close(), anthropic.close()]);
  rmSync(folder, { recursive: true, force: true });
});
beforeEach(() => {
  respond = draftedAnswer;
  anthropic.requests.length = 0;
});
afterEach(() => expect(system.takeRefused()).toEqual([]));

function upload(workflow, fields, file) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  body.set("transcript", new Blob([file]), "Maya's session.vtt");
  return system.request(`/v1/${workflow}?wait=0`, { method: "POST", body });
}
const JSON_TYPE = { "content-type": "application/json" };
const post = (path, fields = {}, more = {}) =>
  system.request(`${path}?wait=0`, { method: "POST", headers: JSON_TYPE, body: JSON.stringify(fields), ...more });
const get = async (path) => (await system.request(path)).json;

async function finished(accepted) {
  const { json } = await accepted;
  expect(json.error).toBeUndefined();
  await system.drainQueues();
  return get(`/v1/runs/${json.id}`);
}

/** Delivers a run's message as soon as its back-off is over. */
const retried = (id) =>
  vi.waitUntil(
    async () => {
      await system.drainQueues();
      const run = await get(`/v1/runs/${id}`);
      return run.status !== "queued" && run;
    },
    { timeout: 40_000, interval: 1000 },
  );

test("before `mentor secrets` a run says to run it; after it, the same warm function works", async () => {
  const before = await finished(post("/v1/pre-session", { student: "Hana" }));
  expect(before.error).toMatchObject({ code: "not_configured", message: expect.stringContaining("mentor secrets") });

  const report = await system.mentor(["secrets", "--json"], { stdin: `ANTHROPIC_API_KEY=${STAND_IN_KEY}` });
  expect(JSON.parse(report)).toMatchObject({ ANTHROPIC_API_KEY: "stored", NOTION_TOKEN: "not set" });
  expect((await finished(post(`/v1/runs/${before.id}/redo`))).status).toBe("completed");
});

test("the sign-in link leads to the web page, which needs no token", async () => {
  const { signInUrl } = JSON.parse(await system.mentor(["secrets", "--show-token", "--json"]));
  expect(signInUrl).toBe(`${system.output("ApiUrl")}/#token=${system.token}`);
  const page = await system.request("/", { token: null });
  expect([page.status, page.headers["content-type"]]).toEqual([200, expect.stringContaining("text/html")]);
  expect((await system.request("/openapi.json", { token: null })).json.paths).toHaveProperty(["/v1/post-session"]);
});

test("a multipart POST ends as a completed run, whose whole trace is found by student ID and by fingerprint", async () => {
  const run = await finished(upload("post-session", { student: "Maya Okafor" }, transcript("maya-okafor.vtt")));
  expect(run).toMatchObject({ status: "completed", model: "claude-opus-5-5", draft: expect.stringContaining("Maya") });
  expect(JSON.stringify(anthropic.requests[0].body.system)).toContain(OWN_PROMPT);

  const table = system.output("TracesTable");
  const byRun = { KeyConditionExpression: "runId = :id", ExpressionAttributeValues: { ":id": { S: run.id } } };
  const { Items } = await system.dynamo.send(new QueryCommand({ TableName: table, ...byRun }));
  const events = Items.map(({ event }) => event.S);
  expect(Items.map(({ seq }) => Number(seq.N))).toEqual([...Items.keys()]);
  expect([events[0], events.at(-1)]).toEqual(["run_started", "run_completed"]);
  expect(events).toEqual(expect.arrayContaining(["tool_execution", "model_call", "evidence_check"]));

  for (const filter of [`student=${run.student.id}`, `fingerprint=${run.fingerprint}`]) {
    expect((await get(`/v1/traces?${filter}`)).items.map(({ event }) => event)).toEqual(events);
  }
  const printed = await system.mentor(["traces", "--student", run.student.id, "--json"], {
    env: { MENTOR_TRACES_TABLE: table },
  });
  expect(printed.trim().split("\n")).toHaveLength(events.length);
});

test("twenty identical requests make one run and one model call", async () => {
  const send = () => upload("post-session", { student: "José" }, transcript("jose-alvarez.txt"));
  const answers = await Promise.all(Array.from({ length: 20 }, send));
  expect(new Set(answers.map(({ status, json }) => `${status} ${json.id}`))).toEqual(
    new Set([`202 ${answers[0].json.id}`]),
  );
  expect((await finished(answers[0])).status).toBe("completed");
  expect(anthropic.requests).toHaveLength(1);
});

test("a schedule that fires twice at once, and again later, makes one brief per student", async () => {
  await Promise.all([system.fireSchedule(), system.fireSchedule()]);
  await system.drainQueues();
  await system.fireSchedule();
  await system.drainQueues();
  const briefs = (await get("/v1/runs?workflow=pre-session")).items.filter(
    ({ student }) => student.name !== "Hana Sato",
  );
  expect(briefs.map(({ student, status }) => `${student.name} ${status}`).sort()).toEqual(
    DUE.map((name) => `${name} completed`).sort(),
  );
  expect(anthropic.requests).toHaveLength(DUE.length);
});

test("a new student is drafted, approved and listed, and the run can be deleted", async () => {
  const run = await finished(upload("new-student", { student: "Priya Raman" }, transcript("new-student-intake.txt")));
  const approved = await finished(post(`/v1/runs/${run.id}/approve`));
  expect((await get("/v1/students")).items).toContainEqual(
    expect.objectContaining({ id: approved.student.id, name: "Priya Raman" }),
  );
  expect((await get(`/v1/traces?student=${approved.student.id}`)).items.at(-1).event).toBe("draft_approved");
  expect((await system.request(`/v1/runs/${run.id}`, { method: "DELETE" })).status).toBeLessThan(300);
  expect((await get(`/v1/runs/${run.id}`)).error.code).toBe("run_not_found");
});

test("a laptop that names only the runs table sees the stack's students", async () => {
  const env = { MENTOR_RUNS_TABLE: system.output("RunsTable"), MENTOR_PROFILE: "own" };
  const students = JSON.parse(await system.mentor(["students", "--json"], { env }));
  expect(students.map(({ name }) => name)).toEqual(["Priya Raman"]);
});

test("a worker can approve by itself, and the console can redo each workflow's runs", async () => {
  const cancelled = await finished(
    post("/v1/post-session", { student: "Wren", attendance: "cancelled", approve: true }),
  );
  expect(cancelled.approvedAt).toBeDefined();
  for (const [workflow, student] of [
    ["post-session", "Nobody"],
    ["new-student", "Hana Sato"],
  ]) {
    const refused = await finished(upload(workflow, { student }, transcript("new-student-intake.txt")));
    const changes = {
      student: workflow === "new-student" ? "Priya Other" : "Priya Raman",
      allow: ["transcript_mismatch"],
    };
    const again = await finished(post(`/v1/runs/${refused.id}/redo`, changes));
    expect([refused.status, again.status]).toEqual(["failed", "completed"]);
  }
});

test("a call that would outlast the Lambda is aborted, and the run comes back after its back-off", async () => {
  await finished(post("/v1/pre-session", { student: "Idris" }));
  respond = () => new Promise(() => {});
  const { id } = (await post("/v1/pre-session", { student: "Tobias" })).json;
  await system.drainQueues({ remainingMs: 6000 });
  expect((await get(`/v1/traces?run=${id}`)).items.at(-1)).toMatchObject({ reason: "timeout", willRetry: true });
  respond = draftedAnswer;
  expect((await retried(id)).status).toBe("completed");
});

test("the trace function stores no event that holds content, and a redelivery changes nothing", async () => {
  const { id } = await finished(post("/v1/pre-session", { student: "Wren" }));
  const before = (await get(`/v1/traces?run=${id}`)).items;
  const MessageBody = JSON.stringify([...before, { ...before[0], seq: 500, note: "smuggled" }]);
  await system.sqs.send(new SendMessageCommand({ QueueUrl: system.queueOf("Trace"), MessageBody }));
  await system.drainQueues();
  const byRun = { KeyConditionExpression: "runId = :id", ExpressionAttributeValues: { ":id": { S: id } } };
  const { Count } = await system.dynamo.send(new QueryCommand({ TableName: system.output("TracesTable"), ...byRun }));
  expect(Count).toBe(before.length);
  await vi.waitUntil(() => system.functions.Trace.logs().includes('{"event":"trace_dropped","count":1}'));
});

const multipart = { "content-type": "multipart/form-data; boundary=x" };
test.each([
  ["a wrong token", () => post("/v1/pre-session", { student: "Maya" }, { token: "Maya" }), 401, "unauthorized"],
  ["no token", () => system.request("/v1/students", { token: null }), 401, "unauthorized"],
  ["malformed JSON", () => post("/v1/pre-session", {}, { body: '{"student": Maya' }), 400, "invalid_request"],
  [
    "malformed multipart",
    () => post("/v1/post-session", {}, { body: "--x\r\nMaya", headers: multipart }),
    400,
    "invalid_request",
  ],
  [
    "an unknown field, in base64",
    () => post("/v1/pre-session", { student: "M", Maya: 1 }, { base64: true }),
    400,
    "invalid_request",
  ],
  [
    "an oversized upload",
    () => upload("post-session", { student: "Maya" }, "Maya: hi\n".repeat(480_000)),
    413,
    "too_large",
  ],
  ["an unknown run", () => system.request("/v1/runs/Maya"), 404, "run_not_found"],
  ["an unknown route", () => system.request("/v1/Maya"), 404, "not_found"],
])("%s gets its status and an error", async (_what, send, status, code) => {
  expect(await send()).toMatchObject({ status, json: { error: { code } } });
});

test("the console's role is enough to import, correct, export and erase", async () => {
  async function send(method, path, fields?) {
    const { status, json } = await system.request(path, { method, headers: JSON_TYPE, body: JSON.stringify(fields) });
    expect([path, status < 300, json.error]).toEqual([path, true, undefined]);
    return json;
  }
  const [ana] = (await send("POST", "/v1/students/import", { file: "Name,Rate\nAna Silva,35" })).added;
  const bo = await send("POST", "/v1/students", { name: "Bo Chen" });
  expect((await send("PATCH", `/v1/students/${ana.id}`, { payer: "self" })).payer).toBe("self");
  const { sessionId } = await finished(
    post("/v1/post-session", { student: ana.id, attendance: "rescheduled", approve: true }),
  );
  await send("PATCH", `/v1/sessions/${sessionId}`, { attendance: "held", notes: "- [ ] Read about churn" });
  const moved = await send("POST", `/v1/sessions/${sessionId}/move`, { student: bo.id });
  const [item] = (await send("GET", `/v1/items?student=${bo.id}`)).items;
  await send("PATCH", `/v1/items/${item.id}`, { status: "done" });
  const backup = await send("GET", `/v1/students/${bo.id}/export`);
  await send("DELETE", `/v1/sessions/${moved.id}`);
  expect((await send("POST", "/v1/students/import", { file: JSON.stringify(backup) })).sessions.added).toBe(1);
  for (const { id } of [ana, bo]) {
    expect((await send("DELETE", `/v1/students/${id}`)).remains.join()).toContain("backups");
    expect((await get(`/v1/students/${id}`)).error.code).toBe("student_not_found");
  }
});

test("a permission that a role lacks fails here", async () => {
  const { iam } = system.functions.PreSession;
  const { grants } = iam;
  iam.grants = grants.filter(({ action }) => action !== "dynamodb:PutItem");
  const { json } = await post("/v1/pre-session", { student: "Hana", date: "2026-01-05" });
  iam.grants = grants;
  expect(json.error.code).toBe("storage_denied");
  expect(system.takeRefused()).toEqual(["PreSession dynamodb:PutItem"]);
});

test("after all this, no log line and no queue message has held content", () => {
  const lines = system.logs().trim().split("\n");
  expect(lines.map((line) => JSON.parse(line).event)).toEqual(
    expect.arrayContaining(["request", "work_failed", "tick"]),
  );
  expect(system.logs()).not.toMatch(CONTENT);
  expect(system.delivered.length).toBeGreaterThan(20);
  expect(system.delivered.join()).not.toMatch(CONTENT);
});

test("a bundle holds the mentor's prompts but not their other files, and Lambda's user can read all of it", () => {
  const { bundle } = system.functions.PostSession;
  expect(readdirSync(join(bundle, "own-prompts"))).toEqual(["post-session.md"]);
  const isPrivate = (name) => !(statSync(join(bundle, name)).mode & 0o004);
  expect(readdirSync(bundle, { recursive: true }).filter(isPrivate)).toEqual([]);
});
