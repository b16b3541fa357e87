import { readFileSync } from "node:fs";
import { expect, vi } from "vitest";
import { DAY, HOUR } from "../../shared/base/clock.ts";
import { draftedAnswer, startAnthropic } from "../stand-ins/anthropic.ts";
import { FATHOM_SECRET, fathomEvent, signedByFathom } from "../stand-ins/fathom.ts";
import { startNtfy, TOPIC } from "../stand-ins/ntfy.ts";
import { DOWNLOAD_TOKEN, signedByZoom, startZoom, ZOOM_SECRET, zoomEvent } from "../stand-ins/zoom.ts";
import { event, ics, serveFeed } from "./calendar.ts";
import { SAMPLE_TRANSCRIPT } from "./services.ts";

// One story, from a calendar event to the month's hours, which `mentor serve` and the stack's bundles must both pass.

export const STUDENT = "Elena Rossi";
export const UPLOAD_TOKEN = "dummy-upload-token-0123";
const sample = readFileSync(SAMPLE_TRANSCRIPT, "utf8");
const spokenBy = (name) => sample.replaceAll("Maya Okafor", name).replaceAll("Maya", name.split(" ")[0]);
const STRANGERS = spokenBy("Quentin Marker").replaceAll("churn", "MARKER");

export async function startStandIns(onFinished) {
  const soon = new Date(Date.now() + 2 * HOUR).toISOString().replace(/[-:]|\.\d+/g, "");
  const feed = await serveFeed(ics(event(STUDENT, soon), event("MARKER", soon, "DESCRIPTION:MARKER")));
  const zoom = await startZoom({ session: spokenBy(STUDENT), staff: STRANGERS });
  const ntfy = await startNtfy();
  const anthropic = await startAnthropic(draftedAnswer);
  onFinished(() => anthropic.close());
  const secrets = {
    MENTOR_CALENDAR: feed.url,
    MENTOR_NOTIFY_URL: ntfy.address,
    MENTOR_UPLOAD_TOKEN: UPLOAD_TOKEN,
    ZOOM_WEBHOOK_SECRET: ZOOM_SECRET,
    FATHOM_WEBHOOK_SECRET: FATHOM_SECRET,
  };
  return { zoom, ntfy, anthropic, secrets };
}

/** `host.request` gives `{status, json}`, `work` lets queued work go on, and `output` is its logs and queue messages. */
export async function expectWeekWithoutChores(host, { ntfy, anthropic }) {
  const get = async (path) => (await host.request(path)).json;
  const hook = async (path, init) => expect((await host.request(path, { ...init, token: "" })).status).toBe(200);
  const eventually = (check) => vi.waitFor(() => host.work().then(check), { timeout: 50_000, interval: 300 });

  await eventually(() => expect(ntfy.texts()).toEqual(["A brief is ready."]));
  expect((await get("/v1/week")).sessions).toMatchObject([{ name: STUDENT, brief: { status: "completed" } }]);

  const start_time = new Date(Date.now() - 3 * DAY).toISOString();
  const date = start_time.slice(0, 10);
  await hook("/hooks/zoom", signedByZoom(zoomEvent({ start_time })));
  await hook("/hooks/zoom", signedByZoom(zoomEvent({ start_time })));
  await eventually(() => expect(ntfy.texts()).toEqual(["A brief is ready.", "A draft is ready to review."]));
  const [origin, id] = ntfy.published[1].link.split("/#/runs/");
  expect(origin).toBe(host.origin);
  const run = await get(`/v1/runs/${id}`);
  expect(run).toMatchObject({ status: "completed", student: { name: STUDENT }, date });
  expect(run.approvedAt).toBeUndefined();

  await hook("/hooks/zoom", signedByZoom(zoomEvent({ start_time })));
  await hook("/hooks/zoom", signedByZoom(zoomEvent({ name: "staff", topic: "MARKER review" })));
  const calendar_invitees = [{ name: "MARKER", email: "marker@example.test" }];
  await hook("/hooks/fathom", signedByFathom(fathomEvent(STRANGERS, { title: "MARKER call", calendar_invitees })));
  await eventually(async () =>
    expect((await get("/v1/arrivals")).items.map(({ title }) => title).sort()).toEqual([
      "MARKER call",
      "MARKER review",
    ]),
  );

  const hours = async () => (await get(`/v1/hours?month=${date.slice(0, 7)}`)).rows;
  expect(await hours()).toEqual([]);
  const json = (fields) => ({
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(fields),
  });
  expect((await host.request(`/v1/runs/${id}/approve`, json({ allow: ["needs_review"] }))).status).toBe(200);
  expect(await hours()).toMatchObject([{ name: STUDENT, date, attendance: "held", minutes: 45 }]);
  await host.work();
  expect((await get("/v1/runs")).items).toHaveLength(2);
  expect(ntfy.published).toHaveLength(2);

  const traces = await get("/v1/traces");
  expect(JSON.stringify(traces)).toContain(id);
  expect(JSON.stringify(anthropic.requests)).toContain("churn");
  const hidden = `marker|${DOWNLOAD_TOKEN}|${TOPIC}`;
  expect(JSON.stringify(anthropic.requests)).not.toMatch(new RegExp(hidden, "i"));
  expect(JSON.stringify([traces, ntfy.published, host.output()])).not.toMatch(new RegExp(`${hidden}|Elena|churn`, "i"));

  const noShow = json({ student: STUDENT, attendance: "no-show" });
  const receipt = await host.request("/v1/post-session", { ...noShow, token: UPLOAD_TOKEN });
  expect(Object.keys(receipt.json)).toEqual(["id", "viewUrl"]);
  expect((await host.request(`/v1/runs/${receipt.json.id}`, { token: UPLOAD_TOKEN })).status).toBe(401);
}
