import { describe, expect, it } from "vitest";
import { AppError } from "../../../shared/base/errors.ts";
import { getRun } from "../../../shared/runs/run-store.ts";
import { queueDueBriefs } from "../../../shared/runs/submit/schedule.ts";
import { workRun } from "../../../shared/runs/work/work.ts";
import { upcomingSession } from "../../../shared/students/booked.ts";
import { readMeets } from "../../../shared/students/slots.ts";
import { exampleStudent } from "../../../shared/students/sources/example/file.ts";
import { deadlineOf, manualClock, testServices } from "../../support/services.ts";

describe("a weekly slot", () => {
  it.each([
    ["Tuesdays 4:30 PM", "2 16:30"],
    ["every wed. at 9am", "3 09:00"],
    ["Thurs 16.30", "4 16:30"],
    ["Mon and Thu at 16:00", "1 16:00, 4 16:00"],
    ["Mon 10am, Saturday 12 a.m.", "1 10:00, 6 00:00"],
    ["Fridays 4:30-5:15 PM", "5 16:30"],
    ["Fridays 11-12pm", "5 11:00"],
    ["4:30 on Sundays", "0 16:30"],
    ["Tuesday", "2 undefined"],
    ["monthly, 45 minutes", ""],
  ])("reads %j", (text, slots) => {
    expect(
      readMeets(text)
        .map(({ weekday, time }) => `${weekday} ${time}`)
        .join(", "),
    ).toBe(slots);
  });
});

describe("who is due at six on a Tuesday in New York", () => {
  const at = { now: Date.parse("2026-12-22T06:00-05:00"), timeZone: "America/New_York" };

  it.each([
    [{ meets: "Tuesdays 4:30 PM" }, { date: "2026-12-22", time: "16:30" }],
    [{ meets: "Wednesdays 05:00" }, { date: "2026-12-23", time: "05:00" }],
    [{ meets: "Wednesdays 9am" }, undefined],
    [{ nextSession: "2026-12-23T02:00:00Z" }, { date: "2026-12-22", time: "21:00" }],
    [{ nextSession: "22 December 2026" }, { date: "2026-12-22" }],
    [
      { nextSession: "2026-12-22", meets: "Tuesdays 4pm" },
      { date: "2026-12-22", time: "16:00" },
    ],
    [{ nextSession: "2027-01-05", meets: "Tuesdays 4pm" }, undefined],
    [
      { nextSession: "2026-12-01", meets: "Tuesdays 4pm" },
      { date: "2026-12-22", time: "16:00" },
    ],
    [{ nextSession: "to be agreed" }, undefined],
  ])("%j", (facts, when) => {
    expect(upcomingSession({ facts }, at)).toEqual(when);
  });

  it("misses nobody in the extra hour when the clocks go back", () => {
    const saturday = { ...at, now: Date.parse("2026-10-31T06:00-04:00") };
    expect(upcomingSession({ facts: { meets: "Sundays 05:30" } }, saturday)).toEqual({
      date: "2026-11-01",
      time: "05:30",
    });
  });
});

describe("a tick", () => {
  function setUp() {
    const students = ["Ana", "Ben", "Cy"].map((name) =>
      exampleStudent.parse({ recordId: name, name, meets: "Tuesdays 10am" }),
    );
    const services = testServices({ students, clock: manualClock("2026-12-22T06:00Z") });
    const tick = () =>
      queueDueBriefs(
        services,
        { send: (_, id) => workRun(services, id, deadlineOf(services)) },
        deadlineOf(services).signal,
      );
    const modelCalls = async () =>
      (await services.traces.query({})).items.filter(({ event }) => event === "model_call").length;
    return { services, tick, modelCalls };
  }

  it("goes on past one student's failure, and when repeated pays only for that one", async () => {
    const { services, tick, modelCalls } = setUp();
    const { openStore } = services;
    services.openStore = async (use) => {
      const source = await openStore(use);
      return {
        ...source,
        student: (ref) =>
          ref.name === "Ana" ? Promise.reject(new AppError("notion_unavailable", "")) : source.student(ref),
      };
    };
    expect((await tick()).failures).toMatchObject([{ student: { name: "Ana" } }]);
    expect(await modelCalls()).toBe(2);
    services.openStore = openStore;
    await Promise.all([tick(), tick()]);
    expect(await modelCalls()).toBe(3);
  });

  it("makes the briefs that failed for want of a key, once there is one", async () => {
    const { services, tick } = setUp();
    const { model } = services;
    services.model = () => Promise.reject(new AppError("not_configured", ""));
    const { runs } = await tick();
    expect((await getRun(services, runs[0].id)).status).toBe("failed");
    services.model = model;
    await tick();
    expect((await getRun(services, runs[0].id)).status).toBe("completed");
  });
});
