import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { loadPage } from "../../../shared/http/page.ts";
import { tempFolder } from "../../support/temp.ts";
import { refusalOf, testApi } from "./setup.ts";

it("serves the page's files with no token, and says so when one is not built", async () => {
  const folder = tempFolder();
  writeFileSync(join(folder, "index.html"), "<title>é</title>");
  writeFileSync(join(folder, "app.js"), "start()");
  const { call } = testApi({ page: loadPage(folder) });
  expect(await (await call("GET", "/", undefined, {})).text()).toBe("<title>é</title>");
  expect((await call("GET", "/app.js", undefined, {})).headers.get("content-type")).toMatch(/^text\/javascript/);
  expect(await refusalOf(call("GET", "/app.css"))).toEqual([503, "not_configured"]);
});

it.each(["/", "/v1/runs", "/v1/nothing"])("forbids storing, sniffing, framing and inline code on %s", async (path) => {
  const { headers } = await testApi({ page: { "index.html": "" } }).call("GET", path);
  expect(Object.fromEntries(headers)).toMatchObject({
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "content-security-policy": expect.stringMatching(/^default-src 'self';.*frame-ancestors 'none'/),
  });
  expect(headers.get("content-security-policy")).not.toContain("unsafe");
});
