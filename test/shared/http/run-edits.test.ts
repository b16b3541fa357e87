import { describe, expect, it } from "vitest";
import { refusalOf, SESSION, testApi } from "./setup.ts";

async function withDraft(fields = SESSION, workflow = "post-session") {
  const api = testApi();
  const run = await api.post(`/v1/${workflow}`, fields);
  const path = `/v1/runs/${run.id}`;
  const send = (method) => (body) => api.call(method, `${path}/edits`, body);
  const linesIn = (id) => run.sections.find((section) => section.id === id).lines;
  return { ...api, run, path, put: send("PUT"), patch: send("PATCH"), linesIn };
}

const TOPIC = { section: "topics", text: "Window functions" };

describe("kept edits", () => {
  it("show in the run and its texts, and an approval with no body saves them", async () => {
    const { get, post, call, path, put, linesIn } = await withDraft();
    const [first] = linesIn("action-items");
    const report = [{ id: "message", answer: "My own message." }];
    await put({ edits: [{ line: first.id, text: "Rebuild it all", due: "2027-01-08" }, TOPIC], report });

    const edited = await get(path);
    expect(edited.keptEdits.revision).toBe("1");
    expect(edited.notes).toMatch(/Rebuild it all \(due 2027-01-08\).*- Window functions/s);
    expect(await (await call("GET", `${path}?format=draft`)).text()).toMatch(/Window functions.*My own message/s);

    const session = await get(`/v1/sessions/${(await post(`${path}/approve`)).sessionId}`);
    expect(session.notes).toMatch(/Rebuild it all \(due 2027-01-08\).*- Window functions/s);
    expect(session.report).toMatchObject(edited.report.map(({ id, answer }) => ({ id, answer })));
    expect((await get(path)).notes).toBe(edited.notes);
  });

  it("are added to by PATCH and by an approval, which can be repeated", async () => {
    const { post, path, patch } = await withDraft();
    await patch({ edits: [TOPIC, { ...TOPIC, text: "A slip" }] });
    await patch({
      edits: [
        { line: "added-1", text: "Joins" },
        { line: "added-2", remove: true },
      ],
    });
    const body = { edits: [{ ...TOPIC, text: "Indexes" }] };
    await post(`${path}/approve`, body);
    const { notes } = await post(`${path}/approve`, body);
    expect(notes).toContain("- Joins\n- Indexes\n\n");
    expect(notes).not.toMatch(/Window|A slip/);
  });

  it("that remove an objective take it out of the saved report, and name the answers that rested on it", async () => {
    const { get, post, run, path, linesIn } = await withDraft();
    const answerIn = ({ report }, id) => report.find((each) => each.id === id);
    const [{ id, item }] = linesIn("action-items");
    expect(answerIn(run, "objectives").answer).toContain(item.text);
    const { sessionId, warnings } = await post(`${path}/approve`, { edits: [{ line: id, remove: true }] });
    expect(answerIn(await get(`/v1/sessions/${sessionId}`), "objectives").answer).not.toContain(item.text);
    expect(warnings.find(({ code }) => code === "report_to_check").message).toContain(
      answerIn(run, "message").question,
    );
  });

  it("are discarded by an empty PUT", async () => {
    const { run, put } = await withDraft();
    await put({ edits: [TOPIC] });
    expect(await (await put({})).json()).toMatchObject({ notes: run.notes, keptEdits: { revision: "2", edits: [] } });
  });

  it("let one of two devices at the same revision through, and stop an approval of the older one", async () => {
    const { get, call, path, put } = await withDraft();
    const answers = await Promise.all(
      ["A", "B"].map((text) => refusalOf(put({ edits: [{ ...TOPIC, text }], revision: "0" }))),
    );
    expect(answers.sort()).toEqual([
      [200, undefined],
      [409, "changed_meanwhile"],
    ]);
    expect(await refusalOf(call("POST", `${path}/approve`, { revision: "0" }))).toEqual([409, "changed_meanwhile"]);
    expect((await get(path)).approvedAt).toBeUndefined();
  });

  it("are either saved or refused when they race an approval", async () => {
    const { get, post, path, put } = await withDraft();
    const [, kept] = await Promise.all([post(`${path}/approve`), put({ edits: [TOPIC] })]);
    expect((await get(path)).notes.includes(TOPIC.text)).toBe(kept.ok);
    expect(await refusalOf(put({ edits: [] }))).toEqual([409, "already_approved"]);
  });

  it("are in no list, and go when the run is deleted", async () => {
    const { get, call, services, run, path, put } = await withDraft();
    await put({ edits: [TOPIC] });
    expect(JSON.stringify(await get("/v1/runs"))).not.toContain(TOPIC.text);
    await call("DELETE", path);
    expect(JSON.stringify(await services.records.get("runs", run.id))).not.toContain(TOPIC.text);
  });

  it.each([
    [{ edits: [{ line: "line-1", due: "2027-02-30" }] }, /edits\[0\].due.*not a day on the calendar/],
    [{ edits: [{ line: "line-1", due: "0026-12-25" }] }, /edits\[0\].due.*year/],
    [{ edits: [{ line: "line-99", remove: true }] }, /no line "line-99"/],
    [{ edits: [{ ...TOPIC, id: "line-1" }] }, /names a new line/],
    [{ edits: [{ section: "topics", fact: { name: "deadline", value: "x" } }] }, /only in changes-to-the-record/],
    [{ report: [{ id: "mood", answer: "x" }] }, /no question "mood"/],
    [{ edits: Array(70).fill({ ...TOPIC, text: "x".repeat(2000) }) }, /over 120 KB/],
  ])("refuse a bad edit, and keep the earlier ones (%#)", async (body, message) => {
    const { get, path, put } = await withDraft();
    await put({ edits: [TOPIC] });
    expect((await (await put(body)).json()).error.message).toMatch(message);
    expect((await get(path)).notes).toContain(TOPIC.text);
  });

  it("give a session that was not held notes of the mentor's own", async () => {
    const { get, post, path, put } = await withDraft({ student: "Maya Okafor", attendance: "no-show" });
    await put({ edits: [{ section: "action-items", text: "Offer another time", owner: "mentor" }] });
    const session = await get(`/v1/sessions/${(await post(`${path}/approve`)).sessionId}`);
    expect(session).toMatchObject({ attendance: "no-show", notes: expect.stringContaining("Mentor: Offer another") });
  });

  it("set a new student's facts, and one that cannot be read stops the approval", async () => {
    const { get, post, path, put } = await withDraft(
      { ...SESSION, student: "Priya Raman", transcript: SESSION.transcript.replaceAll("Maya Okafor", "Priya Raman") },
      "new-student",
    );
    const deadline = (value) => ({ edits: [{ section: "profile", fact: { name: "deadline", value } }] });
    await put(deadline("2027-02-30"));
    expect((await post(`${path}/approve`)).error.code).toBe("invalid_date");
    await put(deadline("2027-02-28"));
    const { student } = await post(`${path}/approve`);
    expect((await get(`/v1/students/${student.id}`)).deadline).toBe("2027-02-28");
  });
});

