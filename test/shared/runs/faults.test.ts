import { describe, expect, it } from "vitest";
import { HOUR, MINUTE } from "../../../shared/base/clock.ts";
import { AppError } from "../../../shared/base/errors.ts";
import { offlineModel } from "../../../shared/offline/model.ts";
import { approveRun } from "../../../shared/runs/approve/approve.ts";
import { deleteRun, findRun, getRun, listRuns } from "../../../shared/runs/run-store.ts";
import { tracerFor } from "../../../shared/runs/run-trace.ts";
import { readSubmission, submitRun } from "../../../shared/runs/submit/submit.ts";
import { waitForRun } from "../../../shared/runs/wait.ts";
import { workRun } from "../../../shared/runs/work/work.ts";
import { notionStore } from "../../../shared/students/sources/notion/store.ts";
import { sampleSession } from "../../support/answers.ts";
import { memoryRecords } from "../../support/memory-stores.ts";
import { deadlineOf, runOnce, testServices } from "../../support/services.ts";
import { notionSetup } from "../students/sources/notion/setup.ts";

const fail = (code) => Promise.reject(new AppError(code, code));

/** Holds whoever calls `wait` until `open` is called. */
function gate() {
  const made = {};
  made.reached = new Promise((resolve) => (made.reach = resolve));
  const opened = new Promise((resolve) => (made.open = resolve));
  return { ...made, wait: () => made.reach() ?? opened };
}

/** Services on Notion. `once(name, around)` wraps the next call of that name: `around` is given the call to make. */
function setUp(layout = "page") {
  const wraps = new Map();
  const once = (name, around) => wraps.set(name, around);
  function through(name, call) {
    const around = wraps.get(name);
    wraps.delete(name);
    return around ? around(call) : call();
  }

  const fetch = (url, init) => {
    const isWrite = init.method.toUpperCase() !== "GET" && !url.includes("/query");
    return through(isWrite ? "write to Notion" : "read Notion", () => notion.fetch(url, init));
  };
  const { clock, notion, root } = notionSetup(layout);
  const maya = root.addStudent("Maya Okafor");
  const store = memoryRecords(clock);
  const records = {
    ...store,
    put: (...args) => through(args[2].value.approvedAt ? "mark approved" : `put ${args[0]}`, () => store.put(...args)),
  };
  const model = { id: "offline", reply: (request) => through("ask", () => offlineModel.reply(request)) };
  const connection = { token: async () => notion.token, root: root.url, baseUrl: "http://127.0.0.1:9", fetch };
  const openStore = notionStore({ ...connection, timeZone: "UTC", clock, records, mentorNames: [] });
  const services = testServices({ clock, records, model, openStore, profile: "notion" });
  const sent = [];
  const queue = { send: (_, id) => through("send", async () => void sent.push(id)) };

  return {
    services,
    clock,
    notion,
    root,
    once,
    sent,
    submit: (changes) =>
      submitRun(services, queue, readSubmission(services, "post-session", { ...sampleSession, ...changes })),
    work: (id, options) => workRun(services, id, deadlineOf(services), options),
    draft: () => runOnce(services, "post-session", sampleSession),
    approve: ({ id }, verdict = {}) =>
      approveRun(services, id, verdict, deadlineOf(services)).then(
        () => "saved",
        ({ code }) => code,
      ),
    savesByPage: () =>
      notion.pagesIn(maya).map(({ id }) => notion.linesIn(id).filter((line) => line.startsWith("Saved by")).length),
    holdsTranscript: async (id) => JSON.stringify((await store.get("inputs", id)) ?? "").includes("Maya"),
  };
}

