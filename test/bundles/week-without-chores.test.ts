import { expect, onTestFinished, test } from "vitest";
import { STAND_IN_KEY } from "../stand-ins/anthropic.ts";
import { signedByZoom, zoomEvent } from "../stand-ins/zoom.ts";
import { expectWeekWithoutChores, STUDENT, startStandIns } from "../support/week-without-chores.ts";
import { startSystem } from "./support/system.ts";

test("the stack goes from a calendar event and a webhook to the month's hours, each function within its role", async () => {
  const standIns = await startStandIns(onTestFinished);
  const system = await startSystem({
    region: "eu-west-3",
    settings: { MENTOR_PROFILE: "own", MENTOR_TIMEZONE: "UTC" },
    standIns: {
      ANTHROPIC_BASE_URL: standIns.anthropic.url,
      ZOOM_STAND_IN: standIns.zoom.url,
      NODE_OPTIONS: `--import=${new URL("../stand-ins/zoom-fetch.mjs", import.meta.url)}`,
    },
  });
  onTestFinished(() => system.close());
  expect((await system.request("/hooks/zoom", signedByZoom(zoomEvent()))).status).toBe(404);
  // A warm function remembers for a minute that a secret is unset.
  system.functions.Hooks.stop();

  const lines = Object.entries({ ...standIns.secrets, ANTHROPIC_API_KEY: STAND_IN_KEY }).map((pair) => pair.join("="));
  await system.mentor(["secrets"], { stdin: lines.join("\n") });
  expect((await system.request("/hooks/zoom", signedByZoom(zoomEvent(), { secret: "wrong" }))).status).toBe(401);
  expect(new Set(system.functions.Hooks.iam.calls.map(({ action }) => action))).toEqual(
    new Set(["secretsmanager:GetSecretValue"]),
  );

  const body = JSON.stringify({ name: STUDENT });
  await system.request("/v1/students", { method: "POST", headers: { "content-type": "application/json" }, body });
  await system.fireSchedule();
  await expectWeekWithoutChores(
    {
      origin: system.output("ApiUrl"),
      request: system.request,
      work: system.drainQueues,
      output: () => [system.logs(), system.delivered],
    },
    standIns,
  );
  expect(system.takeRefused()).toEqual([]);
}, 300_000);
