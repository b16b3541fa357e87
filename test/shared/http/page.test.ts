import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import * as z from "zod";
import { WORKFLOWS } from "../../../shared/base/names.ts";
import { consoleApp } from "../../../shared/http/console-app.ts";
import { loadPage } from "../../../shared/http/page.ts";
import { workflowApp } from "../../../shared/http/workflow-app.ts";
import { tempFolder } from "../../support/temp.ts";
import { refusalOf, SESSION, testApi } from "./setup.ts";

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

it("describes exactly the routes that exist, with no token", async () => {
  const { call, services } = testApi();
  const { openapi, paths } = await (await call("GET", "/openapi.json", undefined, {})).json();
  const described = Object.entries(paths).flatMap(([path, { parameters: _, ...methods }]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace("{id}", ":id")}`),
  );
  const served = [consoleApp({ services }, {}), ...WORKFLOWS.map((workflow) => workflowApp({ services }, workflow))]
    .flatMap(({ routes }) => routes)
    .filter(({ method, path }) => method !== "ALL" && path.startsWith("/v1"))
    .map(({ method, path }) => `${method} ${path}`);
  expect(openapi).toBe("3.1.0");
  expect(described.sort()).toEqual(served.sort());
});

it("describes requests and answers as they really are", async () => {
  const { get, post } = testApi();
  const { paths, components } = await get("/openapi.json");
  const fits = (schema, value) => z.fromJSONSchema(schema).safeParse(value).success;
  const { content } = paths["/v1/post-session"].post.requestBody;
  expect(fits(content["application/json"].schema, SESSION)).toBe(true);
  expect(fits(content["application/json"].schema, { ...SESSION, token: "x" })).toBe(false);
  expect(content["multipart/form-data"].schema.properties.transcript.format).toBe("binary");

  const answers = {
    Run: await post("/v1/post-session", SESSION),
    RunList: await get("/v1/runs"),
    StudentList: await get("/v1/students"),
    TraceList: await get("/v1/traces"),
    Error: await get("/v1/nothing"),
  };
  for (const [name, answer] of Object.entries(answers)) {
    expect([name, fits(components.schemas[name], answer), fits(components.schemas[name], {})]).toEqual([
      name,
      true,
      false,
    ]);
  }
});
