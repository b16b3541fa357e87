import { expect, it } from "vitest";
import * as z from "zod";
import { createLog } from "../../../shared/base/log.ts";
import { WORKFLOWS } from "../../../shared/base/names.ts";
import { createApp } from "../../../shared/http/app.ts";
import { consoleApp } from "../../../shared/http/console-app.ts";
import { defineRoute } from "../../../shared/http/define-route.ts";
import { workflowApp } from "../../../shared/http/workflow-app.ts";
import { testServices } from "../../support/services.ts";
import { BEARER, multipart, refusalOf, SESSION, TOKEN, testApi } from "./setup.ts";

/** Each `/v1` route with the app that serves it, read from Hono's own table so that no new route is missed. */
function servedRoutes(services = testServices()) {
  const api = { services, token: async () => TOKEN };
  const apps = [consoleApp(api, {}), ...WORKFLOWS.map((workflow) => workflowApp(api, workflow))];
  const routes = apps
    .flatMap((app) => app.routes.map(({ method, path }) => ({ app, method, path })))
    .filter(({ method, path }) => method !== "ALL" && path.startsWith("/v1"));
  return new Map(routes.map((route) => [`${route.method} ${route.path}`, route]));
}

it("describes exactly the routes that are served, with no token", async () => {
  const { openapi, paths } = await (await testApi().call("GET", "/openapi.json", undefined, {})).json();
  const described = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace(/{(\w+)}/g, ":$1")}`),
  );
  expect(openapi).toBe("3.1.0");
  expect(described.sort()).toEqual([...servedRoutes().keys(), "POST /hooks/fathom", "POST /hooks/zoom"].sort());
});

it.each([...servedRoutes().keys()])("refuses %s without the token, and logs that template", async (route) => {
  const lines = [];
  const services = testServices({ log: createLog((line) => lines.push(JSON.parse(line))) });
  const { app, method, path } = servedRoutes(services).get(route);
  const response = app.request(`${path.replace(/:\w+/g, "x")}?unknown=1`, { method });
  expect(await refusalOf(response)).toEqual([401, "unauthorized"]);
  expect(lines).toMatchObject([{ route, status: 401 }]);
});

it("keeps the released operation ids and schema names", async () => {
  const { paths, components } = await testApi().get("/openapi.json");
  const ids = Object.values(paths).flatMap((methods) => Object.values(methods).map(({ operationId }) => operationId));
  const released =
    "newStudent preSession postSession listRuns getRun deleteRun approveRun redoRun listStudents listTraces";
  expect(ids).toEqual(expect.arrayContaining(released.split(" ")));
  expect(new Set(ids).size).toBe(ids.length);
  expect(Object.keys(components.schemas)).toEqual(
    expect.arrayContaining(["Run", "RunList", "StudentList", "TraceList", "Error"]),
  );
});

it("describes requests and responses as they really are", async () => {
  const { get, post } = testApi();
  const { paths, components } = await get("/openapi.json");
  const fits = (schema, value) => z.fromJSONSchema(schema).safeParse(value).success;
  const { content } = paths["/v1/post-session"].post.requestBody;
  expect(fits(content["application/json"].schema, SESSION)).toBe(true);
  expect(fits(content["application/json"].schema, { ...SESSION, token: "x" })).toBe(false);
  expect(content["multipart/form-data"].schema.properties.transcript.format).toBe("binary");

  const responses = {
    Run: await post("/v1/post-session", SESSION),
    RunList: await get("/v1/runs"),
    StudentList: await get("/v1/students"),
    TraceList: await get("/v1/traces"),
    TraceStats: await get("/v1/traces/stats"),
    Error: await get("/v1/nothing"),
  };
  for (const [name, response] of Object.entries(responses)) {
    expect([name, fits(components.schemas[name], response), fits(components.schemas[name], {})]).toEqual([
      name,
      true,
      false,
    ]);
  }
});

it("accepts a trailing slash", async () => {
  expect(await testApi().get("/v1/runs/")).toEqual({ items: [] });
});

it("validates a new route's path, query and body from its declaration alone", async () => {
  const api = { services: testServices(), token: async () => TOKEN };
  const app = createApp(api);
  defineRoute({
    operationId: "echo",
    summary: "Return the request",
    method: "post",
    path: "/v1/echo/{code}",
    params: z.object({ code: z.string().length(2) }),
    query: z.object({ colour: z.enum(["red"]).optional().describe("red") }),
    body: z.strictObject({ done: z.boolean(), tags: z.array(z.string()) }),
    responses: {},
    handle: async (_, { params, query, body }) => Response.json({ ...params, ...query, ...body }),
  }).addTo(app, api);
  const post = (path, fields = { done: "yes", tags: "a" }) =>
    app.request(`/v1/echo/${path}`, { method: "POST", headers: BEARER, body: multipart(fields) });

  expect(await (await post("ab?colour=red")).json()).toEqual({ code: "ab", colour: "red", done: true, tags: ["a"] });
  for (const response of [post("abc"), post("ab?colour=blue"), post("ab", { done: "maybe", tags: "a" })]) {
    expect(await refusalOf(response)).toEqual([400, "invalid_request"]);
  }
});
