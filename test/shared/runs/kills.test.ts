import { describe, expect, it, vi } from "vitest";
import { localQueue } from "../../../infra/local/queue.ts";
import { resumeRuns } from "../../../infra/local/resume.ts";
import { HOUR, MINUTE } from "../../../shared/base/clock.ts";
import { offlineModel } from "../../../shared/offline/model.ts";
import { approveRun } from "../../../shared/runs/approve/approve.ts";
import { deleteRun, getRun, listRuns } from "../../../shared/runs/run-store.ts";
import { readSubmission, storeRun, submitRun } from "../../../shared/runs/submit/submit.ts";
import { sweepRuns } from "../../../shared/runs/sweep.ts";
import { workRun } from "../../../shared/runs/work/work.ts";
import { deadlineOf, manualClock, runOnce, testServices } from "../../support/services.ts";

const TRANSCRIPT = `Sam: ${"Today we went through the notebook and fixed the split together. ".repeat(9)}\nMaya: ${"I will rerun the model and write down the scores by Friday. ".repeat(9)}`;
const SESSION = { student: "Maya Okafor", date: "2026-12-21", transcript: TRANSCRIPT };
const NEVER = new Promise(() => {});

function setUp() {
  const clock = manualClock("2026-12-22T12:00Z");
  const services = testServices({ clock });
  const sent = [];
  const queue = { send: async (_, id) => void sent.push(id) };

  /** Starts `work` in a process that dies just before its first write to `collection`. */
  const killedAt = (collection, work) =>
    new Promise((died) => {
      const put = (name, ...rest) => {
        if (!name.startsWith(collection)) return services.records.put(name, ...rest);
        died(undefined);
        return NEVER;
      };
      void work({ ...services, records: { ...services.records, put } });
    });
  const stored = async (collection) => JSON.stringify(await services.records.list(collection, { limit: 99 }));
  return { services, clock, queue, sent, killedAt, stored };
}

describe("a run that freezes every server that takes it", () => {
  it("fails after three restarts, and the runs that were being worked beside it complete", async () => {
    const { services } = setUp();
    const brief = (student, instructions) =>
      storeRun(services, readSubmission(services, "pre-session", { student, instructions }));
    const runs = [await brief("Maya Okafor", "FREEZE"), await brief("José", "Be short.")];
    const statuses = async () => (await Promise.all(runs.map(({ id }) => getRun(services, id)))).map((r) => r.status);

    let freezes = 0;
    for (const name of ["1", "2", "3", "4"]) {
      let isFrozen = false;
      const model = {
        id: offlineModel.id,
        async reply(request) {
          if (JSON.stringify(request).includes("FREEZE")) isFrozen = true;
          await new Promise(setImmediate);
          return isFrozen ? NEVER : offlineModel.reply(request);
        },
      };
      const server = { ...services, model: async () => model, process: { name, isGone: (other) => other !== name } };
      const queue = localQueue(server, new AbortController().signal);
      await resumeRuns(server, queue);
      let isDrained = false;
      void queue.drained().then(() => (isDrained = true));
      await vi.waitUntil(() => isFrozen || isDrained, 20_000);
      freezes += Number(isFrozen);
    }

    expect([freezes, await statuses()]).toEqual([3, ["failed", "completed"]]);
    expect((await getRun(services, runs[0].id)).error.code).toBe("worker_stopped");
  });
});

describe("an approval", () => {
  it("that is killed before it writes is finished with the mentor's notes by a plain one", async () => {
    const { services, clock, killedAt } = setUp();
    const { id } = await runOnce(services, "post-session", SESSION);
    await killedAt("claims", (dying) => approveRun(dying, id, { notes: "My own words." }, deadlineOf(dying)));
    clock.advance(10 * MINUTE);
    expect((await approveRun(services, id, {}, deadlineOf(services))).approval.notes).toBe("My own words.");
  });

  it("that was asked for with the draft, and keeps killing its worker, leaves the draft with a warning", async () => {
    const { services, clock, killedAt } = setUp();
    const request = { ...SESSION, approve: true, allow: ["needs_review"] };
    const { id } = await storeRun(services, readSubmission(services, "post-session", request));
    for (let kills = 0; kills < 3; kills++) {
      await killedAt("claims", (dying) => workRun(dying, id, deadlineOf(dying)));
      clock.advance(10 * MINUTE);
    }
    expect(await workRun(services, id, deadlineOf(services))).toEqual({ kind: "done" });
    expect((await getRun(services, id)).output.warnings.at(-1).code).toBe("worker_stopped");
  });

  it("that races a delete says that the notes were saved, and that the run is gone", async () => {
    const { services, stored } = setUp();
    const { id, student } = await runOnce(services, "post-session", SESSION);
    async function put(collection, ...rest) {
      if (collection === "approvals") await deleteRun(services, id);
      return services.records.put(collection, ...rest);
    }
    const racing = { ...services, records: { ...services.records, put } };
    const { sessionId, approval } = await approveRun(racing, id, {}, deadlineOf(services));
    expect(approval.warnings.map(({ code }) => code)).toContain("run_deleted");
    expect(await stored(`sessions.${student.id}`)).toContain(sessionId);
    await expect(getRun(services, id)).rejects.toMatchObject({ code: "run_not_found" });
  });
});

describe("the sweep", () => {
  it("queues a run that was never queued, but not while its request may still do so, or once it has ended", async () => {
    const { services, clock, queue, sent } = setUp();
    const { id } = await submitRun(
      services,
      { send: async () => {} },
      readSubmission(services, "post-session", SESSION),
    );
    await sweepRuns(services, queue);
    expect(sent).toEqual([]);
    clock.advance(3 * MINUTE);
    await sweepRuns(services, queue);
    await workRun(services, id, deadlineOf(services));
    await sweepRuns(services, queue);
    expect(sent).toEqual([id]);
  });

  it("removes a transcript whose run was never stored, and the same request still works afterwards", async () => {
    const { services, clock, queue, killedAt, stored } = setUp();
    const submit = (on) => submitRun(on, queue, readSubmission(on, "post-session", SESSION));
    await killedAt("runs", submit);
    await sweepRuns(services, queue);
    expect(await stored("inputs")).toContain("notebook");
    clock.advance(HOUR + MINUTE);
    await sweepRuns(services, queue);
    expect(await stored("inputs")).not.toContain("notebook");

    await workRun(services, (await submit(services)).id, deadlineOf(services));
    expect((await listRuns(services, {}, { limit: 9 })).items).toMatchObject([{ status: "completed" }]);
  });
});
