// Every English spelling of a weekday that mentor-desk reads. Callers choose the forms that suit their context.

/** Indexed by weekday number: 0 is Sunday. */
export const WEEKDAY_NAMES = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

const PREFIXES = WEEKDAY_NAMES.map((name) => name.slice(0, 3).toLowerCase());
const PREFIX = `(?:${PREFIXES.join("|")})`;
const FULL = `${PREFIX}(?:s|nes|rs|ur)?day`;

const FORMS = {
  /** "Tuesday", and slips such as "Tueday" and "Wedsday". */
  full: FULL,
  /** "Tuesdays". */
  plural: `${FULL}s`,
  /** "Tue", "Tues", "Weds", "Thur", "Thurs". */
  short: `${PREFIX}|tues|weds|thurs?`,
  /** "Mons", "Fris". This also matches "thus" and "suns", so use it only on text that is known to list weekdays. */
  loose: `${PREFIX}(?:s|rs?)`,
};

type WeekdayForm = keyof typeof FORMS;

/** Source for a case-insensitive regular expression. It captures nothing, and the caller adds word boundaries. */
export const weekdayPattern = (...forms: WeekdayForm[]): string => `(?:${forms.map((form) => FORMS[form]).join("|")})`;

/** The number of a word that matched `weekdayPattern`: 0 is Sunday. */
export const weekdayNumber = (word: string): number => PREFIXES.indexOf(word.slice(0, 3).toLowerCase());
