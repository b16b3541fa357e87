import { weekdayNumber, weekdayPattern } from "../../base/weekdays.ts";

const WEEKDAY = new RegExp(`^${weekdayPattern("full", "plural", "short")}$`, "i");
const ALSO_AN_ORDINARY_WORD = /^(?:mon|wed|sat|sun)$/i;
const CAPITALISED = /^[A-Z][a-z]+$/;

/** The weekday that a word names where a day is expected: 0 is Sunday. */
export const weekdayNamed = (word: string): number | undefined =>
  WEEKDAY.test(word) ? weekdayNumber(word) : undefined;

/** The weekday that a word names in running text, where "Sat" is a day but "sat" and "SAT" are not. */
export const spokenWeekday = (word: string): number | undefined =>
  ALSO_AN_ORDINARY_WORD.test(word) && !CAPITALISED.test(word) ? undefined : weekdayNamed(word);
