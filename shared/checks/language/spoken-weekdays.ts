import { WEEKDAY_NAMES, weekdayNumber } from "../../base/weekdays.ts";

/** From Sunday, as `weekdayOf` counts. */
export const WEEKDAYS = WEEKDAY_NAMES.map((name) => name.toLowerCase());
export const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);

/** 0 is Sunday. "mon", "wed", "sat" and "sun" are ordinary words unless they have a capital. */
export function weekdayNamed(word: string): number | undefined {
  const match = /^(?:(mon|tues|wednes|thurs|fri|satur|sun)days?|(tues?|weds|thu(?:rs?)?|fri))$/i.exec(word);
  if (!match && !/^(?:Mon|Wed|Sat|Sun)$/.test(word)) return undefined;
  return weekdayNumber(word);
}

/** 1 is January. */
export function monthNamed(key: string): number | undefined {
  if (key.length < 3) return undefined;
  const index = MONTHS.findIndex(
    (name) => name === key || ((key.length === 3 || key === "sept") && name.startsWith(key)),
  );
  return index < 0 ? undefined : index + 1;
}
