export const WEEKDAY_NAMES = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

/** By a name's first three letters, in any case. 0 is Sunday, and -1 is no weekday. */
export const weekdayNumber = (name: string): number =>
  WEEKDAY_NAMES.findIndex((each) => each.slice(0, 3).toLowerCase() === name.slice(0, 3).toLowerCase());
