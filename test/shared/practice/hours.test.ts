import { parse } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { MINUTE } from "../../../shared/base/clock.ts";
import { AppError } from "../../../shared/base/errors.ts";
import { planErase } from "../../../shared/practice/erase.ts";
import { hoursCsv } from "../../../shared/practice/hours/csv.ts";
import { readHours } from "../../../shared/practice/hours/hours.ts";
import { amendSession } from "../../../shared/practice/sessions/amend.ts";
import { changeStudent } from "../../../shared/practice/students.ts";
import { notionPractice, PRACTICES, QUIET_SESSION, testPractice } from "../../support/practice.ts";

const TIMED = `WEBVTT

00:02:00.000 --> 00:02:09.000
Dana: ${QUIET_SESSION}

00:54:00.000 --> 00:54:03.000
Ana Lima: Thanks, see you next week.
`;

function withHours(practice) {
  return {
    ...practice,
    hours: async (month?) => readHours(await practice.open(), { month }),
    amend: async (id, changes) => amendSession(await practice.open(), id, changes),
    save: async (student, date, more = {}) =>
      (await practice.approve(await practice.draft(student, date, more), { notes: "Talked." })).sessionId,
  };
}

describe.each(PRACTICES)("the hours, on %s", (_, setUp) => {
  it("take the mentor's minutes, else the transcript's, else the usual length", async () => {
    const { add, save, hours, draft, approve } = withHours(setUp());
    await add("Ana Lima", { rate: "40 EUR/hour", sessionMinutes: "45" });
    await save("Ana", "2026-12-01", { transcript: TIMED, minutes: 30 });
    await save("Ana", "2026-12-08", { transcript: TIMED });
    await save("Ana", "2026-12-15");
    await save("Ana", "2026-11-30");
    await approve(await draft("Ana", "2026-12-08"), { notes: "An afterthought.", allow: ["already_saved"] });
    const { rows, totals } = await hours();
    expect(rows.map(({ minutes, amount }) => [minutes, amount])).toEqual([
      [30, 20],
      [52, 34.67],
      [45, 30],
    ]);
    expect(totals).toEqual([{ currency: "EUR", sessions: 3, minutes: 127, amount: 84.67 }]);
  });

  it("keep each session's rate and payer, and bill one that was not held only if it has a charge", async () => {
    const { add, save, hours, amend, open } = withHours(setUp());
    await add("Ana Lima", { rate: "£35", payer: "Programme", sessionMinutes: "45" });
    await save("Ana", "2026-12-01");
    await save("Ana", "2026-12-03", { attendance: "no-show" });
    await amend(await save("Ana", "2026-12-04", { attendance: "late-cancelled" }), { charge: "17.50" });
    await changeStudent(await open(), "Ana", { rate: "€50", payer: "Self", status: "finished" });
    await save("Ana", "2026-12-08");
    const { rows, totals } = await hours("2026-12");
    expect(rows.map(({ amount }) => amount)).toEqual([35, 0, 17.5, 50]);
    expect(totals).toEqual([
      { payer: "Programme", currency: "GBP", sessions: 2, minutes: 45, amount: 52.5 },
      { payer: "Self", currency: "EUR", sessions: 1, minutes: 45, amount: 50 },
    ]);
    expect((await planErase(await open(), "Ana")).hours).toEqual([{ month: "2026-12", sessions: 3, minutes: 90 }]);
  });

  it("list a session that mentor-desk did not save outside the totals, and warn of one with no rate", async () => {
    const { add, save, hours, open } = withHours(setUp());
    await add("Ana Lima", { sessionMinutes: "45" });
    await save("Ana", "2026-12-08");
    const { store } = await open();
    const imported = { when: { date: "2026-12-01" }, attendance: "held", minutes: 60, rate: "99", lines: [] };
    await store.saveSession((await store.roster())[0], { ...imported, savedBy: [`import_${"0".repeat(20)}`] });
    const { rows, totals, warnings } = await hours();
    expect(rows.map(({ unconfirmed, amount }) => [unconfirmed, amount])).toEqual([
      [true, undefined],
      [undefined, undefined],
    ]);
    expect(totals).toEqual([{ sessions: 1, minutes: 45, amount: 0 }]);
    expect(warnings).toMatchObject([{ code: "no_amount" }]);
  });
});

