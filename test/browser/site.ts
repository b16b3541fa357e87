import type { Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { startServer } from "../../infra/local/server.ts";
import { DAY, systemClock } from "../../shared/base/clock.ts";
import { shippedPath } from "../../shared/base/package-root.ts";
import { loadPage } from "../../shared/http/page.ts";
import { testServices } from "../support/services.ts";
import { shared } from "./browser.ts";

export const TOKEN = "test+token/0123456789abcdef=";
export const PHONE = 390;
export const LAPTOP = 1280;

export const example = (file: string) => shippedPath("example-data", "transcripts", file);

type Options = Parameters<typeof testServices>[0] & { width?: number; signedIn?: boolean };

/**
 * The real server and the built page, on Tuesday 22 December 2026, and a browser tab on it.
 * The test fails if the page throws, breaks its content security policy or asks another origin for anything.
 */
export async function openSite({ width = PHONE, signedIn = true, ...serviceOptions }: Options = {}) {
  let offset = Date.parse("2026-12-22T17:30:00Z") - Date.now();
  const services = testServices({ clock: { ...systemClock, now: () => Date.now() + offset }, ...serviceOptions });
  const server = await startServer({
    // The server copies its services, and tests replace the store after it has started.
    services: { ...services, openStore: (use) => services.openStore(use) },
    token: TOKEN,
    port: 0,
    briefTime: "06:00",
    page: loadPage(shared.builtPage),
  });
  const { origin } = new URL(server.url);
  const context = await shared.browser.newContext({
    viewport: { width, height: width === PHONE ? 844 : 900 },
    locale: "en-US",
    timezoneId: "UTC",
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
  });
  context.setDefaultTimeout(20_000);

  const pageErrors: string[] = [];
  const addresses: string[] = [];
  context.on("weberror", (thrown) => pageErrors.push(String(thrown.error())));
  context.on("request", (request) => addresses.push(request.url()));
  await context.exposeFunction("reportViolation", (directive: string) => pageErrors.push(directive));
  await context.addInitScript(
    `addEventListener("securitypolicyviolation", (e) => reportViolation(e.violatedDirective))`,
  );
  onTestFinished(async () => {
    await context.close();
    await server.close();
    expect(pageErrors).toEqual([]);
    expect(addresses.filter((url) => !url.startsWith(`${origin}/`) && !url.startsWith("file:"))).toEqual([]);
  });

  async function newTab(hash = "") {
    const tab = await context.newPage();
    await tab.goto(`${origin}/${hash}`);
    return tab;
  }

  async function api(path: string, body?: object) {
    const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };
    const method = body ? "POST" : "GET";
    return (await fetch(`${origin}/v1/${path}`, { method, headers, body: JSON.stringify(body) })).json();
  }

  const page = await newTab(signedIn ? `#token=${encodeURIComponent(TOKEN)}` : "");
  return {
    page,
    services,
    origin,
    pageErrors,
    addresses,
    api,
    newTab,
    passDays(days: number) {
      offset += days * DAY;
    },
    /** Starts a run over HTTP, and opens it once it has ended. */
    async openRun(workflow: string, fields: object) {
      const run = await api(workflow, fields);
      await page.goto(run.viewUrl);
      await page.getByRole("link", { name: "See the trace" }).waitFor();
      return run;
    },
  };
}

export const press = (page: Page, name: string | RegExp) =>
  page
    .getByRole("button", { name, exact: true })
    .or(page.getByRole("link", { name, exact: true }))
    .click();

export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

export const sees = (within: Pick<Page, "getByText">, text: string | RegExp) =>
  within.getByText(text).filter({ visible: true }).first().waitFor();

export const runIdIn = (page: Page) => /run_\w+/.exec(page.url())?.[0];

/** Holds every upload until `release`. */
export async function stallUploads(page: Page) {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/v1/post-session*", (route) => released.then(() => route.continue()).catch(() => {}));
  return release;
}
