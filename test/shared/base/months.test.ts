import { expect, it } from "vitest";
import { isoDay } from "../../../shared/base/dates.ts";
import { readWhen } from "../../../shared/base/typed-date.ts";
import { indexFacts } from "../../../shared/checks/language/facts.ts";
import { dayMeantBy } from "../../../shared/checks/language/spoken-dates.ts";

const SPELLINGS =
  "January Jan,February Feb,March Mar,April Apr,May,June Jun,July Jul,August Aug,September Sep Sept,October Oct,November Nov,December Dec"
    .split(",")
    .flatMap((words, index) => words.split(" ").map((word) => ({ word, month: index + 1 })));

it.each(SPELLINGS)("$word is the same month typed and spoken", ({ word, month }) => {
  const text = `12 ${word} 2027`;
  const date = isoDay(2027, month, 12);
  expect(readWhen(text, { now: Date.parse("2026-12-22"), timeZone: "UTC" })).toEqual({ date });
  expect(dayMeantBy(`by ${text}`, "2026-12-22")).toEqual({ date });
  expect(indexFacts([text]).list).toMatchObject([{ key: `date ${month}-12` }]);
});
