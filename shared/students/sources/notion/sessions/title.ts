import { DAY } from "../../../../base/clock.ts";
import { formatWhen, type When } from "../../../../base/dates.ts";
import { findWhen } from "../../../../base/typed-date.ts";
import { weekdayPattern } from "../../../../base/weekdays.ts";
import type { ListedSession } from "../read-sessions.ts";

/** No date with its time has more words than this. */
const MAX_DATE_WORDS = 12;
const WEEKDAY_AT_END = new RegExp(String.raw`\b${weekdayPattern("full", "short")}[.,]? *$`, "i");

/** The page's title with `when` in place of its date. The mentor's other words, such as `Session 12`, stay. */
export function titleWith({ title, createdAt }: ListedSession, when: When, timeZone: string): string {
  const read = (text: string, now = createdAt): string => {
    const found = findWhen(text, { now, timeZone });
    return found ? formatWhen(found) : "";
  };
  // Reading it again as if years later shows whether the words include the year.
  const meaning = (text: string): string => `${read(text)} ${read(text, createdAt + 1000 * DAY)}`;
  const date = formatWhen(when);
  const whole = meaning(title);
  const words = [...title.matchAll(/[\p{L}\p{N}]+/gu)].map(({ 0: word, index }) => ({
    from: index,
    to: index + word.length,
  }));
  const [span] = words
    .flatMap(({ from }, at) => words.slice(at, at + MAX_DATE_WORDS).map(({ to }) => ({ from, to })))
    .filter(({ from, to }) => meaning(title.slice(from, to)) === whole)
    .sort((a, b) => a.to - a.from - (b.to - b.from));
  const replaced = span && title.slice(0, span.from).replace(WEEKDAY_AT_END, "") + date + title.slice(span.to);
  return [replaced, `${date}, was ${title}`].find((each) => each && read(each) === date) ?? date;
}
