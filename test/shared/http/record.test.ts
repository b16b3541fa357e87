import { describe, expect, it } from "vitest";
import * as z from "zod";
import * as b from "../../stand-ins/notion-blocks.ts";
import { notionPractice, PRACTICES, QUIET_SESSION, testPractice, todoList } from "../../support/practice.ts";
import { BEARER, multipart, ORIGIN, refusalOf, SESSION, TOKEN, testApi } from "./setup.ts";

function apiOn(practice) {
  const api = testApi({ services: practice.services });
  const send = async (method, path, body?) => (await api.call(method, path, body)).json();
  return {
    ...practice,
    ...api,
    patch: (path, body) => send("PATCH", path, body),
    remove: (path) => send("DELETE", path),
  };
}

async function withSession(practice = testPractice()) {
  const api = apiOn(practice);
  const ana = await api.post("/v1/students", { name: "Ana Silva", rate: "35", sessionMinutes: 45 });
  const bo = await api.post("/v1/students", { name: "Bo Chen" });
  const id = await api.writeUp("Ana", "2026-12-01", todoList("Ana: Read chapter 1", "Mentor: Send the slides"));
  return { ...api, ana, bo, student: `/v1/students/${ana.id}`, session: `/v1/sessions/${id}` };
}

describe.each(PRACTICES)("on %s", (_, newPractice) => {
  it("corrects a student, a session and an item, in the shapes that are described", async () => {
    const { get, post, patch, remove, call, student, session, bo, openItems } = await withSession(newPractice());
    const { components } = await get("/openapi.json");
    function as(name, value) {
      const $defs = JSON.parse(JSON.stringify(components.schemas).replaceAll("components/schemas", "$defs"));
      const schema = z.fromJSONSchema({ ...$defs[name], $defs });
      expect([name, schema.safeParse(value).error, schema.safeParse({}).success]).toEqual([name, undefined, false]);
      return value;
    }

    const { revision, sessions, items } = as("StudentDetails", await get(student));
    const changed = as("Student", await patch(student, { revision, aliases: ["Nita"], rate: null, status: "paused" }));
    expect([changed.aliases, changed.rate, changed.status]).toEqual([["Nita"], undefined, "paused"]);

    expect(as("SessionDetails", await get(session))).toMatchObject({ ...sessions[0], studentName: "Ana Silva" });
    expect(as("WithdrawalPlan", await get(`${session}/withdrawal-plan`)).removed).toHaveLength(2);
    const notes = await (await call("GET", `${session}?format=notes`)).text();
    const amendment = { notes: notes.replace("chapter 1", "chapter 2"), minutes: 30, revision: sessions[0].revision };
    expect(as("ChangedSession", await patch(session, amendment)).minutes).toBe(30);

    expect(as("ChangedItem", await patch(`/v1/items/${items[1].id}`, { status: "done" })).status).toBe("done");
    expect(as("ItemList", await get("/v1/items?owner=student&refresh=true"))).toMatchObject({
      items: [{ text: "Read chapter 2" }],
      complete: true,
    });
    const backup = as("StudentsExport", await get("/v1/students/export"));

    const moved = await post(`${session}/move`, { student: "Bo" });
    expect((await get(`/v1/items?student=${bo.id}`)).items).toHaveLength(1);
    await remove(`/v1/sessions/${moved.id}?revision=${moved.revision}`);
    expect(await openItems()).toEqual([]);

    const restored = as("ImportResult", await post("/v1/students/import", { file: JSON.stringify(backup) }));
    expect([restored.sessions.added, await openItems("Ana")]).toEqual([1, ["Read chapter 2"]]);

    const plan = as("ErasePlan", await get(`${student}/erase-plan`));
    expect(plan.hours).toEqual([{ month: "2026-12", sessions: 1, minutes: 30 }]);
    expect(as("Erased", await remove(student))).toMatchObject(plan);
    expect(await refusalOf(call("GET", student))).toEqual([404, "student_not_found"]);
  });
});

it("answers an added student with 201 and their address, and guards against a namesake", async () => {
  const { call } = apiOn(testPractice());
  const add = (more = {}) => call("POST", "/v1/students", { name: "Ana Silva", ...more });
  const response = await add();
  expect([response.status, response.headers.get("location")]).toEqual([
    201,
    `${ORIGIN}/v1/students/${(await response.json()).id}`,
  ]);
  expect(await refusalOf(add())).toEqual([409, "student_exists"]);
  expect((await add({ allow: "student_exists" })).status).toBe(201);
});

