import { describe, expect, it } from "vitest";
import { DAY, HOUR } from "../../../shared/base/clock.ts";
import { AppError } from "../../../shared/base/errors.ts";
import { listAttention } from "../../../shared/practice/attention/list.ts";
import { eraseStudent } from "../../../shared/practice/erase.ts";
import { setItemStatus } from "../../../shared/practice/items.ts";
import { recapOfSession } from "../../../shared/practice/recap/recap.ts";
import { amendSession } from "../../../shared/practice/sessions/amend.ts";
import { moveSession } from "../../../shared/practice/sessions/move.ts";
import { changeStudent } from "../../../shared/practice/students.ts";
import { dismissOwed, skipSessions } from "../../../shared/practice/week/change.ts";
import { readWeek } from "../../../shared/practice/week/week.ts";
import { redoRun } from "../../../shared/runs/submit/redo.ts";
import { queueDueBriefs } from "../../../shared/runs/submit/schedule.ts";
import { workRun } from "../../../shared/runs/work/work.ts";
import { PRACTICES, testPractice } from "../../support/practice.ts";
import { deadlineOf, manualClock, testServices } from "../../support/services.ts";

/** It starts at 17:00 on Tuesday 22 December 2026. */
function withWeek(practice = testPractice()) {
  const { services, open } = practice;
  const week = async (date?) => readWeek(await open(), { date });
  return {
    ...practice,
    week,
    starts: async (date?) => (await week(date)).sessions.map(({ name, start }) => `${name} ${start}`),
    owed: async () => (await week()).owed.map(({ kind, name, date }) => `${kind} ${name} ${date}`),
    set: async (student, fields) => changeStudent(await open(), student, fields),
    skip: async (request) => skipSessions(await open(), request),
    pass: (days) => services.clock.advance(days * DAY),
    tick: () => queueDueBriefs(services, { send: async () => {} }, deadlineOf(services).signal),
  };
}

describe.each(PRACTICES)("the week, on %s", (_, setUp) => {
  it("lists active students' sessions in order, each with its brief, and names a slot that it cannot place", async () => {
    const { add, week, brief, set } = withWeek(setUp());
    await add("Ana", { meets: "Thursdays" });
    await add("Ben", { meets: "Mon and Thu 8 PM", sessionMinutes: "45" });
    await add("Cy", { meets: "Fridays 5 PM", status: "paused" });
    await add("Di", { meets: "Wednesdays 9 AM", nextSession: "2026-12-26 11:00" });
    await add("Eli", { meets: "every other Wednesday 7 PM" });
    const { id } = await brief("Ben", { date: "2026-12-24 20:00" });
    expect(await week()).toMatchObject({
      sessions: [
        { name: "Ben", start: "2026-12-24T20:00:00.000Z", minutes: 45, brief: { runId: id, outOfDate: false } },
        { name: "Ana", start: "2026-12-24T00:00:00.000Z", brief: undefined },
        { name: "Di", start: "2026-12-26T11:00:00.000Z" },
        { name: "Ben", start: "2026-12-28T20:00:00.000Z", brief: undefined },
      ],
      warnings: [{ code: "slot_needs_date", message: expect.stringMatching(/^Eli: /) }],
      complete: true,
    });
    await set("Eli", { nextSession: "2026-12-30" });
    const eli = async (date) => (await week(date)).sessions.filter(({ name }) => name === "Eli").length;
    expect([await eli("2026-12-28"), await eli("2027-01-04"), await eli("2027-01-11")]).toEqual([1, 0, 1]);
  });

  it("follows a session from not written up, to its draft, to its report and promise, to nothing", async () => {
    const { add, owed, week, pass, draft, approve, open, services } = withWeek(setUp());
    await add("Ana", { meets: "Wednesdays 5 PM", sessionMinutes: "45" });
    pass(1.01);
    expect(await owed()).toEqual([]);
    services.clock.advance(HOUR);
    expect(await owed()).toEqual(["write-up Ana 2026-12-23"]);
    await draft("Ana", "2026-12-23");
    pass(0.01);
    const redone = await draft("Ana", "2026-12-23");
    expect((await week()).owed).toMatchObject([{ kind: "draft", id: redone.id }]);
    const { sessionId } = await approve(redone, { notes: "- [ ] Mentor: Send the slides\n- [ ] Ana: Read" });
    const { owed: left, sessions } = await week();
    expect(left).toMatchObject([
      { kind: "report", id: sessionId },
      { kind: "promise", text: "Send the slides" },
    ]);
    expect(sessions).toMatchObject([{ sessionId, ended: true }]);
    await amendSession(await open(), sessionId, { sent: true });
    await setItemStatus(await open(), [left[1].id], "done");
    expect(await owed()).toEqual([]);
  });

  it("skips a holiday, for the schedule too, and puts it back", async () => {
    const { add, skip, week, tick, owed, pass } = withWeek(setUp());
    await add("Ana", { meets: "Wednesdays 9 AM" });
    await add("Ben", { meets: "Wed 10 AM, Wed 3 PM" });
    expect(await skip({ date: "2026-12-23", until: "2026-12-31" })).toHaveLength(6);
    expect(await week()).toMatchObject({ sessions: [], skipped: { length: 3 } });
    expect((await tick()).runs).toEqual([]);
    await skip({ date: "2026-12-23 15:00", student: "Ben", skipped: false });
    expect((await tick()).runs).toMatchObject([{ when: { date: "2026-12-23", time: "15:00" } }]);
    pass(10);
    expect(await owed()).toEqual(["write-up Ben 2026-12-23"]);
  });
});

