import { join } from "node:path";
import axe from "axe-core";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { LAPTOP, PHONE } from "./site.ts";

/** Between them, both themes and both widths. */
const VIEWS = [
  { width: PHONE, height: 844, colorScheme: "light" },
  { width: LAPTOP, height: 900, colorScheme: "dark" },
] as const;

export async function axeFindings(page: Page) {
  if (await page.evaluate("typeof axe === 'undefined'")) await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    "axe.run({ preload: false, resultTypes: ['violations'] })",
  );
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** The screen has no axe-core finding of any impact, and no sideways scroll. SCREENSHOTS names a folder for pictures. */
export async function checkScreen(page: Page, name: string) {
  const before = page.viewportSize() ?? VIEWS[0];
  for (const { height, colorScheme, ...view } of VIEWS) {
    // A test on a smaller phone is checked at its own width.
    const width = view.width === PHONE ? Math.min(PHONE, before.width) : view.width;
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme });
    const folder = process.env.SCREENSHOTS;
    const fullPage = folder !== undefined && (await page.getByRole("dialog").count()) === 0;
    if (folder) await page.screenshot({ path: join(folder, `${name}-${width}.png`), fullPage });
    expect.soft(await axeFindings(page), `${name}, ${colorScheme}`).toEqual([]);
    expect.soft(await page.evaluate("document.documentElement.scrollWidth"), `${name} at ${width}`).toBe(width);
  }
  await page.setViewportSize(before);
  await page.emulateMedia({ colorScheme: "light" });
}
