import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { systemClock } from "../../shared/base/clock.ts";
import { AppError } from "../../shared/base/errors.ts";
import { offlineModel } from "../../shared/offline/model.ts";
import { deleteRun } from "../../shared/runs/run-store.ts";
import { notionStore } from "../../shared/students/sources/notion/store.ts";
import { fileTraces } from "../../shared/trace/file-store.ts";
import { RUNS_PER_PAGE } from "../../shared/trace/selection.ts";
import { call, checked, completed, failed, run, started } from "../shared/trace/build-run.ts";
import { notionStandIn } from "../stand-ins/notion.ts";
import { studentsRoot } from "../stand-ins/notion-students.ts";
import { testCli } from "../support/cli.ts";
import { memoryRecords } from "../support/memory-stores.ts";
import { runOnce } from "../support/services.ts";
import { tempFolder } from "../support/temp.ts";
import { checkScreen } from "./check-screen.ts";
import { unreliableModel } from "./drafts.ts";
import { example, openSite, press, region, sees } from "./site.ts";

const jose = { student: "jose", transcript: readFileSync(example("jose-alvarez.txt"), "utf8") };
const maya = { student: "Maya Okafor", transcript: readFileSync(example("maya-okafor.vtt"), "utf8") };
const origin = (page) => page.getByRole("listitem").filter({ hasText: "Failure began here" }).innerText();

test("a failure shows on Today with its reason, in its trace, and beside the run that retried it", async () => {
  const { model, fail, recover } = unreliableModel();
  const { page, api } = await openSite({ model });
  await api("pre-session", { student: "Hana Sato" });
  await api("post-session", maya);
  await api("post-session", { student: "Wren", attendance: "no-show", approve: true });
  fail();
  await api("post-session", jose);
  await page.reload();
  await sees(region(page, "Failed"), "The spend limit is reached");
  await sees(region(page, "Briefs ready"), "Hana Sato");
  await sees(region(page, "Waiting for approval"), "Maya Okafor");
  await checkScreen(page, "today");

  await region(page, "Failed").getByRole("link").click();
  await sees(page, "This run failed");
  await checkScreen(page, "failed");
  await press(page, "See the trace");
  expect(await origin(page)).toContain("Model call 1");

  recover();
  await press(page, "Open the run");
  await press(page, "Try again");
  await region(page, "Notes").waitFor();
  await press(page, "See the trace");
  await press(page, /Compare side by side/);
  const outcomes = page.getByRole("row", { name: "Outcome" }).getByRole("cell");
  await outcomes.first().waitFor();
  expect(await outcomes.allTextContents()).toEqual(["Failed", "Completed"]);
  await checkScreen(page, "compare");

  await press(page, "Traces");
  await page.getByRole("img", { name: /^Time/ }).waitFor();
  expect(await region(page, "Charts").getByRole("img").count()).toBe(3);
  await checkScreen(page, "traces");
  await page.getByLabel("Student").selectOption({ label: "José Álvarez" });
  await sees(page, "Last 1 completed run");
  expect(await region(page, "Runs").getByRole("link").count()).toBe(2);
});

const figuresIn = async (within) =>
  Object.fromEntries(
    await within
      .locator("dl > div")
      .evaluateAll((all) => all.map((each) => [...each.children].map((part) => part.textContent))),
  );

/** Moves a built trace to a moment ago, by the real clock, which the command uses. */
const lately = (events, agoMs = 600_000) => {
  const shift = Date.now() - agoMs - Date.parse(events[0].at);
  return events.map((event) => ({ ...event, at: new Date(Date.parse(event.at) + shift).toISOString() }));
};

test("the summary says what the command does, over more runs than the list shows", async () => {
  const { mentor, home } = testCli();
  const traces = fileTraces(home, systemClock);
  const claude = { model: "claude-opus-5-5" };
  const drafts = Array.from({ length: 59 }, (_, n) =>
    lately(
      run(
        [started(), call({ inputTokens: 100 * n, cacheReadTokens: 1000 }), checked(9, n % 3), completed(1000 * n)],
        claude,
      ),
      600_000 + n,
    ),
  );
  await traces.write([...drafts.flat(), ...lately(run([started(), failed("spend_limit", false)], claude), 1000)]);
  const { page } = await openSite({ traces, clock: systemClock, width: 360 });
  await press(page, "Traces");
  await sees(page, "60 runs: 59 completed, 1 failed");
  const figures = await figuresIn(region(page, "Summary"));
  expect(figures).toEqual({
    "Success rate": "98.3%",
    "Estimated cost": "$0.6962",
    "Total tokens": "230,100",
    "Median time": "29.0 s",
    "Median tokens": "3,900",
    "Median flags": "1",
  });
  const { stdout } = await mentor(["traces", "--since", "30d", "--stats"]);
  expect(stdout).toContain(
    Object.entries(figures)
      .map((figure) => figure.join(": "))
      .join("\n"),
  );
  await sees(region(page, "Runs"), "The account's credit or spending limit ran out (spend_limit)");
  await checkScreen(page, "traces-summary");
});

function busyModel() {
  const state = { isBusy: true };
  const reply = (request) =>
    state.isBusy
      ? Promise.reject(new AppError("model_unavailable", "Busy.", { retryAfterMs: 600_000 }))
      : offlineModel.reply(request);
  return { state, model: { ...offlineModel, reply } };
}

