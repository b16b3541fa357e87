// Every English spelling of a month that mentor-desk reads.

const NAMES = "january february march april may june july august september october november december".split(" ");
const PREFIXES = NAMES.map((name) => name.slice(0, 3));

const FORMS = {
  full: NAMES,
  /** "May" has no short form. */
  short: ["sept", ...PREFIXES.filter((prefix) => !NAMES.includes(prefix))],
};
const SPELLINGS = new Set(Object.values(FORMS).flat());

/** Source for a case-insensitive regular expression. It captures nothing, and the caller adds word boundaries. */
export const monthPattern = (...forms: (keyof typeof FORMS)[]): string =>
  `(?:${forms.flatMap((form) => FORMS[form]).join("|")})`;

/** `2026-12`. */
export const MONTH = /^\d{4}-(?:0[1-9]|1[0-2])$/;

/** 1 is January. Undefined if the word is not a month. */
export function monthNumber(word: string): number | undefined {
  const lower = word.toLowerCase();
  return SPELLINGS.has(lower) ? PREFIXES.indexOf(lower.slice(0, 3)) + 1 : undefined;
}
