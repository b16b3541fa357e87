import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, it, onTestFinished } from "vitest";
import { storeTraces } from "../../../functions/trace/store-traces.ts";
import { claudeModel } from "../../../shared/agent/models/claude.ts";
import { localModel } from "../../../shared/agent/models/local/model.ts";
import { HOUR, SECOND } from "../../../shared/base/clock.ts";
import { AppError } from "../../../shared/base/errors.ts";
import { offlineModel } from "../../../shared/offline/model.ts";
import { approveRun } from "../../../shared/runs/approve/approve.ts";
import { deleteRun, getRun } from "../../../shared/runs/run-store.ts";
import { readSubmission, storeRun } from "../../../shared/runs/submit/submit.ts";
import { workRun } from "../../../shared/runs/work/work.ts";
import { eventsNamed } from "../../../shared/trace/events-named.ts";
import { tracedRuns } from "../../../shared/trace/traced-run.ts";
import { anthropicStandIn, STAND_IN_KEY } from "../../stand-ins/anthropic.ts";
import { queueEvent } from "../../support/aws-events.ts";
import { memoryTraces } from "../../support/memory-stores.ts";
import { deadlineOf, manualClock, testServices } from "../../support/services.ts";

const BUSY = [{ status: 529 }, { status: 529 }, { status: 529 }];

/** A stored run on the Anthropic stand-in. Its events go through the trace Lambda, as they do in AWS. */
async function storedRun({ workflow = "pre-session", request = {}, ...overrides } = {}) {
  const clock = manualClock("2026-12-22T17:00:00Z");
  const { fetch, answers } = anthropicStandIn();
  const model = claudeModel({
    id: "claude-opus-5-5",
    apiKey: STAND_IN_KEY,
    baseUrl: "http://127.0.0.1:9",
    fetch,
    clock,
  });
  const table = memoryTraces();
  const write = async (events) =>
    void (await storeTraces(queueEvent([{ MessageId: "m", Body: JSON.stringify(events) }]), table, services.log));
  const services = testServices({ clock, model, traces: { ...table, write }, ...overrides });
  onTestFinished(() => expect(services.logs.filter(({ event }) => event === "trace_dropped")).toEqual([]));
  const { id } = await storeRun(services, readSubmission(services, workflow, { student: "Hana", ...request }));
  return {
    services,
    clock,
    answers,
    id,
    work: () => workRun(services, id, deadlineOf(services)),
    trace: async () => tracedRuns((await table.query({})).items, clock.now())[0],
  };
}

it("times a run from its request to its draft, with the queue and every retry", async () => {
  const { clock, answers, work, trace } = await storedRun();
  answers.push(...BUSY);
  clock.advance(9 * SECOND);
  await work();
  clock.advance(30_500);
  await work();
  expect(await trace()).toMatchObject({ outcome: "completed", durationMs: 41 * SECOND });
});

it.each([
  [undefined, false],
  ["Mention her exam.", true],
])("says whether a run had instructions (%s), and not what they were", async (instructions, hasInstructions) => {
  const { work, trace } = await storedRun({ request: { instructions } });
  await work();
  expect(await trace()).toMatchObject({ hasInstructions });
  expect(JSON.stringify(await trace())).not.toContain("exam.");
});

describe("a request to the model that failed", () => {
  it("keeps its status and the tokens of its broken stream, although the next one succeeded", async () => {
    const { answers, work, trace } = await storedRun();
    answers.push({ status: 429 }, { text: "{", stream: "dropped" });
    await work();
    const { modelCalls, tokens, ending } = await trace();
    const { inputTokens } = modelCalls.at(-1);
    expect(inputTokens).toBeGreaterThan(100);
    expect(modelCalls).toMatchObject([
      { turn: 1, ok: false, httpStatus: 429, inputTokens: 0 },
      { turn: 1, ok: false, httpStatus: 200, inputTokens },
      { turn: 1, ok: true },
    ]);
    expect([tokens.inputTokens, ending.inputTokens, ending.turns]).toEqual([2 * inputTokens, 2 * inputTokens, 1]);
  });

  it("is recorded once when it ends the attempt", async () => {
    const { answers, work, trace } = await storedRun();
    answers.push({ status: 529 }, { text: "{", stream: "overloaded" }, { status: 401 });
    await work();
    expect((await trace()).modelCalls.map(({ httpStatus }) => httpStatus)).toEqual([529, 200, 401]);
  });

  it("has a local server's status, or 0 once that server has stopped", async () => {
    const server = createServer((_, response) => response.writeHead(503).end()).listen(0, "127.0.0.1");
    await once(server, "listening");
    const model = localModel({ id: "local:tiny", url: `http://127.0.0.1:${server.address().port}/v1` });
    const { clock, work, trace } = await storedRun({ model });
    await work().finally(() => once(server.close(), "close"));
    clock.advance(HOUR);
    await work();
    expect((await trace()).modelCalls.map(({ httpStatus }) => httpStatus)).toEqual([503, 0]);
  });
});

describe("a run that will never finish", () => {
  it("is deleted, if that happened while it waited for a retry", async () => {
    const { services, id, answers, work, trace } = await storedRun();
    answers.push(...BUSY);
    await work();
    expect((await trace()).outcome).toBe("retrying");
    await deleteRun(services, id);
    await deleteRun(services, id);
    const { outcome, events } = await trace();
    expect([outcome, eventsNamed(events, "run_deleted").length]).toEqual(["deleted", 1]);
  });

  it("is deleted, with its model call counted, if that happened during the call", async () => {
    const reply = async (request) => deleteRun(run.services, run.id).then(() => offlineModel.reply(request));
    const run = await storedRun({ model: { ...offlineModel, reply } });
    await run.work();
    expect(await run.trace()).toMatchObject({ outcome: "deleted", modelCalls: [{ ok: true }] });
  });

  it("has expired, as the run itself says, when no worker came back to it", async () => {
    const { services, id, clock, answers, work, trace } = await storedRun();
    answers.push(...BUSY);
    await work();
    clock.advance(6 * HOUR);
    expect([(await getRun(services, id)).status, (await trace()).outcome]).toEqual(["queued", "retrying"]);
    clock.advance(HOUR);
    expect((await getRun(services, id)).error.code).toBe("model_unavailable");
    await deleteRun(services, id);
    expect(await trace()).toMatchObject({ outcome: "expired", reason: "model_unavailable" });
  });
});

it("gives a run that was never started no attempt and no time", async () => {
  const { clock, work, trace } = await storedRun();
  clock.advance(7 * HOUR);
  await work();
  expect(await trace()).toMatchObject({ outcome: "failed", reason: "timeout", attempts: 0, durationMs: undefined });
});

it("keeps a finished run's outcome when it is deleted", async () => {
  const { services, id, work, trace } = await storedRun();
  await work();
  const before = await trace();
  await deleteRun(services, id);
  expect(await trace()).toEqual(before);
});

it("shows a failed approval until a later one succeeds", async () => {
  const request = { attendance: "cancelled" };
  const { services, id, work, trace } = await storedRun({ workflow: "post-session", request });
  await work();
  const openStore = () => Promise.reject(new AppError("notion_unauthorized", "Notion refused Hana's page."));
  await expect(approveRun({ ...services, openStore }, id, {}, deadlineOf(services))).rejects.toThrow("refused");
  expect(await trace()).toMatchObject({ outcome: "completed", approvalFailure: { reason: "notion_unauthorized" } });
  await approveRun(services, id, {}, deadlineOf(services));
  expect(await trace()).toMatchObject({ approval: { editedShare: 0 }, approvalFailure: undefined });
});