test("an open trace follows a retry to its end, and its time includes the wait", async () => {
  const { state, model } = busyModel();
  const { page, api, origin, passDays } = await openSite({ model, width: 360 });
  const { id } = await api("pre-session?wait=0", { student: "Hana Sato" });
  await page.goto(`${origin}/#/trace/${id}`);
  await sees(page, "Retrying");
  await sees(page, "The model was busy or did not answer (model_unavailable)");
  state.isBusy = false;
  passDays(5 / (24 * 60));
  await api(`runs/${id}/retry`, {});
  await sees(page, "Completed");
  expect(await figuresIn(page)).toMatchObject({ Time: expect.stringMatching(/^5\.\d min$/), Attempts: "2" });
  await sees(page, /after waiting 5\.\d min/);
  await checkScreen(page, "trace-retried");
});

test("an open list shows that a run was deleted, and that another expired", async () => {
  const { page, api, services, passDays } = await openSite({ model: busyModel().model });
  const { id } = await api("pre-session?wait=0", { student: "Hana Sato" });
  await api("pre-session?wait=0", { student: "Maya Okafor" });
  await press(page, "Traces");
  await page.getByText("Retrying").nth(1).waitFor();
  await deleteRun(services, id);
  passDays(1);
  await sees(page.getByRole("link", { name: "Hana Sato" }), "Deleted");
  await sees(page.getByRole("link", { name: "Maya Okafor" }), "Expired");
  await sees(page, "2 runs: 0 completed, 1 failed, 0 unfinished, 1 deleted");
});

test("a failed approval shows why", async () => {
  const { page, api, openRun } = await openSite();
  await api("post-session", { ...maya, date: "2026-12-21", approve: true });
  const { id } = await openRun("post-session", { ...maya, date: "2026-12-21", rerun: true });
  expect((await api(`runs/${id}/approve`, {})).error.code).toBe("already_saved");
  await press(page, "See the trace");
  await sees(page, "Failed while saving the notes. This session already has notes (already_saved).");
  expect((await figuresIn(page)).Outcome).toBe("Not saved");
});

test("compared runs share a scale, say which had instructions, and lead to their drafts", async () => {
  const slowly = async (request) => {
    await systemClock.sleep(JSON.stringify(request.messages).includes("Be brief") ? 1500 : 300);
    return offlineModel.reply(request);
  };
  const { page, api, origin } = await openSite({ model: { ...offlineModel, reply: slowly }, width: 360 });
  const plain = await api("post-session", maya);
  const instructed = await api("post-session", { ...maya, instructions: "Be brief." });
  await page.goto(`${origin}/#/compare/${instructed.id}/${plain.id}`);
  await sees(page, "Later run, with instructions");
  expect(await page.getByRole("row", { name: "Instructions" }).getByRole("cell").allTextContents()).toEqual([
    "No",
    "Yes",
  ]);

  const pixelsPerMs = async (side, { id }) => {
    const { durationMs } = (await api(`traces?run=${id}`)).items.find(({ event }) => event === "model_call");
    return (await region(page, side).locator(".span.model .track span").first().boundingBox()).width / durationMs;
  };
  expect((await pixelsPerMs("Earlier run", plain)) / (await pixelsPerMs("Later run", instructed))).toBeCloseTo(1, 1);
  await checkScreen(page, "compare-instructions");
  await region(page, "Earlier run").getByRole("link", { name: "Open the draft" }).click();
  await region(page, "Notes").waitFor();
  expect(page.url()).toContain(plain.id);
});

test("a failure in Notion is traced to its request", async () => {
  const notion = notionStandIn();
  const root = studentsRoot(notion, "page");
  const student = root.addStudent("Maya Okafor");
  const openStore = notionStore({
    token: async () => notion.token,
    root: root.url,
    baseUrl: "http://127.0.0.1:9",
    timeZone: "UTC",
    clock: systemClock,
    fetch: notion.fetch,
    records: memoryRecords(systemClock),
    mentorNames: [],
  });
  notion.fail({ on: ({ id }) => id === student.replaceAll("-", ""), answer: 403, times: 100 });
  const { page, openRun } = await openSite({ profile: "notion", openStore });
  await openRun("pre-session", { student: "Maya" });
  await press(page, "See the trace");

  expect(await origin(page)).toMatch(/Notion: .*HTTP 403/s);
  await sees(page, "Failed while gathering context");
  await checkScreen(page, "trace-failed");
});

test("older traces load on request", async () => {
  const { page, services } = await openSite({ traces: fileTraces(tempFolder(), systemClock) });
  for (let made = 0; made <= RUNS_PER_PAGE; made++)
    await runOnce(services, "post-session", { student: "Hana", attendance: "cancelled" });
  await press(page, "Traces");
  await press(page, "Show older runs");
  await region(page, "Runs").getByRole("link").nth(RUNS_PER_PAGE).waitFor();
  expect(await region(page, "Runs").getByRole("link").count()).toBe(RUNS_PER_PAGE + 1);
});

test("empty and unreachable screens say what is going on", async () => {
  const { page, origin, api } = await openSite({ students: [] });
  await press(page, "Traces");
  await sees(page, "No traces yet");
  await checkScreen(page, "traces-empty");
  await press(page, "Today");
  await press(page, "Paste notes");
  await sees(page, "You have no students yet");
  await page.goto(`${origin}/#/trace/run_${"0".repeat(20)}`);
  await sees(page, "No trace for this run");
  await sees(page, "A trace appears a moment after its run starts");
  await page.goto(`${origin}/#/nowhere`);
  await sees(page, "There is no page at this address");

  await api("students", { name: "Ana Lima" });
  await page.route("**/v1/runs*", (route) => route.fulfill({ status: 502, body: "<html>Bad gateway" }), { times: 1 });
  await press(page, "Today");
  await sees(page.getByRole("alert"), "status 502");
  expect(await page.getByText("Nothing is waiting").count()).toBe(0);
  await checkScreen(page, "today-unreachable");
  await press(page, "Try again");
  await sees(page, "Nothing is waiting");
});
