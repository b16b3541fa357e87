import { describe, expect, it } from "vitest";
import { formatWhen } from "../../../shared/base/dates.ts";
import { bookedBetween, bookingProblems, nextSessionOf } from "../../../shared/students/booked.ts";

const at = { now: Date.parse("2027-01-01T09:00Z"), timeZone: "Europe/London" };
const on = (...dates) => dates.map((date) => ({ when: { date } }));
const january = (facts, sessions = []) =>
  [...bookedBetween({ facts, sessions }, "2027-01-01", "2027-01-31", at)]
    .map((when) => formatWhen(when).slice(8))
    .join();
const problems = (facts, sessions = []) => bookingProblems({ facts, sessions }, at).map(({ code }) => code);

describe("a slot", () => {
  it.each([
    ["every other Wednesday 7 PM", "06 19:00,20 19:00"],
    ["Wednesdays 7pm, fortnightly", "06 19:00,20 19:00"],
    ["Alternate Weds", "06,20"],
    ["bi-weekly on Wednesday at 19:00", "06 19:00,20 19:00"],
    ["Wednesday 7pm every 2 weeks", "06 19:00,20 19:00"],
    ["Wednesdays, every other week", "06,20"],
    ["every three weeks on Wednesday", "13"],
    ["every other Wednesday from 2027-01-11", "13,27"],
    ["first Monday of the month 10 AM", "04 10:00"],
    ["last Friday of every month", "29"],
    ["Monthly, on the 2nd Tuesday at 9am", "12 09:00"],
    ["1st and 3rd Thursdays 6pm", "07 18:00,21 18:00"],
    ["every second Tuesday of the month", "12"],
    ["fifth Monday of the month", ""],
    ["Mondays 6pm until 2027-01-12; last Friday of the month 9am", "04 18:00,11 18:00,29 09:00"],
    ["Mon-Wed 8am until 2027-01-07", "04 08:00,05 08:00,06 08:00"],
    ["every week on Sunday", "03,10,17,24,31"],
    ["Sundays, once a week 4pm", "03 16:00,10 16:00,17 16:00,24 16:00,31 16:00"],
    ["Weds (bi weekly)", "06,20"],
    ["weekly on Sundays from 4pm until 5pm, on Zoom", "03 16:00,10 16:00,17 16:00,24 16:00,31 16:00"],
  ])("%j is honoured", (meets, days) => {
    expect(january({ meets }, on("2026-12-23"))).toBe(days);
    expect(problems({ meets }, on("2026-12-23"))).toEqual([]);
  });

  it.each([
    "every second Tuesday",
    "Tuesdays, twice a month",
    "monthly on a Monday",
    "first Monday of every other month",
    "second to last Friday of the month",
    "every other Monday and Thursday",
    "Mondays 6pm and every other Thursday",
    "Tuesdays 4pm; fortnightly",
    "Tuesdays in odd weeks",
    "Tuesdays, week A",
    "Tuesdays, one week on and one week off",
    "Tuesdays, one week in three",
    "Tuesdays every 2wks",
    "Tuesdays fortnighly",
    "Tuesdays as needed",
    "Tuesdays every 14 days",
    "Fridays every 6 weeks",
    "Fridays, 3-weekly",
    "Tuesdays in term time",
    "Tuesdays except the first",
    "Tuesdays from 12 January",
    "Tuesdays until Easter",
    "Tuesdays from 2027-02-30",
  ])("%j is named as unreadable, and books nothing", (meets) => {
    expect(january({ meets }, on("2026-12-22"))).toBe("");
    expect(problems({ meets })).toEqual(["unreadable_meets"]);
  });
});

describe("a fortnight", () => {
  const meets = "every other Wednesday";

  it("books nothing until a date says which weeks", () => {
    expect(january({ meets }, on("2026-12-21"))).toBe("");
    expect(problems({ meets }, on("2026-12-21"))).toEqual(["slot_needs_date"]);
  });

  it("follows the latest session on its weekday, or the next one", () => {
    expect(january({ meets }, on("2026-12-30", "2026-12-09", "2026-12-31"))).toBe("13,27");
    expect(january({ meets, nextSession: "2027-01-13" }, on("2026-12-23"))).toBe("13,27");
  });
});

it.each([
  ["Tuesdays 4pm", "2027-01-07 10:00", "07 10:00,12 16:00,19 16:00,26 16:00"],
  ["Tuesdays 4pm", "2027-01-04", "04,12 16:00,19 16:00,26 16:00"],
  ["Tuesdays 4pm", "2027-01-19", "19 16:00,26 16:00"],
  ["Tuesdays 4pm", "2027-01-26 09:00", "26 09:00"],
  ["Mon and Thu 8pm", "2027-01-26", "26,28 20:00"],
])("with %j, a next session on %s takes the place of the usual one", (meets, nextSession, days) => {
  expect(january({ meets, nextSession })).toBe(days);
});

it("the next session is the first that has not passed and is not skipped, for an active student", () => {
  const facts = { meets: "Fridays 8 AM" };
  expect(nextSessionOf({ facts }, at)).toEqual({ date: "2027-01-08", time: "08:00" });
  expect(nextSessionOf({ facts, skipped: [{ date: "2027-01-08" }] }, at)?.date).toBe("2027-01-15");
  expect(nextSessionOf({ facts: { ...facts, nextSession: "2028-06-01" } }, at)).toEqual({ date: "2028-06-01" });
  expect(nextSessionOf({ facts: { ...facts, status: "paused" } }, at)).toBeUndefined();
});