it("gives the talk around a quote until approval removes the transcript", async () => {
  const { get, post, call, path, linesIn } = await withDraft();
  const [{ turn, quote }] = linesIn("action-items")[0].evidence;
  const { items, total } = await get(`${path}/turns/${turn}?around=1`);
  expect(items.map((each) => each.turn)).toEqual([turn - 1, turn, turn + 1]);
  expect(items[1].text).toContain(quote);
  expect((await get(`${path}/turns/1`)).items.map((each) => each.turn)).toEqual([1, 2, 3]);
  for (const wrong of [0, total + 1, "x"])
    expect(await refusalOf(call("GET", `${path}/turns/${wrong}`))).toEqual([404, "not_found"]);
  await post(`${path}/approve`);
  expect(await refusalOf(call("GET", `${path}/turns/1`))).toEqual([409, "input_gone"]);
});

describe("a redo", () => {
  it("takes another date, works out due dates from it, and links the two runs", async () => {
    const { get, post, run, path } = await withDraft();
    const next = await post(`${path}/redo`, { date: "15 December 2026" });
    expect(next).toMatchObject({ date: "2026-12-15", replaces: run.id, notes: expect.stringContaining("2026-12-18") });
    expect((await get(path)).replacedBy).toBe(next.id);
    expect((await post("/v1/post-session", SESSION)).id, "the same upload does not join it").not.toBe(run.id);
  });

  it("with a date that does not exist replaces nothing", async () => {
    const { get, call, path } = await withDraft();
    expect(await refusalOf(call("POST", `${path}/redo`, { date: "2027-02-30" }))).toEqual([400, "invalid_date"]);
    expect((await get(path)).replacedBy).toBeUndefined();
  });

  it("of a failed redo replaces the draft before that", async () => {
    const { get, post, run, path } = await withDraft();
    const failed = await post(`${path}/redo`, { student: "Nobody Known" });
    const next = await post(`/v1/runs/${failed.id}/redo`, { student: "Maya Okafor" });
    expect([failed.status, next.replaces, (await get(path)).replacedBy]).toEqual(["failed", run.id, next.id]);
  });
});
