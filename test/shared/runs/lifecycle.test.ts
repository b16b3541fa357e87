import { describe, expect, it } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../shared/base/clock.ts";
import { AppError } from "../../../shared/base/errors.ts";
import { offlineModel } from "../../../shared/offline/model.ts";
import { deleteRun, findRun, getRun, listRuns } from "../../../shared/runs/run-store.ts";
import { redoRun } from "../../../shared/runs/submit/redo.ts";
import { readSubmission, submitRun } from "../../../shared/runs/submit/submit.ts";
import { workRun } from "../../../shared/runs/work/work.ts";
import { sampleSession } from "../../support/answers.ts";
import { deadlineOf, manualClock, testServices } from "../../support/services.ts";

/** `before` runs ahead of each model call, with its number, and may throw or wait. */
function setUp(before = (_call) => {}) {
  const clock = manualClock("2026-12-22T17:00Z");
  const state = { calls: 0, sent: [] };
  const reply = async (request) => {
    await before(++state.calls);
    return offlineModel.reply(request);
  };
  const services = testServices({ clock, model: { id: "offline", reply } });
  const queue = { send: async (_, id) => void state.sent.push(id) };
  const submit = (changes = {}, workflow = "post-session") =>
    submitRun(services, queue, readSubmission(services, workflow, { ...sampleSession, ...changes }));
  const work = (id) => workRun(services, id, deadlineOf(services));
  async function workToTheEnd(id) {
    for (let delivery = await work(id); delivery.kind === "later"; delivery = await work(id))
      clock.advance(delivery.delayMs);
    return getRun(services, id);
  }
  return { services, clock, state, queue, submit, work, workToTheEnd };
}

const fail = (code) => {
  throw new AppError(code, code);
};

function gate() {
  const made = {};
  made.reached = new Promise((resolve) => (made.reach = resolve));
  made.opened = new Promise((resolve) => (made.open = resolve));
  return { ...made, wait: () => made.reach() ?? made.opened };
}

describe("identical requests", () => {
  it("make one run and one model call, however they race", async () => {
    const { submit, work, state } = setUp();
    const runs = await Promise.all(Array.from({ length: 20 }, () => submit()));
    await Promise.all(state.sent.map(work));
    expect([new Set(runs.map(({ id }) => id)).size, state.calls]).toEqual([1, 1]);
  });

  it("join a completed run for ten minutes, unless they ask for a rerun or differ", async () => {
    const { submit, work, clock } = setUp();
    const { id } = await submit();
    await work(id);
    clock.advance(10 * MINUTE);
    expect((await submit()).id).toBe(id);
    expect((await submit({ instructions: "shorter" })).id).not.toBe(id);
    clock.advance(1);
    const next = await submit();
    expect(next.id).not.toBe(id);
    expect((await submit({ rerun: true })).id).not.toBe(next.id);
  });

  it("join neither a finished brief nor a failed or deleted run", async () => {
    const { services, submit, work } = setUp();
    const brief = await submit({}, "pre-session");
    const failed = await submit({ student: "Nobody" });
    const deleted = await submit();
    await Promise.all([work(brief.id), work(failed.id), deleteRun(services, deleted.id)]);
    const again = [await submit({}, "pre-session"), await submit({ student: "Nobody" }), await submit()];
    expect(again.filter(({ id }) => [brief.id, failed.id, deleted.id].includes(id))).toEqual([]);
    expect((await services.records.get("inputs", deleted.id)).value).toEqual({ v: 1, deleted: true });
  });

  it("queue a run again whose first message was lost", async () => {
    const { submit, queue, state } = setUp();
    const { send } = queue;
    queue.send = async () => fail("queue_unavailable");
    await expect(submit()).rejects.toMatchObject({ code: "queue_unavailable" });
    queue.send = send;
    expect([(await submit()).id]).toEqual(state.sent);
  });
});