it("keeps a slot's time on the clock when the clocks change", async () => {
  const services = testServices({
    clock: manualClock("2027-03-12T03:00Z"),
    students: [],
    timeZone: "America/New_York",
  });
  const { add, starts } = withWeek(testPractice(services));
  await add("Ana", { meets: "Thursdays 11 PM, Sundays 2:30 AM, Mondays 9 AM" });
  expect(await starts()).toEqual([
    "Ana 2027-03-12T04:00:00.000Z",
    "Ana 2027-03-14T07:30:00.000Z",
    "Ana 2027-03-15T13:00:00.000Z",
  ]);
});

describe("what is owed", () => {
  it("leaves out sessions and reports from before mentor-desk kept track", async () => {
    const { week, pass, open } = withWeek(testPractice(testServices({ clock: manualClock("2026-12-22T17:00Z") })));
    const { store } = await open();
    const old = { when: { date: "2026-12-20" }, attendance: "held", lines: [], savedBy: [`run_${"0".repeat(20)}`] };
    await store.saveSession((await store.roster())[0], { ...old, report: [{ id: "a", question: "Q", answer: "A" }] });
    const debts = async () => (await week()).owed.filter(({ kind }) => kind !== "promise");
    expect(await debts()).toEqual([]);
    pass(1.1);
    expect(await debts()).toMatchObject([{ kind: "write-up", date: "2026-12-23" }]);
  });

  it("is neither invented nor forgotten when the slot changes, or the student pauses", async () => {
    const { add, set, pass, owed } = withWeek();
    await add("Ana", { meets: "Wednesdays 9 AM" });
    pass(3);
    await set("Ana", { meets: "Thursdays 9 AM" });
    pass(7);
    await set("Ana", { status: "paused" });
    pass(14);
    await set("Ana", { status: "active", nextSession: "2027-01-28" });
    pass(14);
    expect(await owed()).toEqual(["2026-12-23", "2026-12-31", "2027-01-28"].map((day) => `write-up Ana ${day}`));
  });

  it("has no report for a student whose form is none, and a moved session's report goes with it", async () => {
    const { add, writeUp, owed, open } = withWeek();
    await add("Ana", { form: "none" });
    for (const name of ["Ben", "Cy"]) await add(name);
    await writeUp("Ana", "2026-12-21", "Talked.");
    await moveSession(await open(), await writeUp("Ben", "2026-12-21", "Talked."), "Cy");
    expect(await owed()).toEqual(["report Cy 2026-12-21"]);
  });

  it("can be dismissed and brought back, and an unknown id changes nothing", async () => {
    const { add, pass, week, draft, open } = withWeek();
    await add("Ana", { meets: "Wednesdays" });
    await draft("Ana", "2026-12-21");
    pass(2);
    const ids = (await week()).owed.map(({ id }) => id);
    const dismiss = async (these, dismissed) => dismissOwed(await open(), these, { dismissed });
    await expect(dismiss([...ids, "bkg_0"], true)).rejects.toMatchObject({ code: "not_found" });
    expect((await week()).owed).toHaveLength(2);
    await dismiss(ids, true);
    expect(await week()).toMatchObject({ owed: [], dismissed: { length: 2 } });
    await dismiss([ids[0]], false);
    expect((await week()).owed).toMatchObject([{ id: ids[0] }]);
  });
});