describe("an approval", () => {
  it("that sleeps through its lease, between its look and its write, does not write", async () => {
    const { clock, once, draft, approve, savesByPage } = setUp();
    const run = await draft();
    const lid = gate();
    // The write is turned away, so it would be sent again with no new look.
    once("write to Notion", () => lid.wait().then(() => new Response("", { status: 429 })));
    const sleeper = approve(run);
    await lid.reached;
    clock.advance(HOUR);
    expect(await approve(run)).toBe("saved");
    lid.open();
    expect([await sleeper, savesByPage()]).toEqual(["timeout", [1]]);
  });

  it("sees a rival's notes that were written, by a save that then failed, while it was on its way", async () => {
    const { once, notion, draft, approve, savesByPage } = setUp();
    const [first, second] = [await draft(), await draft()];
    const slow = gate();
    once("put claims", (put) => slow.wait().then(put));
    const late = approve(second);
    await slow.reached;
    notion.fail({ on: "write", answer: 503, commits: true, retryAfter: 60 });
    expect(await approve(first)).toBe("notion_unavailable");
    slow.open();
    expect([await late, await approve(first), savesByPage()]).toEqual(["already_saved", "saved", [1]]);
  });

  it("waits for a rival that is saving, and goes ahead if that one saves nothing", async () => {
    const { clock, once, draft, approve, savesByPage } = setUp();
    const [first, second] = [await draft(), await draft()];
    const writing = gate();
    once("write to Notion", () => writing.wait().then(() => new Response("", { status: 401 })));
    const failing = approve(first);
    await writing.reached;
    void clock.sleep(5000).then(writing.open);
    expect([await approve(second), await failing, savesByPage()]).toEqual(["saved", "notion_unauthorized", [1]]);
  });

  it("waits for a rival that was deleted in the middle of saving", async () => {
    const { services, clock, once, draft, approve, savesByPage } = setUp();
    const [first, second] = [await draft(), await draft()];
    const writing = gate();
    once("write to Notion", (write) => writing.wait().then(write));
    const deleted = approve(first);
    await writing.reached;
    await deleteRun(services, first.id);
    void clock.sleep(10_000).then(writing.open);
    expect([await approve(second), await deleted, savesByPage()]).toEqual(["already_saved", "saved", [1]]);
  });

  it("shares one new page with another that is allowed beside it", async () => {
    const { draft, approve, savesByPage } = setUp();
    const runs = [await draft(), await draft()];
    await Promise.all(runs.map((run) => approve(run, { allow: ["already_saved"] })));
    expect(savesByPage()).toEqual([2]);
  });

  it("that is repeated at once gives Notion time to show the failed write", async () => {
    const { services, notion, root, approve } = setUp("database");
    const run = await runOnce(services, "new-student", {
      student: "Priya Raman",
      transcript:
        "She wants to move into data work, has five hours a week, and has so far used only spreadsheets at her job.",
    });
    notion.limits.queryLagMs = 2500;
    notion.fail({ on: "write", answer: 503, commits: true, retryAfter: 60 });
    expect([await approve(run), await approve(run)]).toEqual(["notion_unavailable", "saved"]);
    expect(notion.pagesIn(root.id).map(({ title }) => title)).toEqual(["Maya Okafor", "Priya Raman"]);
  });

  it("is reported and traced when its last write commits but fails", async () => {
    const { services, once, draft, approve } = setUp();
    const run = await draft();
    once("mark approved", (put) => put().then(() => fail("storage_unavailable")));
    expect(await approve(run)).toBe("saved");
    expect((await services.traces.query({ runId: run.id })).items.at(-1).event).toBe("draft_approved");
  });
});