it("refuses a stale revision, a bad value and a misplaced option, and changes nothing", async () => {
  const { call, get, student, session } = await withSession();
  const before = await get("/v1/students/export");
  for (const [expected, ...request] of [
    [[409, "changed_meanwhile"], "PATCH", student, { path: "UX", revision: "old" }],
    [[409, "changed_meanwhile"], "PATCH", session, { minutes: 5, revision: "old" }],
    [[409, "changed_meanwhile"], "POST", `${session}/move`, { student: "Bo", revision: "old" }],
    [[409, "changed_meanwhile"], "DELETE", `${session}?revision=old`],
    [[400, "invalid_request"], "PATCH", student, { path: "UX", rate: "lots" }],
    [[400, "invalid_request"], "PATCH", student, { colour: "red" }],
    [[400, "invalid_request"], "PATCH", student, {}],
    [[400, "invalid_request"], "PATCH", `${session}?revision=old`, { minutes: 5 }],
    [
      [400, "invalid_request"],
      "PATCH",
      `/v1/items/${before.students.flatMap(({ items }) => items)[0].id}`,
      { status: "replaced" },
    ],
    [[400, "invalid_request"], "DELETE", `${student}?dryRun=true`],
    [[400, "invalid_request"], "POST", "/v1/students/import?dryRun=true", { file: "Name\nCy Young" }],
    [[400, "invalid_request"], "POST", "/v1/students/import", { file: "Colour,Size\nred,4" }],
    [[404, "student_not_found"], "POST", `${session}/move`, { student: "Cy" }],
  ]) {
    expect([request, await refusalOf(call(...request))]).toEqual([request, expected]);
  }
  expect(await get("/v1/students/export")).toEqual(before);
});

it.each(["Ana", "Ana%20Silva", "stu_aaaaaaaaaaaaaaaa"])(
  "finds nothing by %s in a URL, and never quotes it",
  async (id) => {
    const { call, services, show } = await withSession();
    const texts = [];
    for (const [status, ...request] of [
      [404, "GET", `/v1/students/${id}`],
      [404, "PATCH", `/v1/students/${id}`, { path: "UX" }],
      [404, "DELETE", `/v1/students/${id}`],
      [404, "GET", `/v1/students/${id}/erase-plan`],
      [404, "GET", `/v1/students/${id}/export`],
      [404, "GET", `/v1/sessions/${id}`],
      [404, "PATCH", `/v1/sessions/${id}`, { minutes: 5 }],
      [404, "POST", `/v1/sessions/${id}/move`, { student: "Bo" }],
      [404, "DELETE", `/v1/sessions/${id}`],
      [404, "PATCH", `/v1/items/${id}`, { status: "done" }],
      [id.startsWith("stu_") ? 404 : 400, "GET", `/v1/items?student=${id}`],
    ]) {
      const response = await call(...request);
      expect([request, response.status]).toEqual([request, status]);
      texts.push(await response.text());
    }
    expect(JSON.stringify([texts, services.logs])).not.toMatch(/Ana|Silva|aaaaaa/);
    expect((await show("Ana")).path).toBeUndefined();
  },
);

it("takes a change from its own page, and not from another site", async () => {
  const { call, student } = await withSession();
  const from = (origin) => call("PATCH", student, { path: "UX" }, { ...BEARER, origin });
  expect(await refusalOf(from("https://example.com"))).toEqual([403, "forbidden"]);
  expect((await from(ORIGIN)).status).toBe(200);
  const form = call("PATCH", student, new URLSearchParams({ path: "UX", token: TOKEN }), {});
  expect(await refusalOf(form)).toEqual([401, "unauthorized"]);
});

describe.each([
  ["JSON", (fields) => fields],
  ["a URL-encoded form", (fields) => new URLSearchParams(asText(fields))],
  ["a multipart form", (fields) => multipart(asText(fields))],
])("sent as %s", (_, encode) => {
  it("minutes, edits, report and replace reach the saved session", async () => {
    const { post, get } = testApi();
    const first = await post("/v1/post-session", { ...SESSION, approve: true });
    const run = await post("/v1/post-session", encode({ ...SESSION, minutes: 50 }));
    const edits = [{ section: "action-items", text: "Book the room" }];
    const report = [{ id: "message", answer: "Mine." }];
    const { sessionId } = await post(`/v1/runs/${run.id}/approve`, encode({ edits, report, replace: true }));
    const session = await get(`/v1/sessions/${sessionId}`);
    expect(session).toMatchObject({
      id: first.sessionId,
      minutes: 50,
      notes: expect.stringContaining("Book the room"),
    });
    expect(session.report.at(-1).answer).toBe("Mine.");
  });

  it("an empty value clears a field", async () => {
    const { patch, student, session } = await withSession();
    const changed = await patch(student, encode({ rate: "", sessionMinutes: "1 hour", aliases: "Nita, A" }));
    expect([changed.rate, changed.sessionMinutes, changed.aliases]).toEqual([undefined, 60, ["Nita", "A"]]);
    expect((await patch(session, encode({ charge: 17.5, sent: true }))).charge).toBe(17.5);
    const amended = await patch(session, encode({ charge: "" }));
    expect([amended.charge, amended.reportSentAt]).toEqual([undefined, expect.any(String)]);
  });

  it("a roster is imported in a dry run, and from a line", async () => {
    const { post, get } = apiOn(testPractice());
    const file = "Name\nAna Silva\nBo Chen";
    expect((await post("/v1/students/import", encode({ file, dryRun: true }))).added).toHaveLength(2);
    await post("/v1/students/import", encode({ file, fromLine: 3 }));
    expect((await get("/v1/students")).items).toMatchObject([{ name: "Bo Chen" }]);
  });
});

