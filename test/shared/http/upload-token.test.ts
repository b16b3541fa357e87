import { expect, test } from "vitest";
import { multipart, ORIGIN, refusalOf, SESSION, testApi } from "./setup.ts";

const UPLOAD = { authorization: "Bearer upload-token" };
const withUploadToken = () => testApi({ uploadToken: async () => "upload-token" });

test("it is refused while none is set, as is an empty one", async () => {
  for (const headers of [UPLOAD, { authorization: "Bearer " }]) {
    expect((await testApi().call("POST", "/v1/post-session", SESSION, headers)).status).toBe(401);
  }
});

test("every other route refuses it, in a header or in a form", async () => {
  const { get, post, call } = withUploadToken();
  const { id } = await post("/v1/post-session", SESSION);
  const accepted = [];
  const { paths } = await get("/openapi.json");
  for (const [template, methods] of Object.entries(paths).filter(([path]) => path.startsWith("/v1"))) {
    for (const method of Object.keys(methods).map((name) => name.toUpperCase())) {
      const path = template.replace(/{\w+}/g, id);
      const answers = [await call(method, path, undefined, UPLOAD)];
      if (method !== "GET") answers.push(await call(method, path, multipart({ token: "upload-token" }), {}));
      if (answers.some(({ status }) => status !== 401)) accepted.push(`${method} ${template}`);
    }
  }
  expect(accepted).toEqual(["POST /v1/post-session"]);
});

test.each([
  ["completed", SESSION],
  ["failed", { ...SESSION, student: "Nobody Known" }],
  ["failed", { student: "Nobody Known", attendance: "no-show" }],
  ["completed", { student: "Maya Okafor", attendance: "no-show" }],
])("a run that ends %s gets the same answer, the first time and again", async (status, body) => {
  const { call, get, post } = withUploadToken();
  const mentors = await post("/v1/post-session", body);
  async function send() {
    const response = await call("POST", "/v1/post-session?wait=20", body, UPLOAD);
    return [response.status, response.headers.get("location"), await response.json()];
  }
  const first = await send();
  const { id } = first[2];
  expect(first).toEqual([202, null, { id, viewUrl: `${ORIGIN}/#/runs/${id}` }]);
  expect(id).not.toBe(mentors.id);
  expect((await get(`/v1/runs/${id}?wait=20`)).status).toBe(status);
  expect(await send()).toEqual(first);
});

test.each([
  ["", { approve: true }],
  ["", { allow: ["concern"] }],
  ["", { fromNotion: true }],
  ["?format=notes", {}],
])("it may not send %s %j", async (query, fields) => {
  const { call, get } = withUploadToken();
  const answer = call("POST", `/v1/post-session${query}`, { ...SESSION, ...fields }, UPLOAD);
  expect(await refusalOf(answer)).toEqual([403, "forbidden"]);
  expect((await get("/v1/runs")).items).toEqual([]);
});

test("a plain form on another site lands on the run's page", async () => {
  const form = multipart({ ...SESSION, token: "upload-token" });
  const response = await withUploadToken().call("POST", "/v1/post-session", form, { origin: "null" });
  expect([response.status, response.headers.get("location")]).toEqual([
    303,
    expect.stringMatching(/\/#\/runs\/run_\w+$/),
  ]);
});