describe("a worker", () => {
  it("puts off a delivery that meets a live lease, and loses its say once the lease is taken over", async () => {
    const slow = gate();
    const { services, submit, work, clock } = setUp(
      (call) => call === 1 && slow.wait().then(() => fail("model_refused")),
    );
    const { id } = await submit();
    const first = work(id);
    await slow.reached;
    const delivery = await work(id);
    expect(delivery).toEqual({ kind: "later", delayMs: 5.5 * MINUTE });
    clock.advance(delivery.delayMs);
    await work(id);
    slow.open();
    await first;
    expect(await getRun(services, id)).toMatchObject({ status: "completed", attempt: 2 });
  });

  it("takes over a dead process's lease at once", async () => {
    const stuck = gate();
    const { services, submit, work } = setUp((call) => call === 1 && stuck.wait());
    services.process = { name: "old", isGone: () => false };
    const { id } = await submit();
    void work(id);
    await stuck.reached;
    services.process = { name: "new", isGone: (name) => name === "old" };
    expect(await work(id)).toEqual({ kind: "done" });
  });

  it("does not bring back a run that was deleted under it", async () => {
    const slow = gate();
    const { services, submit, work } = setUp(slow.wait);
    const { id } = await submit();
    const working = work(id);
    await slow.reached;
    await deleteRun(services, id);
    slow.open();
    expect(await working).toEqual({ kind: "done" });
    expect(
      JSON.stringify([await services.records.get("runs", id), await services.records.get("inputs", id)]),
    ).not.toContain("Maya");
  });

  it("completes a run whose fault clears at the very end of six hours", async () => {
    const { submit, workToTheEnd, clock } = setUp(() => clock.now() < clears && fail("model_unavailable"));
    const clears = clock.now() + 6 * HOUR;
    expect((await workToTheEnd((await submit()).id)).status).toBe("completed");
  });

  it("fails a run with its true reason when the fault outlasts them", async () => {
    const { submit, workToTheEnd } = setUp(() => fail("model_rate_limited"));
    const run = await workToTheEnd((await submit()).id);
    expect(run).toMatchObject({
      status: "failed",
      error: { code: "model_rate_limited" },
      endedAt: run.createdAt + 6 * HOUR,
    });
    expect(run.attempt).toBeLessThan(50);
  });

  it.each(["model_unauthorized", "spend_limit"])("fails at once on %s", async (code) => {
    const { submit, workToTheEnd } = setUp(() => fail(code));
    expect(await workToTheEnd((await submit()).id)).toMatchObject({ status: "failed", attempt: 1, error: { code } });
  });

  it("saves a clean draft that asked for approval, and says why it did not save another", async () => {
    const { submit, workToTheEnd } = setUp();
    expect((await workToTheEnd((await submit({ approve: true })).id)).approvedAt).toBeDefined();
    const second = await workToTheEnd((await submit({ approve: true, rerun: true })).id);
    expect([second.approvedAt, second.output.warnings.at(-1).code]).toEqual([undefined, "already_saved"]);
  });
});

describe("a stored run", () => {
  it("reads as failed once it is overdue, and is gone after 30 days", async () => {
    const { services, submit, work, clock, state } = setUp();
    const { id } = await submit();
    clock.advance(7 * HOUR);
    expect(await getRun(services, id)).toMatchObject({ status: "failed", error: { code: "timeout" } });
    expect([await work(id), state.calls]).toEqual([{ kind: "done" }, 0]);
    clock.advance(30 * DAY);
    expect([await findRun(services, id), (await listRuns(services, {}, { limit: 9 })).items]).toEqual([undefined, []]);
  });

  it("can be redone for another student from its stored transcript", async () => {
    const { services, queue, submit, workToTheEnd } = setUp();
    const failed = await workToTheEnd((await submit({ student: "Maya" })).id);
    const { id } = failed.error.candidates.find(({ name }) => name === "Maya Okafor");
    const redone = await workToTheEnd((await redoRun(services, queue, failed.id, { student: id })).id);
    expect(redone).toMatchObject({
      status: "completed",
      fingerprint: failed.fingerprint,
      student: { name: "Maya Okafor" },
    });
  });

  it("is refused, not misread, if a later version wrote it", async () => {
    const { services } = setUp();
    const id = `run_${"0".repeat(20)}`;
    await services.records.put("runs", id, { value: { v: 2 }, createdAt: 0 }, undefined);
    await expect(getRun(services, id)).rejects.toMatchObject({ code: "unreadable_record" });
  });
});
