import { expect, it, onTestFinished, vi } from "vitest";
import { localQueue } from "../../../infra/local/queue.ts";
import { runSchedule } from "../../../infra/local/schedule.ts";
import { DAY, HOUR, MINUTE } from "../../../shared/base/clock.ts";
import { AppError } from "../../../shared/base/errors.ts";
import { offlineModel } from "../../../shared/offline/model.ts";
import { listRuns } from "../../../shared/runs/run-store.ts";
import { testServices } from "../../support/services.ts";
import { steppedClock } from "./setup.ts";

function scheduleFrom(start, { briefTime = "06:00", catchUp = false, ...options } = {}) {
  const clock = steppedClock(start);
  const ticks = [];
  const log = ({ event }) => event === "tick" && ticks.push(new Date(clock.now()).toISOString().slice(5, 16));
  const services = testServices({ clock, log, ...options });
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const queue = localQueue(services, stop.signal);
  void runSchedule({ services, queue, briefTime, catchUp, stopping: stop.signal });
  return { clock, services, queue, ticks };
}

it.each([
  ["06:00", "2027-03-13T00:00:00Z", ["03-13T11:00", "03-14T10:00", "03-15T10:00"]],
  ["02:30", "2027-03-13T00:00:00Z", ["03-13T07:30", "03-14T07:30", "03-15T06:30"]],
  ["01:30", "2026-10-31T00:00:00Z", ["10-31T05:30", "11-01T05:30", "11-02T06:30"]],
])("ticks once a day at %s in New York, through the clock change after %s", async (briefTime, start, expected) => {
  const { clock, ticks } = scheduleFrom(start, { briefTime, timeZone: "America/New_York", students: [] });
  await clock.runFor(3 * DAY);
  expect(ticks).toEqual(expected);
});

it("ticks once on waking from a sleep through the brief time", async () => {
  const { clock, ticks } = scheduleFrom("2026-12-21T22:00:00Z", { students: [] });
  clock.jumpTo("2026-12-24T09:00:00Z");
  await clock.runFor(DAY);
  expect(ticks).toEqual(["12-24T09:01", "12-25T06:00"]);
});

it.each([
  ["09:30", ["12-24T09:30", "12-25T06:00"]],
  ["05:00", ["12-24T06:00"]],
])("started at %s, catches up on the day's briefs only if their time has passed", async (time, expected) => {
  const { clock, ticks } = scheduleFrom(`2026-12-24T${time}:00Z`, { students: [], catchUp: true });
  await clock.runFor(23 * HOUR);
  expect(ticks).toEqual(expected);
});

it("makes one brief per student when a clock that is set back fires it twice", async () => {
  const reply = vi.fn(offlineModel.reply);
  const { clock, services, queue, ticks } = scheduleFrom("2026-12-24T05:59:00Z", { model: { id: "offline", reply } });
  await clock.runFor(5 * MINUTE);
  clock.jumpTo("2026-12-24T05:50:00Z");
  await clock.runFor(HOUR);
  await queue.drained();

  expect(ticks).toEqual(["12-24T06:00", "12-24T06:00"]);
  const { items } = await listRuns(services, {}, { limit: 50 });
  expect(items.map(({ student, status }) => `${student.name} ${status}`).sort()).toEqual([
    "Maya Lindqvist completed",
    "Wren Callahan completed",
  ]);
  expect(reply).toHaveBeenCalledTimes(2);
});

it.each([
  ["notion_unavailable", ["12-22T06:03", "12-23T06:00"]],
  ["notion_unauthorized", ["12-24T06:00"]],
])("after two ticks that fail with %s, next succeeds at %s", async (code, expected) => {
  const { clock, services, ticks } = scheduleFrom("2026-12-22T05:00:00Z", { students: [] });
  const error = new AppError(code, "No.");
  vi.spyOn(services, "openStore").mockRejectedValueOnce(error).mockRejectedValueOnce(error);
  await clock.runFor(2 * DAY + 2 * HOUR);
  expect(ticks.slice(0, 2)).toEqual(expected);
});