describe("a week that cannot be read in full", () => {
  async function weekWith(sessionsOfAna) {
    const { add, pass, open } = withWeek();
    for (const name of ["Ana", "Ben"]) await add(name, { meets: "Wednesdays 9 AM" });
    pass(2);
    const practice = await open();
    const { sessions } = practice.store;
    practice.store.sessions = (student, read) => (student.name === "Ana" ? sessionsOfAna() : sessions(student, read));
    return readWeek(practice, {});
  }

  it("names the student who failed, and has the rest", async () => {
    expect(await weekWith(() => Promise.reject(new AppError("notion_unavailable", "Notion is down.")))).toMatchObject({
      sessions: { length: 2 },
      owed: [{ name: "Ben" }],
      complete: false,
      warnings: [{ message: "Ana's record could not be read. Notion is down." }],
    });
  });

  it.each([
    ["is slow", async () => ({ sessions: [], incomplete: false, unread: 3 })],
    ["hangs", () => Promise.reject(new DOMException("Out of time.", "TimeoutError"))],
  ])("still has the sessions when Notion %s, and says that it is partial", async (_, sessions) => {
    const week = await weekWith(sessions);
    expect(week).toMatchObject({ sessions: { length: 2 }, complete: false, warnings: [{ code: "partial" }] });
    expect(week.owed.map(({ name }) => name)).not.toContain("Ana");
  });
});

it("the schedule briefs a fortnightly student every other week, and says when it cannot tell which", async () => {
  const { add, writeUp, tick, pass } = withWeek();
  await add("Ana", { meets: "every other Wednesday 9 AM" });
  expect(await tick()).toMatchObject({ runs: [], warnings: [{ code: "slot_needs_date" }] });
  await writeUp("Ana", "2026-12-16", "Talked.");
  expect(await tick()).toMatchObject({ runs: [], warnings: [] });
  pass(7);
  expect((await tick()).runs).toMatchObject([{ when: { date: "2026-12-30" } }]);
});

it("erasing a student removes their slot and skipped days", async () => {
  const { add, skip, open, services } = withWeek();
  const { id } = await add("Ana", { meets: "Wednesdays 9 AM" });
  await skip({ date: "2026-12-23" });
  await eraseStudent(await open(), "Ana");
  expect((await services.records.get("bookings", id)).value).toEqual({ v: 2, erased: true });
});

it("a skipped session is not the student's next, on their page or in a recap", async () => {
  const { add, skip, writeUp, open } = withWeek();
  await add("Ana", { meets: "Wednesdays 9 AM" });
  await skip({ date: "2026-12-23" });
  expect((await listAttention(await open())).items).toMatchObject([{ next: { date: "2026-12-30" } }]);
  const sessionId = await writeUp("Ana", "2026-12-16", "Talked.");
  expect((await recapOfSession(await open(), sessionId)).text).toMatch(/30 December|December 30/);
});

it("a draft that was redone for another student is no longer waiting", async () => {
  const { add, draft, owed, services } = withWeek();
  for (const name of ["Ana", "Ben"]) await add(name);
  const queue = { send: (_, id) => workRun(services, id, deadlineOf(services)) };
  await redoRun(services, queue, (await draft("Ana", "2026-12-21")).id, { student: "Ben" });
  expect(await owed()).toEqual(["draft Ben 2026-12-21"]);
});
