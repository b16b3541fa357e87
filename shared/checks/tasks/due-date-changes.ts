import { findDueWords, stemsWithoutDueWords } from "../language/due-phrases.ts";
import { stemsIn } from "../language/words.ts";

export type Spoken = { quote: string; speaker: string | null };

const MOVES =
  /\b(?:instead|make (?:it|that)|(?:let['’]s|can we|could we|shall we) (?:say|do|call it|make|go with|aim)|(?:move|moves|push|shift|change|bring|extend)\b.{0,50}\b(?:to|until|till)(?= )|(?:how|what) about|can (?:it|that) (?:be|wait)|(?:can|could) i have until|new deadline|(?=\w+day,? not \w+day)|(?=\w+ (?:is|would be|works) (?:better|safer|more realistic))|(?=\w+day,? then\b))/i;
export const RULES_OUT =
  /\b(?:won['’]t work|doesn['’]t work|(?:can['’]t|cannot|won['’]t) (?:do|make|manage)|too soon|(?:too|a bit|is|\w+['’]s) tight|not (?:realistic|going to (?:work|happen)))\b/i;
export const ASKS_WHEN = /\b(?:by when|when by|what day|when (?:can|could|will) you|when do you think)\b/i;
export const ABOUT_MEETING = /\b(?:meet|meeting|(?<!next )session|(?:our|the) call|see you|same time)\b/i;
const REFUSES = /^(?:no|nope|sorry|i['’]d rather|let['’]s (?:keep|stick))\b(?!,? (?:problem|worries))/i;

/** The day that the sentence at `at` gives to a task that was set before it, unless the reply refuses it. */
export function newDayIn(at: number, sentences: readonly Spoken[]): string | undefined {
  const { quote = "", speaker } = sentences[at] ?? {};
  const cue = MOVES.exec(quote);
  const asked = sentences.slice(Math.max(0, at - 3), at).findLast((each) => each.speaker !== speaker);
  const answersWhen = ASKS_WHEN.test(asked?.quote ?? "");
  // "Thursday's tight. Friday?"
  const isCounterOffer = quote.split(" ").length <= 5 && RULES_OUT.test(sentences[at - 1]?.quote ?? "");
  if ((!cue && !answersWhen && !isCounterOffer) || ABOUT_MEETING.test(quote)) return undefined;
  const reply = sentences.slice(at + 1, at + 4).find((each) => each.speaker !== speaker);
  if (reply && REFUSES.test(reply.quote)) return undefined;
  const wanted = quote.replace(/\b(?:instead of|rather than|not) (?:by |on |this |next )?\w+/gi, "");
  if (!cue || /\b(?:not|instead of|rather than) (?:by |on )?\w+day\b/i.test(quote))
    return findDueWords(wanted.split(RULES_OUT).at(-1) ?? "");
  // The day must stand by the cue. In "use the median instead, as you did on Monday" it does not.
  const isInstead = cue[0].toLowerCase() === "instead";
  const beside = isInstead ? quote.slice(0, cue.index) : wanted.slice(cue.index + cue[0].length);
  const day = findDueWords(beside.split(RULES_OUT).at(-1) ?? "");
  const [before = "", after = ""] = day ? beside.split(day) : [];
  return day && day !== "today" && stemsIn(isInstead ? after : before).size === 0 ? day : undefined;
}

const MOVED_THING =
  /\b(?:move|moves|push|shift|change|bring|extend)\b(.{0,50})\b(?:to|until|till) |([^,;]{0,120})\binstead\b(?! of)/i;
const OF_ANY_MOVE = stemsIn("deadline date due back forward make say aim try finish ready hand send need want better");

/** What a move says that it moves: the scaler in "put the scaler in by Thursday instead", nothing in "make it Monday". */
export function movedIn(quote: string): Set<string> {
  const [, moved, replaced] = MOVED_THING.exec(quote) ?? [];
  const named = (moved ?? replaced ?? "").split(/\b(?:so|but)\b/).at(-1) ?? "";
  const stems = stemsWithoutDueWords(named);
  return new Set([...stems].filter((stem) => !OF_ANY_MOVE.has(stem)));
}
