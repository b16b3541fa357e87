import { indexFacts } from "../language/facts.ts";

/** A list of action items that code has counted. */
export type Tally = { all: number; done: number };

const COUNT = "(?:\\d\\d?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)";
const FILLING =
  "(?: (?:the|her|his|their|your|last|this|next|\\w+['’]s|earlier|previous|open|new|agreed|remaining|outstanding|action))";
const COUNTED = new RegExp(
  `\\b(?:(${COUNT})(?: out)? of${FILLING}{0,3} )?(${COUNT})(?: of)?${FILLING}{0,4} (?:items?|tasks?|to-dos?)\\b`,
  "gi",
);
const FINISHED = /\b(?:completed|finished|closed|done|did|ticked)\b/i;

const numberIn = (said: string): number => Number(indexFacts([said]).list[0]?.key.split(" ")[1]);

/** Nobody says "two of her three action items", and code can count. A wrong count is left for the usual check. */
export function withoutKnownCounts(text: string, tallies: readonly Tally[]): string {
  return text.replace(COUNTED, (said: string, part: string | undefined, whole: string, at: number) => {
    const clause =
      (text
        .slice(0, at)
        .split(/[.,;]| and | but /)
        .at(-1) ?? "") + text.slice(at).split(/[.,;]| and | but /)[0];
    const isFinished = FINISHED.test(clause) && !/n['’]t\b|\bnot\b/.test(clause);
    const fits = ({ all, done }: Tally): boolean =>
      (isFinished ? [done] : [all, done, all - done]).includes(numberIn(part ?? whole)) &&
      (!part || numberIn(whole) === all);
    return tallies.some(fits) ? "items" : said;
  });
}
