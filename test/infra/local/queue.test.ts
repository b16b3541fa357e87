import { expect, it, vi } from "vitest";
import { localQueue } from "../../../infra/local/queue.ts";
import { SECOND } from "../../../shared/base/clock.ts";
import { AppError } from "../../../shared/base/errors.ts";
import { offlineModel } from "../../../shared/offline/model.ts";
import { getRun } from "../../../shared/runs/run-store.ts";
import { readSubmission, storeRun } from "../../../shared/runs/submit/submit.ts";
import { SESSION } from "../../shared/http/setup.ts";
import { testServices } from "../../support/services.ts";
import { pausedModel, steppedClock } from "./setup.ts";

function setUp(model = offlineModel) {
  const clock = steppedClock("2026-12-22T10:00:00Z");
  const services = testServices({ clock, model });
  const queue = localQueue(services, new AbortController().signal);
  const store = async (workflow) => (await storeRun(services, readSubmission(services, workflow, SESSION))).id;
  const statusOf = async (id) => (await getRun(services, id)).status;
  return { clock, services, queue, store, statusOf };
}

it("processes two runs of a workflow at once, and keeps no other workflow waiting", async () => {
  const model = pausedModel();
  const { queue, store, statusOf } = setUp(model);
  const ids = [];
  for (const workflow of ["post-session", "post-session", "post-session", "pre-session"]) {
    ids.push(await store(workflow));
    await queue.send(workflow, ids.at(-1));
  }
  await vi.waitFor(() => expect(model.calls).toBe(3), 10_000);
  expect(await Promise.all(ids.map(statusOf))).toEqual(["running", "running", "queued", "running"]);
  model.release();
  await queue.drained();
  expect(new Set(await Promise.all(ids.map(statusOf)))).toEqual(new Set(["completed"]));
});

it("waits as long as a rate limit asks, with one delivery however often the id is sent", async () => {
  const reply = vi.fn(offlineModel.reply);
  reply.mockRejectedValueOnce(new AppError("model_rate_limited", "Busy.", { retryAfterMs: 90 * SECOND }));
  const { clock, queue, store, statusOf } = setUp({ id: "offline", reply });
  const id = await store("pre-session");
  for (let sent = 0; sent < 20; sent++) await queue.send("pre-session", id);

  await clock.runFor(89 * SECOND);
  expect([await statusOf(id), clock.sleepers.size]).toEqual(["queued", 1]);
  await clock.runFor(SECOND);
  await queue.drained();
  expect([await statusOf(id), reply.mock.calls.length]).toEqual(["completed", 2]);
});

it("delivers again when the run's record could not be read, and logs only the code", async () => {
  const { clock, services, queue, store, statusOf } = setUp();
  const runId = await store("pre-session");
  vi.spyOn(services.records, "get").mockRejectedValueOnce(new Error("Maya"));
  await queue.send("pre-session", runId);
  await clock.runFor(SECOND);
  await queue.drained();
  expect(await statusOf(runId)).toBe("completed");
  expect(services.logs).toEqual([{ event: "work_failed", workflow: "pre-session", runId, code: "internal" }]);
});
