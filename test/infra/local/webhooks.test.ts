import { createHmac } from "node:crypto";
import { once } from "node:events";
import { request } from "node:http";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { DAY, HOUR, MINUTE } from "../../../shared/base/clock.ts";
import { AppError } from "../../../shared/base/errors.ts";
import { listArrivals } from "../../../shared/practice/arrivals.ts";
import { findPendingWebhook, storeWebhook } from "../../../shared/runs/webhooks/record.ts";
import { workWebhook } from "../../../shared/runs/webhooks/work.ts";
import { refusalOf, transcript } from "../../shared/http/setup.ts";
import { desk, talk } from "../../shared/runs/arrivals/setup.ts";
import { FATHOM_SECRET, fathomEvent, signedByFathom } from "../../stand-ins/fathom.ts";
import { startNtfy } from "../../stand-ins/ntfy.ts";
import { DOWNLOAD_TOKEN, signedByZoom, startZoom, ZOOM_SECRET, zoomEvent } from "../../stand-ins/zoom.ts";
import { fetchThrough } from "../../stand-ins/zoom-fetch.mjs";
import { manualClock, testServices } from "../../support/services.ts";
import { testServer } from "./setup.ts";

const SECRETS = { ZOOM_WEBHOOK_SECRET: ZOOM_SECRET, FATHOM_WEBHOOK_SECRET: FATHOM_SECRET };
const CHALLENGE = { event: "endpoint.url_validation", payload: { plainToken: "abc" } };

async function setUp({ session = transcript, secrets = SECRETS, services = testServices() } = {}) {
  const [zoom, ntfy] = [await startZoom({ session }), await startNtfy()];
  vi.stubGlobal("fetch", fetchThrough(zoom.url, fetch));
  onTestFinished(() => void vi.unstubAllGlobals());
  const server = await testServer(services, { optionalSecrets: { ...secrets, MENTOR_NOTIFY_URL: ntfy.address } });
  return {
    ...server,
    services,
    zoom,
    ntfy,
    hook: (source, init) => fetch(`${server.url}/hooks/${source}`, init),
    notified: (...texts) => vi.waitFor(() => expect(ntfy.texts()).toEqual(texts), 20_000),
    stored: async () => (await services.records.list("webhooks", { limit: 10 })).items,
  };
}

describe.each([
  ["zoom", signedByZoom, zoomEvent()],
  ["fathom", signedByFathom, fathomEvent(transcript)],
])("%s", (source, sign, event) => {
  test("is 404 until its secret is set", async () => {
    expect(await refusalOf((await setUp({ secrets: {} })).hook(source, sign(event)))).toEqual([404, "not_found"]);
  });

  test("refuses a wrong, stale, early or missing signature, and stores nothing", async () => {
    const { hook, services, zoom } = await setUp();
    const put = vi.spyOn(services.records, "put");
    for (const init of [
      sign(event, { secret: "whsec_d3Jvbmc=" }),
      sign(event, { at: Date.now() - 6 * MINUTE }),
      sign(event, { at: Date.now() + 6 * MINUTE }),
      { ...sign(event), body: `${JSON.stringify(event)} ` },
      { ...sign(event), headers: { authorization: "Bearer test-token" } },
      sign("not JSON", { secret: "whsec_d3Jvbmc=" }),
    ]) {
      expect(await refusalOf(hook(source, init))).toEqual([401, "unauthorized"]);
    }
    expect([put.mock.calls, zoom.requests]).toEqual([[], []]);
  });

  test.each(["not JSON", "{}", "null"])("refuses the signed body %s", async (body) => {
    expect(await refusalOf((await setUp()).hook(source, sign(body)))).toEqual([400, "invalid_request"]);
  });

  test("makes one draft and one notification of many deliveries, and keeps nothing of the event", async () => {
    const { hook, get, notified, stored, close, ntfy } = await setUp();
    await Promise.all([1, 2, 3].map(() => hook(source, sign(event))));
    await notified("A draft is ready to review.");
    expect((await hook(source, sign(event))).status).toBe(200);
    expect((await get("/v1/runs")).items).toMatchObject([{ student: { name: "Maya Okafor" }, date: "2026-12-15" }]);
    await close();
    expect(ntfy.published).toHaveLength(1);
    expect((await stored()).map(({ value }) => value)).toEqual([{ v: 2, closed: true }]);
  });

  test("answers through a tunnel's host name, which reaches no other route", async () => {
    const { url } = await setUp();
    const { body, headers } = sign(event);
    const statusAt = async (path) => {
      const sent = request(url + path, { method: "POST", headers: { ...headers, host: "tunnel.example.test" } });
      return (await once(sent.end(body), "response"))[0].resume().statusCode;
    };
    expect([await statusAt(`/hooks/${source}`), await statusAt("/v1/post-session")]).toEqual([200, 403]);
  });
});

