import { expect, onTestFinished, test } from "vitest";
import { HOUR } from "../../shared/base/clock.ts";
import { event, ics, serveFeed } from "../support/calendar.ts";
import { startSystem } from "./support/system.ts";

test("with its address in Secrets Manager, a calendar feeds the stack's week and briefs", async () => {
  const system = await startSystem({
    region: "eu-north-1",
    settings: { MENTOR_MODEL: "offline", MENTOR_PROFILE: "own" },
  });
  onTestFinished(() => system.close());
  const start = new Date(Date.now() + 2 * HOUR).toISOString().replace(/[-:]|\.\d+/g, "");
  const feed = await serveFeed(
    ics(event("Elena Rossi", start, "RRULE:FREQ=MONTHLY"), event("MARKER", start, "DESCRIPTION:MARKER")),
  );
  await system.mentor(["secrets"], { stdin: `MENTOR_CALENDAR=${feed.url}` });
  const body = JSON.stringify({ name: "Elena Rossi" });
  await system.request("/v1/students", { method: "POST", headers: { "content-type": "application/json" }, body });

  await system.fireSchedule();
  await system.drainQueues();
  expect((await system.request("/v1/week")).json).toMatchObject({
    sessions: [{ name: "Elena Rossi", brief: { status: "completed" } }],
    warnings: [],
  });
  expect(feed.requests).toHaveLength(1);
  expect(system.takeRefused()).toEqual([]);
  expect(system.logs() + system.delivered.join()).not.toMatch(/MARKER|FEEDSECRET|Elena/);
}, 180_000);