function asText(fields) {
  return Object.entries(fields).map(([name, value]) => [
    name,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);
}

it("takes a form's edits one to a field, and says when one is not JSON", async () => {
  const { call, post, draft, openItems } = await withSession();
  const path = `/v1/runs/${(await draft("Bo", "2026-12-08", { transcript: QUIET_SESSION })).id}/approve`;
  const refused = await (await call("POST", path, multipart({ edits: "Book the room" }))).json();
  expect(refused.error.message).toContain('"edits" takes JSON');
  await post(
    path,
    multipart(["One", "Two"].map((text) => ["edits", JSON.stringify({ section: "action-items", text })])),
  );
  expect(await openItems("Bo")).toEqual(["One", "Two"]);
});

it("reads an uploaded roster in its own encoding, and exports for reading", async () => {
  const { post, call } = apiOn(testPractice());
  const file = new Blob([Buffer.from("\ufeffName\tRate\nChloé Martin\t35", "utf16le")]);
  const [{ id }] = (await post("/v1/students/import", multipart({ file }))).added;
  expect(await (await call("GET", `/v1/students/${id}/export?format=markdown`)).text()).toContain("# Chloé Martin");
});

describe("on a Notion workspace that is too large for one request", () => {
  /** Asks until `isDone`, and checks that no answer came after API Gateway would have given up. */
  async function answersOf({ services: { clock } }, ask, isDone) {
    const answers = [];
    do {
      const start = clock.now();
      answers.push(await ask(answers.at(-1)));
      expect([answers.at(-1).error, clock.now() - start < 25_000]).toEqual([undefined, true]);
    } while (!isDone(answers.at(-1)) && answers.length < 30);
    return answers;
  }

  function withPages(students, sessions) {
    const api = apiOn(notionPractice("page"));
    for (let n = 0; n < students; n++) {
      const page = api.root.addStudent(`Student ${n}`);
      for (let day = 0; day < sessions; day++) {
        const date = new Date(Date.UTC(2026, 0, day + 1)).toISOString().slice(0, 10);
        api.notion.addPage(page, date, [b.todo(`Task ${day}`)]);
      }
    }
    api.services.clock.advance(3_600_000);
    return api;
  }

  it("lists items in part, says so, and gets further each time", async () => {
    const api = withPages(6, 40);
    const answers = await answersOf(
      api,
      () => api.get("/v1/items"),
      ({ complete }) => complete,
    );
    expect(answers[0]).toMatchObject({ complete: false, warnings: [{ code: "partial" }] });
    expect(answers.at(-1)).toMatchObject({ complete: true, warnings: [] });
    expect(answers.at(-1).items).toHaveLength(6);
  });

  it("lists who needs attention in parts, each going on from the last", async () => {
    const api = withPages(80, 1);
    const ask = (last) => api.get(`/v1/students/attention${last ? `?after=${last.items.at(-1).id}` : ""}`);
    const answers = await answersOf(api, ask, ({ complete }) => complete);
    expect(answers[0]).toMatchObject({ complete: false, warnings: [{ code: "partial" }] });
    const ids = answers.flatMap(({ items }) => items.map(({ id }) => id));
    expect([ids.length, new Set(ids).size]).toEqual([80, 80]);
  });

  it("shows a student in part, and refuses a part of an export", async () => {
    const api = withPages(1, 300);
    const path = `/v1/students/${(await api.get("/v1/students")).items[0].id}`;
    const answers = await answersOf(
      api,
      () => api.get(path),
      ({ warnings }) => warnings.length === 0,
    );
    expect(answers[0].warnings).toMatchObject([{ code: "partial" }]);
    expect(answers.at(-1).sessions).toHaveLength(300);
    expect(await refusalOf(api.call("GET", `${path}/export`))).toEqual([504, "timeout"]);
  });

  it("imports in part, and goes on from the next line", async () => {
    const api = withPages(0, 0);
    const file = ["Name", ...Array.from({ length: 150 }, (_, n) => `Student ${n}`)].join("\n");
    const ask = (last) => api.post("/v1/students/import", { file, fromLine: last?.nextLine });
    const answers = await answersOf(api, ask, ({ left }) => left === 0);
    expect(answers[0].left).toBeGreaterThan(0);
    expect((await api.get("/v1/students")).items).toHaveLength(150);
  });
});
