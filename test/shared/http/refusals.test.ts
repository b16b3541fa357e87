import { describe, expect, it, vi } from "vitest";
import { createLog } from "../../../shared/base/log.ts";
import { MAX_UPLOAD_BYTES } from "../../../shared/transcript/upload-limit.ts";
import { testServices } from "../../support/services.ts";
import { BEARER, multipart, refusalOf, SESSION, TOKEN, testApi, transcript } from "./setup.ts";

const NO_RUN = `/v1/runs/run_${"0".repeat(20)}`;
const withType = (type) => ({ ...BEARER, "content-type": type });

describe("the token", () => {
  it.each([
    ["POST", "/v1/new-student"],
    ["POST", "/v1/pre-session"],
    ["POST", "/v1/post-session"],
    ["GET", "/v1/runs"],
    ["GET", NO_RUN],
    ["DELETE", NO_RUN],
    ["POST", `${NO_RUN}/approve`],
    ["POST", `${NO_RUN}/redo`],
    ["GET", "/v1/students"],
    ["GET", "/v1/traces"],
    ["GET", "/v1/nothing"],
  ])("is checked before anything else on %s %s", async (method, path) => {
    const { call } = testApi();
    for (const authorization of ["", "Bearer", "Bearer wrong", `Bearer ${TOKEN}x`, `Basic ${TOKEN}`, TOKEN]) {
      const response = await call(method, `${path}?token=${TOKEN}`, undefined, { authorization });
      expect(await refusalOf(response)).toEqual([401, "unauthorized"]);
      expect(response.headers.get("www-authenticate")).toBe("Bearer");
    }
  });

  it.each([
    ["a JSON field", { ...SESSION, token: TOKEN }, {}],
    ["a wrong form field", multipart({ ...SESSION, token: "wrong" }), {}],
    ["a form field beside a wrong header", multipart({ ...SESSION, token: TOKEN }), { authorization: "Bearer x" }],
    ["a broken form", `token=${TOKEN}`, { "content-type": "multipart/form-data; boundary=x" }],
  ])("is not taken from %s", async (_, body, headers) => {
    const { call, get } = testApi();
    expect(await refusalOf(call("POST", "/v1/post-session", body, headers))).toEqual([401, "unauthorized"]);
    expect((await get("/v1/runs")).items).toEqual([]);
  });

  it("accepts no request when it is empty, and may be rotated", async () => {
    let token = "";
    const { call } = testApi({ token: async () => token });
    expect((await call("POST", "/v1/post-session", multipart({ ...SESSION, token }), {})).status).toBe(401);
    token = TOKEN;
    expect((await call("GET", "/v1/runs", undefined, { authorization: `bearer ${TOKEN}` })).status).toBe(200);
  });
});

