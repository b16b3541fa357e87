import { describe, expect, it } from "vitest";
import { addDays } from "../../../shared/base/dates.ts";
import { findWhen, readWhen } from "../../../shared/base/typed-date.ts";
import { indexFacts } from "../../../shared/checks/language/facts.ts";
import { dayMeantBy } from "../../../shared/checks/language/spoken-dates.ts";
import { readMeets } from "../../../shared/students/slots.ts";

const SATURDAY = "2026-12-19";
const at = { now: Date.parse(`${SATURDAY}T12:00Z`), timeZone: "UTC" };

/** From Sunday. */
const SPELLINGS = [
  "Sunday Sundays Sun",
  "Monday Mondays Mon",
  "Tuesday Tuesdays Tue Tues Tueday",
  "Wednesday Wednesdays Wed Weds Wedsday",
  "Thursday Thursdays Thu Thur Thurs Thusday",
  "Friday Fridays Fri",
  "Saturday Saturdays Sat Satday",
].flatMap((words, weekday) => words.split(" ").map((word) => ({ word, weekday })));

const factsIn = (text: string) => indexFacts([text]).list.map(({ key }) => key);

describe.each(SPELLINGS)("$word", ({ word, weekday }) => {
  const coming = addDays(SATURDAY, weekday + 1);

  it("is read in a weekly slot", () => {
    expect(readMeets(`${word} 4pm`)).toEqual([{ weekday, time: "16:00" }]);
  });

  it("is read in a typed date", () => {
    expect(readWhen(`${word}, ${coming}`, at).date).toBe(coming);
    expect(readWhen(`last ${word}`, at).date).toBe(addDays(coming, weekday === 6 ? -14 : -7));
    expect(() => readWhen(`${word}, ${addDays(coming, 1)}`, at)).toThrow(/does not fall on that date/);
  });

  it("is read in speech, where a plural sets no due date", () => {
    expect(factsIn(`We spoke on ${word}.`)).toEqual([`weekday ${weekday}`]);
    expect(dayMeantBy(`on ${word}`, SATURDAY)).toEqual(word.endsWith("days") ? {} : { date: coming });
  });
});

it("a weekday settles an ambiguous date in a title", () => {
  expect(findWhen("Session, Weds 03/04/2026", at)).toEqual({ date: "2026-03-04" });
});

it.each([
  ["Suns", 0],
  ["Mons", 1],
  ["Thus", 4],
  ["Fris", 5],
  ["Sats", 6],
])("%s is a weekday only in a weekly slot", (word, weekday) => {
  const coming = addDays(SATURDAY, weekday + 1);
  expect(readMeets(word)).toEqual([{ weekday }]);
  expect(() => readWhen(`${word} ${coming}`, at)).toThrow(/not part of a date/);
  expect(factsIn(`${word} it is.`)).toEqual([]);
  expect(dayMeantBy(`by ${word}`, SATURDAY)).toEqual({});
});

it("mon, wed, sat and sun are ordinary words in speech, unless capitalised or given as a due date", () => {
  expect(factsIn("I sat in the sun after the SAT, mon ami, newly wed.")).toEqual([]);
  expect(dayMeantBy("by wed", SATURDAY)).toEqual({ date: "2026-12-23" });
});
