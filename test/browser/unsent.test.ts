import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { scriptedModel } from "../../shared/agent/models/scripted.ts";
import { AppError } from "../../shared/base/errors.ts";
import { offlineModel } from "../../shared/offline/model.ts";
import { getRun } from "../../shared/runs/run-store.ts";
import { checkScreen } from "./check-screen.ts";
import { example, openSite, press, region, runIdIn, sees, stallUploads } from "./site.ts";

const FILE = example("jose-alvarez.txt");
const transcript = readFileSync(FILE, "utf8");
const notes = (page: Page) => page.getByLabel("Paste a transcript");
const drafted = (page: Page) => page.getByRole("button", { name: "Approve", exact: true }).waitFor();

async function formWith(student: string, typed: string) {
  const site = await openSite();
  await site.page.goto(`${site.origin}/#/post-session`);
  await site.page.getByRole("radio", { name: student }).check();
  await notes(site.page).fill(typed);
  return site;
}

test("a file picked on Today starts another form, and typed notes are kept", async () => {
  const { page } = await formWith("Hana Sato", "About Hana.");
  await press(page, "Today");
  await page.getByLabel("Write up a session").setInputFiles(FILE);
  await sees(region(page, "Not sent yet"), /Unsent notes · Hana Sato · Tue, Dec 22/);
  await checkScreen(page, "form-other-unsent");
  await page.getByRole("radio", { name: "José Álvarez" }).check();
  await press(page, "Open");
  expect(await notes(page).inputValue()).toBe("About Hana.");
  await press(page, "Open");
  await press(page, "Draft the notes");
  await drafted(page);
  await page.goBack();
  await press(page, "Discard");
  await page.getByRole("dialog").getByRole("button", { name: "Discard" }).click();
  await region(page, "Not sent yet").waitFor({ state: "detached" });
});

test.for([false, true])("notes above a file are kept, or sent with it: %s", async (sendsBoth) => {
  const { page, services, newTab } = await formWith("José Álvarez", "He was tired.");
  await page.getByLabel("Add a file").setInputFiles(FILE);
  await page.getByLabel("Send these notes too").setChecked(sendsBoth);
  await checkScreen(page, "form-file-and-notes");
  await press(page, "Draft the notes");
  await drafted(page);
  expect((await getRun(services, runIdIn(page))).instructions).toBe(sendsBoth ? "He was tired." : undefined);
  expect(await notes(await newTab("#/post-session")).inputValue()).toBe(sendsBoth ? "" : "He was tired.");
});

test("notes are kept when a no-show is sent in their place, and when two tabs change them", async () => {
  const { page, newTab } = await formWith("Hana Sato", "First.");
  const other = await newTab("#/post-session");
  await notes(other).fill("First, and more.");
  await notes(page).fill("First, differently.");
  await page.getByRole("radio", { name: "No-show" }).check();
  await press(page, "Draft the record");
  await drafted(page);
  await page.goBack();
  expect(await notes(page).inputValue()).toBe("First, differently.");
  await other.reload();
  expect(await notes(other).inputValue()).toBe("First, and more.");
});

test("a stalled upload says so, and can be cancelled and sent again", async () => {
  const { page } = await formWith("José Álvarez", transcript);
  const release = await stallUploads(page);
  await press(page, "Draft the notes");
  await sees(page, "taking longer than usual");
  await checkScreen(page, "form-stalled");
  await press(page, "Cancel");
  await sees(page.getByRole("alert"), "Stopped");
  release();
  await press(page, "Draft the notes");
  await drafted(page);
});

test.for(["in the same form", "after leaving it"])("a late answer leaves new typing alone, %s", async (where) => {
  const { page, newTab } = await formWith("José Álvarez", transcript);
  const release = await stallUploads(page);
  await press(page, "Draft the notes");
  if (where === "after leaving it") {
    await press(page, "Today");
    await page.goBack();
  }
  await page.getByRole("radio", { name: "Hana Sato" }).check();
  await notes(page).fill("About Hana.");
  const answered = page.waitForEvent("requestfinished", (request) => request.method() === "POST");
  release();
  await answered;
  if (where === "in the same form") await sees(page, "What you sent earlier has arrived");
  expect(await notes(await newTab("#/post-session")).inputValue()).toBe("About Hana.");
  expect(await notes(page).inputValue()).toBe("About Hana.");
});

test("a request that is never answered ends with a message", async () => {
  const { page } = await formWith("José Álvarez", transcript);
  await page.clock.install();
  await page.route("**/v1/**", () => {});
  await press(page, "Draft the notes");
  await page.clock.fastForward(40_000);
  await sees(page.getByRole("alert"), "may not have arrived");
  await press(page, "Traces");
  await sees(page, "Timings and counts");
  await page.clock.fastForward(40_000);
  await sees(page.getByRole("alert"), "did not answer in time.");
});

