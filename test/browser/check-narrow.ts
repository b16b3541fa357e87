import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect } from "vitest";

/** `fontSize` stands for the browser's own setting, which is 16 unless the reader wants larger text. */
const VIEWS = [
  { width: 320, fontSize: 16, colorScheme: "light" },
  { width: 360, fontSize: 16, colorScheme: "dark" },
  { width: 320, fontSize: 24, colorScheme: "dark" },
  { width: 360, fontSize: 32, colorScheme: "light" },
] as const;

/** Ordinary words that begin on one line and end on another. An id or an address may have to. */
export function brokenWords() {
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

export async function checkNarrow(page: Page, name: string) {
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
