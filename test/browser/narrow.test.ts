import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { AppError } from "../../shared/base/errors.ts";
import { offlineModel } from "../../shared/offline/model.ts";
import { brokenWords, checkNarrow } from "./check-narrow.ts";
import { concernAndFlagsModel, sessionWithConcern } from "./drafts.ts";
import { openRecord, WEEK_NOTES } from "./record.ts";
import { example, openSite, press, region, sees } from "./site.ts";

const jose = { student: "jose", transcript: readFileSync(example("jose-alvarez.txt"), "utf8") };

test("a word that is broken would fail these tests", async () => {
  const { page } = await openSite();
  await page.getByRole("heading", { level: 1 }).evaluate((heading) => heading.style.setProperty("width", "2em"));
  expect((await page.evaluate(brokenWords)).join()).toContain("Today");
});

test("the forms keep whole words, and Submit does not come into view before Date", async () => {
  const { page } = await openSite();
  await press(page, "Paste notes");
  await page.getByRole("radio", { name: "Hana Sato" }).check();
  await page.getByLabel("Paste a transcript").fill("My own notes.");
  await page.getByLabel("Add a file").setInputFiles(example("jose-alvarez.txt"));
  await checkNarrow(page, "form");
  for (const scrollY of [0, 400, 800, 1200, 1600]) {
    await page.evaluate((top) => scrollTo(0, top), scrollY);
    const [date, submit] = [page.getByLabel("Date"), page.getByRole("button", { name: "Draft the notes" })];
    expect((await date.boundingBox()).y).toBeLessThan((await submit.boundingBox()).y);
  }
  await press(page, "New student");
  await sees(page, "Draft the profile");
  await checkNarrow(page, "new-student");
  await press(page, "Sign out");
  await checkNarrow(page, "sign-out");
});

test("a draft, a failure and Today keep whole words", async () => {
  const { page, openRun } = await openSite({ model: concernAndFlagsModel() });
  await openRun("post-session", sessionWithConcern);
  await checkNarrow(page, "draft");
  await openRun("post-session", { ...jose, student: "Zebedee" });
  await checkNarrow(page, "failure");
  await press(page, "Today");
  await sees(page, "Zebedee");
  await checkNarrow(page, "today");
});

test("the programme's form, the hours, the week and the traces keep whole words", { timeout: 240_000 }, async () => {
  const { page, mentor, open, api } = await openRecord();
  await mentor.add("Ana Silva", { rate: "£35", payer: "Northern Academy", meets: "Tuesdays 6 PM", form: "programme" });
  await mentor.writeUp("Ana", "2026-12-15", WEEK_NOTES);
  const [{ id }] = (await api("students")).items;
  const [session] = (await api(`students/${id}`)).sessions;
  const missed = await api("post-session", { student: id, attendance: "no-show" });
  for (const [name, link, text] of [
    ["programme-draft", `runs/${missed.id}`, "sorry we missed each other"],
    ["programme-session", `sessions/${session.id}`, "Not for the student"],
    ["hours", "hours", "Northern Academy"],
    ["week", "", "Send the slides"],
    ["traces", "traces", "Session notes"],
  ]) {
    await open(link);
    await sees(page, text);
    await checkNarrow(page, name);
  }
});

test("a run that waits keeps whole words", async () => {
  const busy = new AppError("model_unavailable", "HTTP 529.", { summary: "Claude is busy.", retryAfterMs: 600_000 });
  const { page, api } = await openSite({ model: { ...offlineModel, reply: () => Promise.reject(busy) } });
  await page.goto((await api("post-session?wait=0", jose)).viewUrl);
  await sees(page, "Try now");
  await checkNarrow(page, "waiting");
});

test("Back from a row of a long list returns to that row, with the list still expanded", async () => {
  const { page, api } = await openSite();
  for (let day = 1; day <= 20; day++)
    await api("post-session", { student: "Hana", date: `${day} Dec 2026`, attendance: "no-show", approve: true });
  await page.reload();
  await region(page, "Earlier").getByRole("button", { name: "Show all" }).click();
  const row = region(page, "Earlier").getByRole("link").nth(16);
  await row.scrollIntoViewIfNeeded();
  const { y } = await row.boundingBox();
  await row.click();
  await sees(page, "See the trace");
  expect(await page.evaluate("scrollY")).toBe(0);
  await page.goBack();
  await expect.poll(async () => (await row.boundingBox()).y, { timeout: 20_000 }).toBeCloseTo(y, -1);
  expect(await row.evaluate((link) => link === document.activeElement)).toBe(true);
});
