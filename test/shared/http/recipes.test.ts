import { readFileSync } from "node:fs";
import { DomUtils, parseDocument } from "htmlparser2";
import { describe, expect, onTestFinished, test } from "vitest";
import { startServer } from "../../../infra/local/server.ts";
import { shippedPath } from "../../../shared/base/package-root.ts";
import { testServices } from "../../support/services.ts";

// The requests are read from the docs, so that a recipe cannot drift from the API.

const TOKEN = "recipe-token";
const UPLOAD_TOKEN = "recipe-upload-token";
const sample = (file: string) => readFileSync(shippedPath("test", "shared", "transcript", "samples", file));
const doc = (file: string) => readFileSync(shippedPath("docs", file), "utf8");

async function serve() {
  const server = await startServer({
    services: testServices(),
    token: TOKEN,
    port: 0,
    briefTime: "06:00",
    page: {},
    optionalSecrets: { MENTOR_UPLOAD_TOKEN: UPLOAD_TOKEN },
  });
  onTestFinished(server.close);
  const { origin } = new URL(server.url);
  const runAt = async (viewUrl: string) => {
    expect(viewUrl).toMatch(new RegExp(`^${origin}/#/runs/run_\\w+$`));
    const url = `${viewUrl.replace("/#/", "/v1/")}?wait=20`;
    return (await fetch(url, { headers: { authorization: `Bearer ${TOKEN}` } })).json();
  };
  return { origin, runAt };
}

describe("the Apple Shortcut", () => {
  const [, request] = /```http\n(.*?)```/s.exec(doc("shortcut.md"));

  async function replay(origin: string, file: Uint8Array) {
    const [head, ...body] = request.replace("UPLOAD_TOKEN", UPLOAD_TOKEN).split("\n\n");
    const [start, ...headers] = head.trim().split("\n");
    const [method, path] = start.split(" ");
    const [before, after] = body.join("\n\n").replaceAll("\n", "\r\n").split("SHARED_INPUT");
    const response = await fetch(origin + path, {
      method,
      headers: headers.map((line) => line.split(": ") as [string, string]),
      body: Buffer.concat([Buffer.from(before), file, Buffer.from(after)]),
    });
    return response.json();
  }

  test.for(["zoom-cloud.vtt", "teams.docx", "plain.txt", "plain-utf16.txt"])(
    "shares %s and opens its draft",
    async (file) => {
      const { origin, runAt } = await serve();
      const { viewUrl } = await replay(origin, sample(file));
      const run = await runAt(viewUrl);
      expect(run).toMatchObject({ status: "completed", student: { name: "Maya Okafor" } });
      expect(run.notes).toContain("pipeline");
      expect((await replay(origin, sample(file))).viewUrl).toBe(viewUrl);
    },
  );

  test("has a message for its alert, and no address to open, when the file is refused", async () => {
    const { origin } = await serve();
    const answer = await replay(origin, Buffer.from("Maya: Hello."));
    expect(answer).toEqual({ error: { code: "transcript_too_short", message: expect.stringContaining("100") } });
  });
});

describe("the plain form", () => {
  const page = parseDocument(doc("form.html"));
  const [{ attribs: form }] = DomUtils.getElementsByTagName("form", page);
  const controls = DomUtils.findAll(({ name }) => name === "input" || name === "select", page.children);

  /** As a browser posts it from a file: every control, filled in or not. */
  function submit(origin: string, filled: Record<string, string | File>) {
    const body = new FormData();
    for (const control of controls) {
      const { name, type } = control.attribs;
      const firstOption = DomUtils.getElementsByTagName("option", control)[0]?.attribs.value;
      body.append(name, filled[name] ?? (type === "file" ? new File([], "") : (firstOption ?? "")));
    }
    expect(form.enctype).toBe("multipart/form-data");
    expect([...body.keys()]).toEqual(expect.arrayContaining(Object.keys(filled)));
    const init = { method: form.method, body, headers: { origin: "null" }, redirect: "manual" } as const;
    return fetch(origin + new URL(form.action).pathname, init);
  }

  test("lands on the draft's page", async () => {
    const { origin, runAt } = await serve();
    const transcript = new File([sample("zoom-cloud.vtt")], "session.vtt");
    const response = await submit(origin, { student: "Maya Okafor", transcript, token: TOKEN });

    expect(response.status).toBe(303);
    expect(await runAt(response.headers.get("location"))).toMatchObject({ status: "completed", attendance: "held" });
  });

  test("records a no-show with no file", async () => {
    const { origin, runAt } = await serve();
    const response = await submit(origin, { student: "Hana", date: "2026-12-18", attendance: "no-show", token: TOKEN });
    const run = await runAt(response.headers.get("location"));
    expect(run).toMatchObject({ status: "completed", date: "2026-12-18", attendance: "no-show" });
  });

  test("is refused with a wrong token", async () => {
    const { origin } = await serve();
    const response = await submit(origin, { student: "Hana", attendance: "no-show", token: "wrong" });
    expect(response.status).toBe(403);
  });
});