test("signing out asks first, only if something is unsent", async () => {
  const { page } = await formWith("Hana Sato", "About Hana.");
  await press(page, "Sign out");
  await checkScreen(page, "sign-out");
  await press(page, "Cancel");
  expect(await notes(page).inputValue()).toBe("About Hana.");
  await notes(page).fill("");
  await press(page, "Sign out");
  await page.getByLabel("Token").waitFor();
});

test("erasing a student removes their unsent notes and file", async () => {
  const { page, api, origin } = await formWith("Hana Sato", "About Hana.");
  await page.getByLabel("Add a file").setInputFiles(FILE);
  const storedKeys = () => page.evaluate("Object.keys(localStorage)");
  await expect.poll(storedKeys).toHaveLength(3);
  const { id } = (await api("students")).items.find(({ name }) => name === "Hana Sato");
  await page.goto(`${origin}/#/students/${id}`);
  await press(page, /^Erase/);
  await sees(page, "This removes their facts");
  await press(page, "Erase for good");
  await expect.poll(storedKeys, { timeout: 20_000 }).toEqual(["mentor-desk:token"]);
});

test("a file comes along when the student turns out to be new, even after a reload", async () => {
  const { page, api } = await openSite({ students: [] });
  await page.getByLabel("Write up a session").setInputFiles(FILE);
  await page.getByLabel("Search students").fill("José Álvarez");
  await page.reload();
  await press(page, "Add them as a new student");
  await sees(page, "Draft the profile");
  await page.reload();
  await press(page, "Draft the profile");
  await drafted(page);
  expect(await api(`runs/${runIdIn(page)}`)).toMatchObject({
    workflow: "new-student",
    student: { name: "José Álvarez" },
  });
});

test("a session whose student is unknown becomes a new student, from the stored transcript", async () => {
  const { page, api, openRun } = await openSite({ students: [] });
  const { fingerprint } = await openRun("post-session", { student: "José Álvarez", transcript });
  await press(page, "Add “José Álvarez” as a new student");
  await drafted(page);
  expect(await api(`runs/${runIdIn(page)}`)).toMatchObject({ workflow: "new-student", fingerprint });
});

test("a link presets the student and the date, and the form takes minutes and refuses the year 0026", async () => {
  const { page, api, origin } = await formWith("José Álvarez", "About today.");
  const { id } = (await api("students")).items.find(({ name }) => name === "José Álvarez");
  await page.goto(`${origin}/#/post-session/${id}/2026-12-15T16:30`);
  await sees(region(page, "Not sent yet"), "José Álvarez");
  expect(await page.getByLabel("Date").inputValue()).toBe("2026-12-15");
  await notes(page).fill(transcript);
  await page.getByLabel("Date").fill("0026-12-15");
  await press(page, "Draft the notes");
  await sees(page.getByRole("alert"), "in the year 0026");
  await page.getByLabel("Date").fill("2026-12-15");
  await page.getByLabel("Minutes").fill("50");
  await press(page, "Draft the notes");
  await drafted(page);
  const run = await api(`runs/${runIdIn(page)}`);
  expect(run).toMatchObject({ student: { id }, date: "2026-12-15", time: "16:30", minutes: 50 });
});

test("a busy Claude is named with the time of the next try, and Try now does not wait for it", async () => {
  const faults = [
    new AppError("model_unavailable", "HTTP 529.", { summary: "Claude is busy.", retryAfterMs: 600_000 }),
  ];
  const reply = (request) => (faults[0] ? Promise.reject(faults.pop()) : offlineModel.reply(request));
  const { page, api } = await openSite({ model: { ...offlineModel, reply } });
  await page.goto((await api("post-session?wait=0", { student: "jose", transcript })).viewUrl);
  await sees(page, /Claude is busy\. Next try at 5:4\d/);
  await checkScreen(page, "busy");
  await press(page, "Try now");
  await drafted(page);
});

test.for(["refusal", "max_tokens"])(
  "a draft that ended in %s has a place for other instructions",
  async (stopReason) => {
    const model = scriptedModel(Array(4).fill({ stopReason }));
    const { page, services, openRun } = await openSite({ model });
    const { id } = await openRun("post-session", { student: "jose", transcript, instructions: "Quote everything." });
    const field = page.getByLabel("Instructions for the next try");
    expect(await field.inputValue()).toBe("Quote everything.");
    await checkScreen(page, "refused");
    await field.fill("Be brief.");
    await press(page, "Try again");
    await page.waitForURL((url) => !url.hash.includes(id));
    expect((await getRun(services, runIdIn(page))).instructions).toBe("Be brief.");
  },
);
