import { addDays, weekdayOf } from "../../base/dates.ts";
import { DAY_PHRASE, dayMeantBy } from "./spoken-dates.ts";
import { stemsIn } from "./words.ts";

const NO_SINGLE_DAY = [
  "(?:the |our |your )?next (?:time(?: we (?:meet|talk|speak))?|session|meeting|call|lesson|class|week|month)",
  "(?:the )?(?:end|start|beginning|middle) of (?:the |this |next )?week",
  "(?:this|next|the) weekend|this (?:week|month)",
  "(?:in|within) (?:a|the next) (?:few|couple(?: of)?) (?:days|weeks)",
  "(?<=before |when )we (?:next )?(?:meet|talk|speak)(?: again| next(?! week)|(?! (?:about|in|through|to|of)))",
  "(?<=after )(?:this|the|our) (?:call|session|meeting)",
  "asap|as soon as possible",
].join("|");
const PREPOSITION = "by|before|until|due(?: on| by)?|no later than|on|for|over|after|when|later|early";
const PART_OF_DAY = "(?: (?:morning|afternoon|evening|night))?";
const DUE_WORDS = new RegExp(
  `\\b(?:(${PREPOSITION}) )?(?:(?:the )?end of (?:the )?day (?:on )?|eod )?(?:(${DAY_PHRASE})|${NO_SINGLE_DAY})\\b(?!['’]s)${PART_OF_DAY}`,
  "gi",
);

/** "By Friday" is always a due date. "On Friday" may only mention a day. */
export const isExplicitDueDate = (words: string): boolean => /^(?:by|before|until|due|no later)\b/i.test(words);

/** Every phrase that could say when something is due. */
export const duePhrasesIn = (text: string): RegExpExecArray[] => [...text.matchAll(DUE_WORDS)];

/** The words that say when something is due, exactly as they appear in the sentence. */
export function findDueWords(sentence: string): string | undefined {
  const found = duePhrasesIn(sentence).filter(
    ({ 0: words, index }) =>
      !/\b(?:last|yesterday)\b/i.test(words) &&
      !/\b(?:from|since|not|of|every|did|said|discussed|covered) $/i.test(
        sentence.slice(Math.max(0, index - 12), index),
      ),
  );
  // "By Friday" beats a day that is only mentioned, and a day beats "next time".
  const rank = ({ 0: words, 2: day }: RegExpExecArray): number => (isExplicitDueDate(words) ? 2 : 0) + (day ? 1 : 0);
  return found.reduce<RegExpExecArray | undefined>(
    (best, each) => (!best || rank(each) > rank(best) ? each : best),
    undefined,
  )?.[0];
}

/** What a text is about, apart from when it is due. */
export const stemsWithoutDueWords = (text: string): Set<string> => stemsIn(text.replace(findDueWords(text) ?? "", ""));

const SMALL_WORDS = new RegExp(`\\b(?:${PREPOSITION}|the|this|our|your|end of)\\b`, "g");

/** A key for comparing due phrases: a date, or "week", "next week", "weekend" or "next session". */
export function timeMeantBy(words: string, today: string): string {
  if (/next (?:time|session|meeting|call|lesson|class)|\bwe\b/i.test(words)) return "next session";
  const plain = words.toLowerCase().replace(SMALL_WORDS, " ").replace(/\s+/g, " ").trim();
  return dayMeantBy(words, today).date ?? plain;
}

/** The `timeMeantBy` keys that spoken words support: "by Friday" supports "this week", and "next Friday" "Friday". */
export function timesImpliedBy(words: string, today: string): string[] {
  const { date } = dayMeantBy(words, today);
  if (!date) return [words, words.replace(/next (?=\w+day)/i, "")].map((each) => timeMeantBy(each, today));
  const sunday = addDays(today, (7 - weekdayOf(today)) % 7);
  if (date > sunday) return date > addDays(sunday, 7) ? [date] : [date, "next week"];
  return date >= addDays(sunday, -2) ? [date, "week", "weekend"] : [date, "week"];
}
