import { once } from "node:events";
import { request } from "node:http";
import { describe, expect, it, vi } from "vitest";
import { MINUTE } from "../../../shared/base/clock.ts";
import { changeRun, getRun } from "../../../shared/runs/run-store.ts";
import { readSubmission, storeRun } from "../../../shared/runs/submit/submit.ts";
import { MAX_UPLOAD_BYTES } from "../../../shared/transcript/upload-limit.ts";
import { BEARER, multipart, refusalOf, SESSION, TOKEN, transcript } from "../../shared/http/setup.ts";
import { runOnce, testServices } from "../../support/services.ts";
import { pausedModel, testServer } from "./setup.ts";

/** Uses `node:http`, because `fetch` overwrites the `Host` header. */
async function statusWith(url, headers) {
  const [response] = await once(request(`${url}/v1/runs`, { headers: { ...BEARER, ...headers } }).end(), "response");
  return response.resume().statusCode;
}

describe("other sites", () => {
  it("get 403 by their Host or Origin, even with the token", async () => {
    const { url } = await testServer(testServices());
    const { port } = new URL(url);
    const foreign = [
      { host: `site.example:${port}` },
      { host: `localhost.site.example:${port}`, origin: `http://localhost.site.example:${port}` },
      { origin: "https://site.example" },
      { origin: "http://127.0.0.1:1" },
      { origin: "null" },
    ];
    for (const headers of foreign) expect([headers, await statusWith(url, headers)]).toEqual([headers, 403]);
    for (const headers of [{}, { origin: url }, { host: "localhost:9000", origin: "http://localhost:9000" }]) {
      expect([headers, await statusWith(url, headers)]).toEqual([headers, 200]);
    }
    expect(await statusWith(url, { host: "not a host" })).toBe(400);
  });

  it("may post a form that holds the token, and no other", async () => {
    const { call } = await testServer(testServices());
    const post = (token) => call("POST", "/v1/post-session", multipart({ ...SESSION, token }), { origin: "null" });
    expect((await post(TOKEN)).status).toBe(303);
    expect(await refusalOf(post("wrong"))).toEqual([403, "forbidden"]);
  });
});

describe("uploads", () => {
  it("takes a file of exactly 4 MB", async () => {
    const { post } = await testServer(testServices());
    const file = new File([transcript, " ".repeat(MAX_UPLOAD_BYTES - Buffer.byteLength(transcript))], "long.vtt");
    expect((await post("/v1/post-session", multipart({ ...SESSION, transcript: file }))).status).toBe("completed");
  });

  it("answers 413 to a larger one, chunked or not, and goes on serving", async () => {
    const { call } = await testServer(testServices());
    const large = new Blob([new Uint8Array(12_000_000)]);
    const headers = { ...BEARER, "content-type": "application/json" };
    for (const body of [large, large.stream()]) {
      expect(await refusalOf(call("POST", "/v1/post-session", body, headers))).toEqual([413, "too_large"]);
      expect((await call("GET", "/v1/runs")).status).toBe(200);
    }
  });

  it("stores nothing of one that is abandoned half way", async () => {
    const services = testServices();
    const { url, get } = await testServer(services);
    const headers = { ...BEARER, "content-type": "application/x-www-form-urlencoded" };
    const upload = request(`${url}/v1/post-session`, { method: "POST", headers }).on("error", () => {});
    await new Promise((resolve) => upload.write(String(new URLSearchParams(SESSION)), resolve));
    await get("/v1/runs");
    upload.destroy();
    await vi.waitFor(
      () => expect(services.logs.at(-1)).toMatchObject({ route: "POST /v1/post-session", status: 400 }),
      10_000,
    );
    expect((await get("/v1/runs")).items).toEqual([]);
  });
});

describe("stopping and starting", () => {
  it("answers a waiting request with 202, and leaves its run for the next server", async () => {
    const model = pausedModel();
    const services = testServices({ model });
    const first = await testServer(services);
    const waiting = first.call("POST", "/v1/post-session", SESSION);
    await vi.waitFor(() => expect(model.calls).toBe(1), 10_000);
    await first.close();
    const response = await waiting;
    const { id } = await response.json();
    expect(response.status).toBe(202);
    expect(await getRun(services, id)).toMatchObject({ status: "queued", error: { code: "timeout" } });

    model.release();
    const next = await testServer({ ...services, clock: { ...services.clock, now: () => Date.now() + MINUTE } });
    expect((await next.get(`/v1/runs/${id}?wait=20`)).status).toBe("completed");
  });

  it("finishes an approval that was asked for, and leaves a live process's run and another profile's alone", async () => {
    const services = testServices({ process: { name: "this", isGone: () => false } });
    const store = async (change) => {
      const { id } = await storeRun(services, readSubmission(services, "pre-session", SESSION));
      return changeRun(services, id, (run) => ({ ...run, ...change }));
    };
    const others = [
      await store({ profile: "notion" }),
      await store({ status: "running", attempt: 1, lease: { until: Date.now() + MINUTE, holder: "live" } }),
    ];
    const { id } = await runOnce(services, "post-session", { ...SESSION, allow: ["needs_review"] });
    await changeRun(services, id, (run) => ({ ...run, approve: true }));

    const { get } = await testServer(services);
    expect(await get(`/v1/runs/${id}?wait=20`)).toHaveProperty("approvedAt");
    for (const run of others) expect(await getRun(services, run.id)).toEqual(run);
  });
});
