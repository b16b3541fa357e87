import { indexFacts } from "../language/facts.ts";

/** How many action items a list has, and how many of them are done. */
export type Tally = { all: number; done: number };

const COUNT = "(?:\\d\\d?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)";
const QUALIFIER =
  "(?: (?:the|her|his|their|your|last|this|next|\\w+['’]s|earlier|previous|open|new|agreed|remaining|outstanding|action))";
const ITEM_COUNT = new RegExp(
  `\\b(?:(${COUNT})(?: out)? of${QUALIFIER}{0,3} )?(${COUNT})(?: of)?${QUALIFIER}{0,4} (?:items?|tasks?|to-dos?)\\b`,
  "gi",
);
const FINISHED = /\b(?:completed|finished|closed|done|did|ticked)\b/i;

const numberIn = (said: string): number => Number(indexFacts([said]).list[0]?.key.split(" ")[1]);

/**
 * Removes counts of action items that match a tally. A draft may say "two of her three action items" although nobody
 * said those numbers. A wrong count stays in the text, where the check on numbers flags it.
 */
export function withoutKnownCounts(text: string, tallies: readonly Tally[]): string {
  return text.replace(ITEM_COUNT, (said: string, part: string | undefined, whole: string, at: number) => {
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