describe("a transcript", () => {
  it("is gone even if the process dies as soon as its run is approved", async () => {
    const { once, draft, approve, holdsTranscript } = setUp();
    const run = await draft();
    const death = gate();
    once("mark approved", (put) => put().then(death.wait));
    void approve(run);
    await death.reached;
    expect(await holdsTranscript(run.id)).toBe(false);
  });

  it("is not put back, even for a moment, by a slow request that lands after the deletion", async () => {
    const { services, once, submit, holdsTranscript } = setUp();
    const [slow, death] = [gate(), gate()];
    once("put inputs", (put) => slow.wait().then(put).then(death.wait));
    void submit();
    await slow.reached;
    const { id } = await submit();
    await deleteRun(services, id);
    slow.open();
    await death.reached;
    expect(await holdsTranscript(id)).toBe(false);
  });

  it("is not stored under a new run by a request that wakes long after its repeat was deleted", async () => {
    const { services, clock, once, submit } = setUp();
    const lid = gate();
    once("put requests", (put) => lid.wait().then(put));
    const sleeper = submit();
    await lid.reached;
    await deleteRun(services, (await submit()).id);
    clock.advance(HOUR);
    lid.open();
    await expect(sleeper).rejects.toMatchObject({ code: "timeout" });
    expect((await listRuns(services, {}, { limit: 9 })).items).toEqual([]);
  });

  it("is removed when the disk has no room for its tombstone", async () => {
    const { services, once, draft, holdsTranscript } = setUp();
    const { id } = await draft();
    once("put inputs", () => fail("storage_full"));
    await deleteRun(services, id);
    expect(await holdsTranscript(id)).toBe(false);
  });

  it("is never left behind a run that reads as deleted", async () => {
    const { services, once, draft, holdsTranscript } = setUp();
    const { id } = await draft();
    const death = gate();
    once("put runs", (put) => put().then(death.wait));
    void deleteRun(services, id);
    await death.reached;
    expect([await findRun(services, id), await holdsTranscript(id)]).toEqual([undefined, false]);
  });
});

describe("a run", () => {
  it("whose message was lost is queued by the rerun that takes its place", async () => {
    const { services, once, submit, sent } = setUp();
    once("send", () => fail("queue_unavailable"));
    await expect(submit({ rerun: true })).rejects.toMatchObject({ code: "queue_unavailable" });
    await submit({ rerun: true });
    expect(sent.sort()).toEqual((await listRuns(services, {}, { limit: 9 })).items.map(({ id }) => id).sort());
  });

  it("gets another attempt when one that began within six hours fails after them", async () => {
    const { services, clock, once, submit, work } = setUp();
    const { id } = await submit();
    clock.advance(6 * HOUR - MINUTE);
    once("ask", () => clock.sleep(2 * MINUTE).then(() => fail("model_unavailable")));
    await work(id);
    await work(id);
    expect((await getRun(services, id)).status).toBe("completed");
  });

  it("is worked by a command at once, though a server that has gone left it backing off", async () => {
    const { services, once, submit, work } = setUp();
    const { id } = await submit();
    once("ask", () => fail("model_unavailable"));
    await work(id);
    await work(id, { lastAttempt: true });
    expect((await getRun(services, id)).status).toBe("completed");
  });

  it("has its delivery put off, and holds no worker, while another is saving it", async () => {
    const { once, submit, work } = setUp();
    const { id } = await submit({ approve: true, allow: ["needs_review"] });
    const death = gate();
    once("write to Notion", death.wait);
    void work(id);
    await death.reached;
    expect((await work(id)).delayMs).toBeGreaterThan(5 * MINUTE);
  });

  it("stops waiting to be saved once it is overdue, and says so", async () => {
    const { services, clock, notion, submit, work } = setUp();
    const { id } = await submit({ approve: true, allow: ["needs_review"] });
    notion.fail({ on: "write", answer: 429, retryAfter: 60 });
    await work(id);
    clock.advance(7 * HOUR);
    const { approve, output } = await waitForRun(services, id, 0);
    expect([approve, output.warnings.at(-1).code]).toEqual([undefined, "timeout"]);
  });

  it("has nothing in its trace after an attempt's last event", async () => {
    const { services, submit } = setUp();
    const tracer = tracerFor(services, await submit());
    tracer.close("draft_approved", { editedShare: 0 });
    tracer.span("notion_request", 1, { operation: "list_children", httpStatus: 200, ok: true });
    await tracer.flush();
    expect((await services.traces.query({})).items.map(({ event }) => event)).toEqual(["draft_approved"]);
  });
});
