import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { AppError } from "../../shared/base/errors.ts";
import { offlineModel } from "../../shared/offline/model.ts";
import { concernAndFlagsModel, sessionWithConcern } from "./drafts.ts";
import { example, openSite, press, region, sees } from "./site.ts";

const jose = { student: "jose", transcript: readFileSync(example("jose-alvarez.txt"), "utf8") };

/** `fontSize` stands for the browser's own setting, which is 16 unless the reader wants larger text. */
const VIEWS = [
  { width: 320, fontSize: 16, colorScheme: "light" },
  { width: 360, fontSize: 16, colorScheme: "dark" },
  { width: 320, fontSize: 24, colorScheme: "dark" },
  { width: 360, fontSize: 32, colorScheme: "light" },
] as const;

/** Ordinary words that begin on one line and end on another. An id or an address may have to. */
function brokenWords() {
  const broken: string[] = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    if (!node.parentElement.checkVisibility({ opacityProperty: true })) continue;
    for (const { 0: word, index } of node.textContent.matchAll(/(?<![\p{L}\d_])\p{L}{2,12}(?![\p{L}\d_])/gu)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const tops = [...range.getClientRects()].filter(({ width }) => width > 0).map(({ top }) => top);
      if (new Set(tops).size > 1) broken.push(`${word} in ${node.parentElement.cloneNode().outerHTML}`);
    }
  }
  return broken;
}

async function checkNarrow(page: Page, name: string) {
  for (const { width, fontSize, colorScheme } of VIEWS) {
    await page.evaluate((size) => document.documentElement.style.setProperty("font-size", `${size}px`), fontSize);
    await page.setViewportSize({ width, height: 640 });
    await page.emulateMedia({ colorScheme });
    const view = `${name}-${width}-text${fontSize}`;
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${view}.png`), fullPage: true });
    expect(await page.evaluate("getComputedStyle(document.body).fontSize")).toBe(`${fontSize}px`);
    expect.soft(await page.evaluate(brokenWords), view).toEqual([]);
    expect.soft(await page.evaluate("document.documentElement.scrollWidth"), view).toBe(width);
  }
}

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
  await press(page, /^Show all \d+/);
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