test("Zoom's challenge is answered only if it is signed", async () => {
  const { hook } = await setUp();
  const encryptedToken = createHmac("sha256", ZOOM_SECRET).update("abc").digest("hex");
  expect(await (await hook("zoom", signedByZoom(CHALLENGE))).json()).toEqual({ plainToken: "abc", encryptedToken });
  expect((await hook("zoom", signedByZoom(CHALLENGE, { secret: "wrong" }))).status).toBe(401);
});

test("Zoom's other events are accepted and dropped", async () => {
  const { hook, stored } = await setUp();
  expect((await hook("zoom", signedByZoom({ ...zoomEvent(), event: "recording.trashed" }))).status).toBe(200);
  expect(await stored()).toEqual([]);
});

test("each part of a Zoom recording has its own day", async () => {
  const { hook, get, notified } = await setUp();
  const event = zoomEvent();
  const { object } = event.payload;
  const file = object.recording_files.find(({ file_type }) => file_type === "TRANSCRIPT");
  object.recording_files = [
    { ...file, id: "first", download_url: "http://zoom.us/refused" },
    { ...file, id: "second", recording_start: "2026-12-16T09:00:00Z" },
  ];
  await hook("zoom", signedByZoom(event));
  await notified("A transcript needs your attention.", "A draft is ready to review.");
  expect((await get("/v1/runs")).items).toMatchObject([{ date: "2026-12-16" }]);
});

test("a speaker whom Fathom matched to a student's address is that student, whatever their name", async () => {
  const { services } = await desk();
  const { hook, get, notified } = await setUp({ services });
  const email = "hs@example.com";
  const event = fathomEvent(talk("Night Owl"), { calendar_invitees: [{ name: "H", email }] });
  event.transcript[1].speaker.matched_calendar_invitee_email = email;
  await hook("fathom", signedByFathom(event));
  await notified("A draft is ready to review.");
  expect((await get("/v1/runs")).items).toMatchObject([{ student: { name: "Hana Sato" } }]);
});

test("a meeting waits to be claimed if the students cannot be read for six hours", async () => {
  const { services, clock } = await desk();
  const notify = vi.fn();
  services.notifier = async () => notify;
  services.openStore = () => Promise.reject(new AppError("invalid_setting", "Check NOTION_TOKEN."));
  const id = await storeWebhook(services, { source: "fathom", key: "k", transcript: { text: talk("Hana Sato") } });
  const work = () => workWebhook(services, { send: async () => {} }, id, new AbortController().signal);
  await expect(work()).rejects.toThrow("NOTION_TOKEN");
  clock.advance(6 * HOUR);
  await work();
  expect(await listArrivals(services)).toMatchObject([
    { state: "waiting", why: expect.stringContaining("NOTION_TOKEN") },
  ]);
  expect(notify).toHaveBeenCalledOnce();
});

const redirectTo = (location) => (response) => response.writeHead(302, { location }).end();
function endless(response) {
  const more = () => response.write(`WEBVTT\n${"x".repeat(1 << 20)}`, (error) => error || more());
  more();
}

