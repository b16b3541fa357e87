import { expect, test, vi } from "vitest";
import { HOUR } from "../../../shared/base/clock.ts";
import { AppError } from "../../../shared/base/errors.ts";
import { offlineModel } from "../../../shared/offline/model.ts";
import { getRun } from "../../../shared/runs/run-store.ts";
import { readSubmission, submitRun } from "../../../shared/runs/submit/submit.ts";
import { workRun } from "../../../shared/runs/work/work.ts";
import { ntfyNotifier } from "../../../shared/wiring/ntfy.ts";
import { startNtfy } from "../../stand-ins/ntfy.ts";
import { deadlineOf, manualClock, runOnce, testServices } from "../../support/services.ts";
import { SESSION } from "../http/setup.ts";

async function setUp({ answer, ...options } = {}) {
  const ntfy = await startNtfy(answer);
  const services = testServices({ ...options, notifier: async () => ntfyNotifier(ntfy.address, "https://desk.test") });
  const submit = async (workflow, request) =>
    (await submitRun(services, { send: async () => {} }, readSubmission(services, workflow, request))).id;
  return { ntfy, services, submit, deliver: (id) => workRun(services, id, deadlineOf(services)) };
}

test.each([
  ["pre-session", { student: "Maya Okafor" }, "A brief is ready."],
  ["post-session", SESSION, "A draft is ready to review."],
  ["post-session", { ...SESSION, student: "Nobody Known" }, "A run needs your attention."],
])("a %s run notifies once, however often it is delivered", async (workflow, request, text) => {
  const { ntfy, submit, deliver } = await setUp();
  const id = await submit(workflow, request);
  await Promise.all([deliver(id), deliver(id)]);
  await deliver(id);
  expect(ntfy.published).toMatchObject([{ text, link: `https://desk.test/#/runs/${id}` }]);
});

test("an attempt that will be retried notifies nobody", async () => {
  const reply = vi.fn(offlineModel.reply).mockRejectedValueOnce(new AppError("model_unavailable", "Down."));
  const clock = manualClock("2026-12-23T09:00:00Z");
  const { ntfy, submit, deliver } = await setUp({ clock, model: { id: offlineModel.id, reply } });
  const id = await submit("post-session", SESSION);
  expect([(await deliver(id)).kind, ntfy.texts()]).toEqual(["later", []]);
  clock.advance(HOUR);
  await deliver(id);
  expect(ntfy.texts()).toEqual(["A draft is ready to review."]);
});

test("a command's run notifies nobody, even if a server is given it too", async () => {
  const { ntfy, services, deliver } = await setUp();
  await deliver((await runOnce(services, "post-session", SESSION)).id);
  expect(ntfy.published).toEqual([]);
});

test.each([{ status: 429 }, {}])("a server that answers %j fails nothing, and is logged by code", async (answer) => {
  const { services, submit, deliver } = await setUp({ answer });
  const id = await submit("post-session", SESSION);
  expect(await deliver(id)).toEqual({ kind: "done" });
  expect((await getRun(services, id)).status).toBe("completed");
  expect(services.logs).toEqual([{ event: "notification_lost", code: "notification_failed" }]);
});
