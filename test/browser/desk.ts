import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { notionStore } from "../../shared/students/sources/notion/store.ts";
import { notionStandIn } from "../stand-ins/notion.ts";
import { studentsRoot } from "../stand-ins/notion-students.ts";
import { testPractice } from "../support/practice.ts";
import { brokenWords } from "./check-narrow.ts";
import { axeFindings } from "./check-screen.ts";
import { openSite } from "./site.ts";

export const SMALL_PHONE = 360;

/** The site with no students yet, on either store, and short ways to fill it. */
export async function openDesk(width: number, store: "own" | "notion" = "own") {
  const site = await openSite({ width, students: [], profile: store });
  const { services } = site;
  if (store === "notion") {
    // A test works far faster than a mentor, so Notion's rate limit is lifted and not waited for.
    const clock = { now: services.clock.now, sleep: async () => {} };
    const notion = notionStandIn({ now: clock.now });
    notion.limits.perMinute = Infinity;
    const connection = { token: async () => notion.token, baseUrl: "http://127.0.0.1:9", fetch: notion.fetch };
    const root = studentsRoot(notion, "database").url;
    services.openStore = notionStore({
      ...connection,
      root,
      clock,
      records: services.records,
      timeZone: "UTC",
      mentorNames: [],
    });
  }
  return { ...testPractice(services), ...site };
}

/** At the page's own width, in both themes: no axe-core finding, no sideways scroll and no word split across lines. */
export async function checkBothThemes(page: Page, name: string) {
  const { width } = page.viewportSize();
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const folder = process.env.SCREENSHOTS;
    const fullPage = (await page.getByRole("dialog").count()) === 0;
    if (folder) await page.screenshot({ path: join(folder, `${name}-${width}-${colorScheme}.png`), fullPage });
    expect.soft(await axeFindings(page), `${name}, ${colorScheme}`).toEqual([]);
  }
  expect.soft(await page.evaluate("document.documentElement.scrollWidth"), name).toBe(width);
  expect.soft(await page.evaluate(brokenWords), name).toEqual([]);
}

/** The same at 320 pixels, with text half as large again. */
export async function checkLargeText(page: Page, name: string) {
  await page.setViewportSize({ width: 320, height: 640 });
  await page.evaluate(() => document.documentElement.style.setProperty("font-size", "150%"));
  await checkBothThemes(page, `${name}-large`);
}

/** Fourteen invented students. */
export const ROSTER = readFileSync(new URL("../shared/practice/import/roster.csv", import.meta.url), "utf8");
