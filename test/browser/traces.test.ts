import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { systemClock } from "../../shared/base/clock.ts";
import { notionStore } from "../../shared/students/sources/notion/store.ts";
import { fileTraces } from "../../shared/trace/file-store.ts";
import { RUNS_PER_PAGE } from "../../shared/trace/selection.ts";
import { notionStandIn } from "../stand-ins/notion.ts";
import { studentsRoot } from "../stand-ins/notion-students.ts";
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
  await page.getByRole("img", { name: /^Latency/ }).waitFor();
  expect(await region(page, "Charts").getByRole("img").count()).toBe(3);
  await checkScreen(page, "traces");
  await page.getByLabel("Student").selectOption({ label: "José Álvarez" });
  await sees(page, "Last 1 completed run");
  expect(await region(page, "Runs").getByRole("link").count()).toBe(2);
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
