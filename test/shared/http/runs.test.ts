import { describe, expect, it } from "vitest";
import { AppError } from "../../../shared/base/errors.ts";
import { runSchema } from "../../../shared/runs/view.ts";
import { manualClock, testServices } from "../../support/services.ts";
import { BEARER, multipart, ORIGIN, refusalOf, SESSION, TOKEN, testApi, transcript } from "./setup.ts";

describe("starting a run", () => {
  it("reads JSON, a URL-encoded form and a multipart file as one and the same request", async () => {
    const { post } = testApi();
    const run = await post("/v1/post-session", SESSION);
    expect(runSchema.strict().parse(run)).toMatchObject({
      status: "completed",
      url: `${ORIGIN}/v1/runs/${run.id}`,
      viewUrl: `${ORIGIN}/#/runs/${run.id}`,
    });
    const utf16 = new File([Buffer.from(`\ufeff${transcript}`, "utf16le")], 'séance "1".vtt');
    expect((await post("/v1/post-session", new URLSearchParams(SESSION))).id).toBe(run.id);
    expect((await post("/v1/post-session", multipart({ ...SESSION, transcript: utf16 }))).id).toBe(run.id);
    expect((await post("/v1/post-session", multipart({ ...SESSION, rerun: "on" }))).id).not.toBe(run.id);
  });

  it("keeps every character of a URL-encoded form that is not in UTF-8", async () => {
    const { call, post } = testApi();
    const utf16 = Buffer.from(`\ufeff${transcript}`, "utf16le").toString("hex").replace(/../g, "%$&");
    const body = `student=Ren%E9e+Roy&allow=transcript_mismatch&transcript=${utf16}&`;
    const headers = { ...BEARER, "content-type": "application/x-www-form-urlencoded" };
    expect(await (await call("POST", "/v1/new-student", body, headers)).json()).toMatchObject({
      student: { name: "Renée Roy" },
      fingerprint: (await post("/v1/post-session", SESSION)).fingerprint,
    });
  });

  it.each(["utf16le", "latin1"])(
    "keeps every character of a multipart field in %s with no file name",
    async (encoding) => {
      const { call, post } = testApi();
      const text = `${transcript}\n\nCafé next time.`.replace(/[^\0-\xff]/g, "'");
      const part = (name, value) => [
        Buffer.from(`--edge\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n`),
        value,
        Buffer.from("\r\n"),
      ];
      const body = Buffer.concat([
        ...part("student", Buffer.from(SESSION.student)),
        ...part("date", Buffer.from(SESSION.date)),
        ...part("transcript", Buffer.from(text, encoding)),
        Buffer.from("--edge--\r\n"),
      ]);
      const headers = { ...BEARER, "content-type": "multipart/form-data; boundary=edge" };
      const run = await (await call("POST", "/v1/post-session", body, headers)).json();
      expect(run.status).toBe("completed");
      expect(run.id).toBe((await post("/v1/post-session", { ...SESSION, transcript: text })).id);
    },
  );

  it("takes a browser's empty inputs, and JSON's nulls, as absent", async () => {
    const { post } = testApi();
    const unfilled = [
      ["transcript", new File([], "")],
      ["instructions", " "],
      ["allow", ""],
      ["attendance", ""],
    ];
    const run = await post("/v1/post-session", multipart([...Object.entries(SESSION), ...unfilled]));
    expect(run.status).toBe("completed");
    expect((await post("/v1/post-session", { ...SESSION, instructions: null })).id).toBe(run.id);
  });

  it("lifts a guard given as one JSON string, or several by repeating the field", async () => {
    const { post } = testApi();
    const other = { ...SESSION, student: "Hana Sato" };
    expect((await post("/v1/post-session", other)).error.code).toBe("transcript_mismatch");
    expect((await post("/v1/post-session", { ...other, allow: "transcript_mismatch" })).status).toBe("completed");
    const form = multipart({ ...other, approve: "true", allow: "transcript_mismatch" });
    form.append("allow", "needs_review");
    expect(await post("/v1/post-session", form)).toHaveProperty("approvedAt");
  });

  it("answers 200 for a run that failed, with the reason in the run", async () => {
    const response = await testApi().call("POST", "/v1/pre-session", { student: "Maya" });
    expect(response.status).toBe(200);
    expect(await response.json()).toMatchObject({ status: "failed", error: { candidates: [{}, {}] } });
  });

  it.each([
    ["", 20_000],
    ["?wait=3", 3000],
    ["?wait=0", 0],
  ])("with '%s' waits %i ms, then answers 202 with where to poll", async (query, waited) => {
    const clock = manualClock("2026-12-22T10:00:00Z");
    const startedAt = clock.now();
    const { call } = testApi({ services: testServices({ clock }), workers: false });
    const response = await call("POST", `/v1/post-session${query}`, SESSION);
    const run = await response.json();
    expect([response.status, response.headers.get("location")]).toEqual([202, run.url]);
    expect((await call("GET", `/v1/runs/${run.id}`)).status).toBe(202);
    expect(clock.now() - startedAt).toBe(waited);
  });

  it("still answers 202 when the run is stored but cannot be read back", async () => {
    const services = testServices();
    const send = async () => {
      services.records.get = () => Promise.reject(new AppError("storage_unavailable", "Down."));
    };
    expect((await testApi({ services, queue: { send } }).call("POST", "/v1/post-session", SESSION)).status).toBe(202);
  });

  it("sends a plain form with a token field on to the run's page", async () => {
    const { call, get } = testApi();
    for (const body of [new URLSearchParams({ ...SESSION, token: TOKEN }), multipart({ ...SESSION, token: TOKEN })]) {
      const response = await call("POST", "/v1/post-session", body, {});
      const { items } = await get("/v1/runs");
      expect([response.status, response.headers.get("location")]).toEqual([303, items[0].viewUrl]);
    }
  });
});

