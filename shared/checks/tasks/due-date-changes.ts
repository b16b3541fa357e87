import { findDueWords, stemsWithoutDueWords } from "../language/due-phrases.ts";
import { stemsIn } from "../language/words.ts";

export type SpokenSentence = { quote: string; speaker: string | null };

const RESCHEDULES =
  /\b(?:instead|make (?:it|that)|(?:let['’]s|can we|could we|shall we) (?:say|do|call it|make|go with|aim)|(?:move|moves|push|shift|change|bring|extend)\b.{0,50}\b(?:to|until|till)(?= )|(?:how|what) about|can (?:it|that) (?:be|wait)|(?:can|could) i have until|new deadline|(?=\w+day,? not \w+day)|(?=\w+ (?:is|would be|works) (?:better|safer|more realistic))|(?=\w+day,? then\b))/i;
export const REJECTS_DAY =
  /\b(?:won['’]t work|doesn['’]t work|(?:can['’]t|cannot|won['’]t) (?:do|make|manage)|too soon|(?:too|a bit|is|\w+['’]s) tight|not (?:realistic|going to (?:work|happen)))\b/i;
export const ASKS_WHEN = /\b(?:by when|when by|what day|when (?:can|could|will) you|when do you think)\b/i;
export const ABOUT_MEETING = /\b(?:meet|meeting|(?<!next )session|(?:our|the) call|see you|same time)\b/i;
const REFUSES = /^(?:no|nope|sorry|i['’]d rather|let['’]s (?:keep|stick))\b(?!,? (?:problem|worries))/i;

/** The new due words that the sentence at `at` gives to an earlier task, unless the reply refuses them. */
export function newDueWordsIn(at: number, sentences: readonly SpokenSentence[]): string | undefined {
  const { quote = "", speaker } = sentences[at] ?? {};
  const trigger = RESCHEDULES.exec(quote);
  const asked = sentences.slice(Math.max(0, at - 3), at).findLast((each) => each.speaker !== speaker);
  const answersWhen = ASKS_WHEN.test(asked?.quote ?? "");
  // "Thursday's tight. Friday?"
  const isCounterOffer = quote.split(" ").length <= 5 && REJECTS_DAY.test(sentences[at - 1]?.quote ?? "");
  if ((!trigger && !answersWhen && !isCounterOffer) || ABOUT_MEETING.test(quote)) return undefined;
  const reply = sentences.slice(at + 1, at + 4).find((each) => each.speaker !== speaker);
  if (reply && REFUSES.test(reply.quote)) return undefined;
  const wanted = quote.replace(/\b(?:instead of|rather than|not) (?:by |on |this |next )?\w+/gi, "");
  if (!trigger || /\b(?:not|instead of|rather than) (?:by |on )?\w+day\b/i.test(quote))
    return findDueWords(wanted.split(REJECTS_DAY).at(-1) ?? "");
  // The day must be next to the trigger. "Use the median instead, as you did on Monday" reschedules nothing.
  const isInstead = trigger[0].toLowerCase() === "instead";
  const beside = isInstead ? quote.slice(0, trigger.index) : wanted.slice(trigger.index + trigger[0].length);
  const day = findDueWords(beside.split(REJECTS_DAY).at(-1) ?? "");
  const [before = "", after = ""] = day ? beside.split(day) : [];
  return day && day !== "today" && stemsIn(isInstead ? after : before).size === 0 ? day : undefined;
}

const RESCHEDULED_THING =
  /\b(?:move|moves|push|shift|change|bring|extend)\b(.{0,50})\b(?:to|until|till) |([^,;]{0,120})\binstead\b(?! of)/i;
const RESCHEDULING_STEMS = stemsIn(
  "deadline date due back forward make say aim try finish ready hand send need want better",
);

/** What a sentence reschedules: "scaler" in "put the scaler in by Thursday instead", nothing in "make it Monday". */
export function rescheduledStemsIn(quote: string): Set<string> {
  const [, moved, replaced] = RESCHEDULED_THING.exec(quote) ?? [];
  const named = (moved ?? replaced ?? "").split(/\b(?:so|but)\b/).at(-1) ?? "";
  const stems = stemsWithoutDueWords(named);
  return new Set([...stems].filter((stem) => !RESCHEDULING_STEMS.has(stem)));
}