test.each([
  ["another host", { url: "https://zoom.us.example.test/session" }, "not Zoom's"],
  ["a host that only ends like Zoom's", { url: "https://example-test-zoom.us/session" }, "not Zoom's"],
  ["plain HTTP", { url: "http://zoom.us/session" }, "not Zoom's"],
  ["another port", { url: "https://zoom.us:8443/session" }, "not Zoom's"],
  ["a redirect to another host", { session: redirectTo("https://example.test/session") }, "not Zoom's"],
  ["a redirect to plain HTTP", { session: redirectTo("http://ssrweb.zoom.us/session") }, "not Zoom's"],
  ["endless redirects", { session: redirectTo("/session") }, "too many"],
  ["a sign-in page with status 200", { download_token: "expired" }, "sign-in page"],
  ["a refusal", { session: (response) => response.writeHead(401).end() }, "401"],
  ["an endless file", { session: endless }, "over 4 MB"],
  [
    "a file declared too large",
    { session: (r) => r.writeHead(200, { "content-length": 1e9 }).write("W") },
    "over 4 MB",
  ],
])("a download that meets %s is shown to the mentor, and the token stays with Zoom", async (_, given, message) => {
  const { url, session, ...fields } = given;
  const { hook, get, notified, zoom, services } = await setUp({ session });
  await hook("zoom", signedByZoom({ ...zoomEvent({ url }), ...fields }));
  await notified("A transcript needs your attention.");
  const listed = JSON.stringify(await get("/v1/arrivals"));
  expect(listed).toContain(message);
  expect(zoom.requests.filter((each) => !/^https:\/\/(us02web|ssrweb)\.zoom\.us\//.test(each))).toEqual([]);
  expect(listed + JSON.stringify(services.logs)).not.toContain(DOWNLOAD_TOKEN);
});

test("it answers before the download ends, and the next server finishes the work", async () => {
  const first = await setUp({ session: () => {} });
  expect((await first.hook("zoom", signedByZoom(zoomEvent()))).status).toBe(200);
  await first.close();
  const [{ createdAt, expiresAt }] = await first.stored();
  expect(expiresAt - createdAt).toBe(DAY);
  vi.unstubAllGlobals();
  await (await setUp({ services: first.services })).notified("A draft is ready to review.");
});

test("an outage at Zoom is retried for six hours, and then shown to the mentor", async () => {
  const { get, services } = await setUp({
    session: (response) => response.writeHead(503).end(),
  });
  const clock = manualClock(new Date().toISOString());
  const later = { ...services, clock };
  const download = { url: "https://zoom.us/session", token: DOWNLOAD_TOKEN };
  const id = await storeWebhook(later, { source: "zoom", key: "key", transcript: download });
  const work = () => workWebhook(later, { send: vi.fn() }, id, new AbortController().signal);
  await expect(work()).rejects.toMatchObject({ code: "download_unavailable" });
  clock.advance(6 * HOUR);
  await work();
  expect(JSON.stringify(await get("/v1/arrivals"))).toContain("Zoom did not give the file");
  expect(await findPendingWebhook(services, id)).toBeUndefined();
});

test("a Fathom event with no transcript says which setting is missing", async () => {
  const { hook, get, notified } = await setUp();
  await hook("fathom", signedByFathom(fathomEvent(transcript, { transcript: null })));
  await notified("A transcript needs your attention.");
  expect(JSON.stringify(await get("/v1/arrivals"))).toContain("Include the transcript");
});

test("erasing a student forgets their meeting that no worker has taken yet", async () => {
  const { get, post, call, services } = await setUp();
  await post("/v1/students", { name: "Elena Rossi" });
  const store = (name) =>
    storeWebhook(services, {
      source: "fathom",
      key: name,
      transcript: { text: transcript.replaceAll("Maya Okafor", name) },
    });
  const [hers, another] = [await store("Elena Rossi"), await store("Quentin Blythe")];
  const { id } = (await get("/v1/students")).items.find(({ name }) => name === "Elena Rossi");
  expect((await call("DELETE", `/v1/students/${id}`)).status).toBeLessThan(300);
  expect(await findPendingWebhook(services, hers)).toBeUndefined();
  expect(await findPendingWebhook(services, another)).toBeDefined();
});