describe("bad input", () => {
  const twice = multipart([...Object.entries(SESSION), ["transcript", new File([transcript], "a.vtt")]]);
  const cutOff = '--x\r\nContent-Disposition: form-data; name="student"\r\n\r\nMaya';
  const withFile = (bytes) => multipart({ ...SESSION, transcript: new File([bytes], "a") });

  it.each([
    ["malformed JSON", '{"student": ', withType("application/json"), 400, "invalid_request"],
    ["JSON that is not an object", "[]", withType("application/json"), 400, "invalid_request"],
    [
      "JSON in Latin-1",
      Buffer.from('{"student":"José"}', "latin1"),
      withType("application/json"),
      400,
      "invalid_request",
    ],
    ["JSON in base64", btoa('{"student":"Maya"}'), withType("application/json"), 400, "invalid_request"],
    [
      "JSON sent as a form",
      '{"student":"Maya"}',
      withType("application/x-www-form-urlencoded"),
      400,
      "invalid_request",
    ],
    [
      "a form with too many fields",
      "a=&".repeat(500),
      withType("application/x-www-form-urlencoded"),
      400,
      "invalid_request",
    ],
    ["multipart with no boundary", cutOff, withType("multipart/form-data"), 400, "invalid_request"],
    ["multipart that is cut off", cutOff, withType("multipart/form-data; boundary=x"), 400, "invalid_request"],
    ["a body of another type", transcript, withType("text/plain"), 415, "unsupported_format"],
    ["no body", undefined, BEARER, 400, "invalid_request"],
    ["an unknown field", { ...SESSION, colour: "red" }, BEARER, 400, "invalid_request"],
    ["an unknown form field", multipart({ ...SESSION, colour: "red" }), BEARER, 400, "invalid_request"],
    ["a transcript as both text and file", twice, BEARER, 400, "invalid_request"],
    [
      "a boolean that is neither yes nor no",
      multipart({ ...SESSION, approve: "maybe" }),
      BEARER,
      400,
      "invalid_request",
    ],
    ["an unknown guard", { ...SESSION, allow: "everything" }, BEARER, 400, "invalid_request"],
    ["an impossible date", { ...SESSION, date: "2026-02-30" }, BEARER, 400, "invalid_date"],
    ["a near-empty transcript", { ...SESSION, transcript: "Maya: hi" }, BEARER, 422, "transcript_too_short"],
    ["a PDF", withFile("%PDF-1.7\n"), BEARER, 415, "unsupported_format"],
    ["a file just too large", withFile(transcript.padEnd(MAX_UPLOAD_BYTES)), BEARER, 413, "too_large"],
    ["an oversized body", { ...SESSION, transcript: "a".repeat(5_000_000) }, BEARER, 413, "too_large"],
  ])("refuses %s and stores nothing", async (_, body, headers, status, code) => {
    const { call, get } = testApi();
    expect(await refusalOf(call("POST", "/v1/post-session", body, headers))).toEqual([status, code]);
    expect((await get("/v1/runs")).items).toEqual([]);
  });

  it.each(["wait=21", "wait=-1", "wait=soon", "format=pdf", "wait=1&wait=2", "student=Maya"])(
    "refuses ?%s before it starts a run",
    async (query) => {
      const { call, get } = testApi();
      expect(await refusalOf(call("POST", `/v1/post-session?${query}`, SESSION))).toEqual([400, "invalid_request"]);
      expect((await get("/v1/runs")).items).toEqual([]);
    },
  );

  it.each([
    ["limt=1", 'no query parameter "limt". The parameters are: student, workflow, date, limit, after.'],
    ["limit=1&limit=2", "?limit= is given twice"],
    ["limit=Maya", "?limit= is not valid. It takes: About how many runs"],
  ])("says what is wrong with ?%s", async (query, message) => {
    expect((await testApi().get(`/v1/runs?${query}`)).error.message).toContain(message);
  });

  it.each([
    ["GET", "/v1/runs?student=Maya", 400, "invalid_request"],
    ["GET", "/v1/runs?studnet=x", 400, "invalid_request"],
    ["GET", "/v1/runs?limit=0", 400, "invalid_request"],
    ["GET", "/v1/runs?date=someday", 400, "invalid_date"],
    ["GET", "/v1/traces?fingerprint=abc", 400, "invalid_request"],
    ["GET", "/v1/traces?since=2026-02-30T10:00:00Z", 400, "invalid_date"],
    ["GET", NO_RUN, 404, "run_not_found"],
    ["GET", "/v1/runs/..%2Ftoken", 404, "run_not_found"],
    ["GET", "/v1/runs/%E0%A4%A", 404, "run_not_found"],
    ["DELETE", NO_RUN, 404, "run_not_found"],
    ["POST", `${NO_RUN}/approve`, 404, "run_not_found"],
    ["POST", `${NO_RUN}/redo`, 404, "run_not_found"],
    ["GET", "/v1/post-session", 404, "not_found"],
    ["GET", "/token", 404, "not_found"],
  ])("answers %s %s with %i", async (method, path, status, code) => {
    expect(await refusalOf(testApi().call(method, path))).toEqual([status, code]);
  });

  it("stops reading a body of no stated length at the limit", async () => {
    let megabytes = 0;
    const endless = new ReadableStream({
      pull(controller) {
        megabytes++;
        controller.enqueue(new Uint8Array(1024 * 1024));
      },
    });
    const response = testApi().call("POST", "/v1/post-session", endless, withType("application/json"));
    expect(await refusalOf(response)).toEqual([413, "too_large"]);
    expect(megabytes).toBeLessThan(8);
  });
});

it.each([new Error("MARKER"), "MARKER"])("logs only templates and codes when a handler throws %s", async (thrown) => {
  const printed = vi.spyOn(console, "error");
  const lines = [];
  const services = testServices({
    log: createLog((line) => lines.push(JSON.parse(line))),
    openStore: () => Promise.reject(thrown),
  });
  const { call } = testApi({ services });
  const response = await call("GET", "/v1/students");
  expect(await response.text()).not.toContain("MARKER");
  await call("GET", "/v1/runs/MARKER?MARKER=1");
  await call("GET", "/v1/MARKER");
  await call("GET", "/MARKER");

  const durationMs = expect.any(Number);
  expect(lines).toEqual([
    { event: "handler_failed", route: "GET /v1/students", status: 500, code: "internal", durationMs },
    { event: "request", route: "GET /v1/runs/:id", status: 400, code: "invalid_request", durationMs },
    { event: "request", route: "ALL /v1/*", status: 404, code: "not_found", durationMs },
    { event: "request", route: "ALL /*", status: 404, code: "not_found", durationMs },
  ]);
  expect(printed).not.toHaveBeenCalled();
});