it.each([
  ["0.10", undefined, 45, "0.10", 0.3],
  ["£20.10/hour", undefined, 45, "15.08", 45.24],
  ["2.01 EUR/hour", undefined, 30, "1.01", 3.03],
  ["5,000 JPY/hour", undefined, 50, "4167", 12501],
  ["¥5000/hour", "JPY", 50, "4167", 12501],
  ["12.500 KWD/hour", undefined, 50, "10.417", 31.251],
  ["12.500", "BHD", 50, "12.500", 37.5],
])("three sessions at %s are counted exactly", async (rate, currency, minutes, each, total) => {
  const { add, save, hours, services } = withHours(testPractice());
  services.mentor.currency = currency;
  await add("Ana Lima", { rate });
  for (const day of ["01", "02", "03"]) await save("Ana", `2026-12-${day}`, { minutes });
  expect((await hours()).totals[0].amount).toBe(total);
  expect(parse(hoursCsv(await hours()), { columns: true })[0].amount).toBe(each);
});

it.each(["=1+1", "+1", "-1+1", "@SUM(A1)", "＝1+1"])("a CSV cell that starts like %s stays text", async (start) => {
  const { add, save, hours } = withHours(testPractice());
  const { id } = await add(`${start} "Ana", Lima`, { payer: `${start};=2` });
  await save(id, "2026-12-01");
  const csv = hoursCsv(await hours());
  expect(parse(csv, { columns: true })).toMatchObject([{ name: `'${start} "Ana", Lima`, payer: `'${start};=2` }]);
  expect(csv).toContain(`"'${start};=2"`);
});

it("a student who cannot be read is named, and there is then no CSV", async () => {
  const { add, save, open } = withHours(testPractice());
  for (const name of ["Ana Lima", "Ben Ode"]) await save((await add(name, { rate: "10" })).id, "2026-12-01");
  const practice = await open();
  const { sessions } = practice.store;
  practice.store.sessions = (student, read) =>
    student.name === "Ana Lima"
      ? Promise.reject(new AppError("notion_not_shared", "Share it."))
      : sessions(student, read);
  const hours = await readHours(practice, {});
  expect(hours).toMatchObject({ complete: false, rows: [{ name: "Ben Ode" }], warnings: [{ code: "student_unread" }] });
  expect(() => hoursCsv(hours)).toThrow(/no CSV.*Ana Lima's record could not be read/);
});

it.each(["2026-13", "December", "2026-12-01", ""])("%j is refused as a month", async (month) => {
  await expect(withHours(testPractice()).hours(month)).rejects.toMatchObject({ code: "invalid_date" });
});

it("on Notion the month's pages are read again, and an answer that ran out of time can be continued", async () => {
  const { add, save, hours, open, notion, services } = withHours(notionPractice());
  await add("Ana Lima", { rate: "10" });
  for (const date of ["2026-11-03", "2026-12-01"]) await save("Ana", date);
  services.clock.advance(10 * MINUTE);
  const requestsFor = async (request) => {
    const before = notion.requests.length;
    await readHours(await open(), request);
    return notion.requests.length - before;
  };
  await hours();
  services.clock.advance(MINUTE);
  const { asOf } = await hours();
  const listingOnly = await requestsFor({ month: "2026-10" });
  expect(await requestsFor({ asOf })).toBe(listingOnly);
  services.clock.advance(MINUTE);
  expect(await requestsFor({})).toBeGreaterThan(listingOnly);
});