describe("a run that exists", () => {
  it("gives one part as text, or a sentence on why there is none", async () => {
    const { call, post } = testApi();
    const run = await post("/v1/post-session", SESSION);
    const notes = await call("GET", `/v1/runs/${run.id}?format=notes`);
    expect(notes.headers.get("content-type")).toBe("text/plain; charset=utf-8");
    expect(await notes.text()).toBe(`${run.notes}\n`);
    const brief = await call("POST", "/v1/pre-session?format=report", { student: "Maya Okafor" });
    expect(await brief.text()).toContain("A brief has no report");

    const queued = await testApi({ workers: false }).call("POST", "/v1/post-session?wait=0&format=draft", SESSION);
    expect(queued.headers.get("location")).toMatch(/\/v1\/runs\/run_\w+\?format=draft$/);
    expect(await queued.text()).toContain("still queued");
  });

  it.each([undefined, "application/json", "application/x-www-form-urlencoded"])(
    "is redone and approved with an empty body of type %s",
    async (type) => {
      const { call, post } = testApi();
      const { id } = await post("/v1/post-session", SESSION);
      const headers = { ...BEARER, ...(type && { "content-type": type }) };
      const redone = await (await call("POST", `/v1/runs/${id}/redo`, undefined, headers)).json();
      expect(redone.status).toBe("completed");
      expect(redone.id).not.toBe(id);
      expect(await (await call("POST", `/v1/runs/${id}/approve`, undefined, headers)).json()).toHaveProperty(
        "approvedAt",
      );
    },
  );

  it("saves edited notes from a file, and they reach the next brief", async () => {
    const { call, post } = testApi();
    const { id } = await post("/v1/post-session", SESSION);
    const notes = new File(["## Action items\n\n- [ ] Maya: label the aardvark photos"], "notes.md");
    await post(`/v1/runs/${id}/approve`, multipart({ notes }));
    const brief = await post("/v1/pre-session", { student: "Maya Okafor", date: "2026-12-29" });
    expect(brief.draft).toContain("aardvark");
    expect(await refusalOf(call("POST", `/v1/runs/${id}/redo`))).toEqual([409, "input_gone"]);
  });

  it("is redone for the student who was meant", async () => {
    const { post } = testApi();
    const failed = await post("/v1/post-session", { ...SESSION, student: "Maya" });
    const { id: student } = failed.error.candidates.find(({ name }) => name === "Maya Okafor");
    expect((await post(`/v1/runs/${failed.id}/redo`, { student })).status).toBe("completed");
  });

  it("is gone once deleted, though its trace stays", async () => {
    const { call, get, post } = testApi();
    const { id } = await post("/v1/post-session", SESSION);
    expect((await call("DELETE", `/v1/runs/${id}`)).status).toBe(204);
    expect(await refusalOf(call("GET", `/v1/runs/${id}`))).toEqual([404, "run_not_found"]);
    expect((await get("/v1/runs")).items).toEqual([]);
    expect((await get(`/v1/traces?run=${id}`)).items[0].event).toBe("run_started");
  });
});
