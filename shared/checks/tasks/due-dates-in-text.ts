import type { Grounding } from "../evidence/grounding.ts";
import { citesInstructions, type Evidence, type Statement } from "../evidence/types.ts";
import { clausesOf } from "../language/clauses.ts";
import { duePhrasesIn, isExplicitDueDate, timeMeantBy, timesImpliedBy } from "../language/due-phrases.ts";
import { indexFacts } from "../language/facts.ts";
import { dayMeantBy } from "../language/spoken-dates.ts";
import { continuesInNextCue } from "../language/subtitles.ts";
import { isTaskVerb } from "../language/verbs.ts";
import { looksEnglish, splitSentences, wordsOf } from "../language/words.ts";
import { type DueDate, findDueDate, wasSaidAnywhere } from "./due-date.ts";
import { taskIn } from "./task.ts";

/** First words that only look like an imperative: "Read chapter four this week", "Work today went well". */
const NOT_AN_IMPERATIVE = /^(?:read|set|split|put|fit|work|look forward)\b/i;
const IN_THE_PAST =
  /\b(?:last|yesterday)\b|^(?:before|until) (?:today|this week|this morning)$|^by the (?:start|beginning)/i;
const DENIED_OR_MOVED = /n['’]t\b|\b(?:not|cannot|moved?|instead|rather than|too|tight)\b/i;

function setsTask(sentence: string, words: string): boolean {
  return clausesOf(sentence).some((clause) => {
    const task = clause.doer === "nobody" || NOT_AN_IMPERATIVE.test(clause.body) ? undefined : taskIn(clause);
    return task?.dueWords === words && isTaskVerb(task.verb);
  });
}

/** "By Tuesday" always counts. "Today" or "on Tuesday" counts only where it says when a task is to be done. */
function dueWordsIn(sentence: string, isTask: boolean, today: string): string[] {
  return duePhrasesIn(sentence).flatMap(({ 0: words, index }) => {
    const before = sentence.slice(Math.max(0, index - 12), index);
    if (IN_THE_PAST.test(words) || /\b(?:was|were) $/.test(before) || dayMeantBy(words, today).invalid === "past")
      return [];
    if (isExplicitDueDate(words)) return words;
    // Homework is due next session by default, and "the notes from today" are not due today.
    if (timeMeantBy(words, today) === "next session" || /\b(?:from|since|of|every|\w+ed|said|did) $/i.test(before))
      return [];
    return isTask || setsTask(sentence, words) ? words : [];
  });
}

/** The text of the cited turns and of the adjacent subtitle cues, and the mentor's instructions if those are cited. */
function citedSpeech(evidence: Evidence[], { turns, quotes, instructions = "" }: Grounding): string {
  const cited = evidence.flatMap((each) => quotes.locate(each)?.map(({ turn }) => turn) ?? each.turn);
  const isCue = (turn: number): boolean => continuesInNextCue(turns, turn);
  const spoken = cited.flatMap((turn) => [isCue(turn - 1) ? turn - 1 : turn, turn, isCue(turn) ? turn + 1 : turn]);
  return [
    ...[...new Set(spoken)].map((turn) => turns[turn - 1]?.text ?? ""),
    citesInstructions(evidence) ? instructions : "",
  ].join(" ");
}

/** The project's deadline is a date in the record. A weekday there is no source: "Meets: Tuesdays" makes nothing due. */
const isDateOnRecord = (words: string, { background }: Grounding): boolean =>
  indexFacts([words]).list.some(({ kind, key }) => kind === "date" && background().subjects.has(key));

/** The due dates inside a claim's text that the cited speech does not plainly give. */
export function dueDatesInText(claim: Statement, grounding: Grounding): DueDate[] {
  const { text, evidence, isTask = false } = claim;
  const today = grounding.sessionDate;
  // A brief has no transcript. Its due dates come from the last notes.
  if (grounding.turns.length === 0) return [];
  const stated = splitSentences(text).flatMap((each) => {
    const sentence = each.trim();
    return dueWordsIn(sentence, isTask, today).map((words) => ({ words, sentence }));
  });
  if (stated.length === 0) return [];
  const speech = citedSpeech(evidence, grounding);
  if (!looksEnglish(wordsOf(speech))) return [];
  const said = [...new Set(duePhrasesIn(speech).map(([words]) => words))];

  return stated.flatMap(({ words, sentence }): DueDate[] => {
    const supports = (phrase: string): boolean => timesImpliedBy(phrase, today).includes(timeMeantBy(words, today));
    const matching = said.filter(supports);
    if (matching.length === 0) {
      const cameUp = wasSaidAnywhere(words, grounding) || isDateOnRecord(words, grounding);
      return [{ words, said: cameUp ? "elsewhere" : "nowhere" }];
    }
    // "She cannot finish by Friday" mentions a due date without setting one.
    if (!isTask && DENIED_OR_MOVED.test(sentence)) return [];
    const found = matching.map((each) => findDueDate(each, { text: sentence, evidence }, grounding));
    const isDoubtful = ({ said, changedAt }: DueDate): boolean =>
      changedAt !== undefined || said === "of another task" || said === "of the next meeting";
    return found.every(isDoubtful) ? found.slice(0, 1) : [];
  });
}
