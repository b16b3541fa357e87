import type { Grounding } from "../evidence/grounding.ts";
import type { Place } from "../evidence/quotes.ts";
import type { Evidence } from "../evidence/types.ts";
import { clausesOf } from "../language/clauses.ts";
import { duePhrasesIn, findDueWords, timeMeantBy } from "../language/due-phrases.ts";
import { countShared, splitSentences, stemsIn } from "../language/words.ts";
import {
  ABOUT_MEETING,
  ASKS_WHEN,
  newDueWordsIn,
  rescheduledStemsIn,
  type SpokenSentence,
} from "./due-date-changes.ts";
import { objectOf, taskIn } from "./task.ts";

/** How far to look for a change after a due date is said: in turns, and in characters of each turn. */
const LOOK_AHEAD = { turns: 3, characters: 400 };

function sentencesAfter({ turn, to }: Place, { turns }: Grounding): (SpokenSentence & { turn: number })[] {
  // One extra turn, for the reply to a change in the last one.
  return turns.slice(turn - 1, turn + LOOK_AHEAD.turns + 1).flatMap(({ speaker, text }, ahead) => {
    const rest = text.slice(ahead ? 0 : to).slice(0, LOOK_AHEAD.characters);
    return splitSentences(rest).map((sentence) => ({ turn: turn + ahead, speaker, quote: sentence.trim() }));
  });
}

/** How far to look for other tasks that a change could refer to: back in turns, and in clauses of a long turn. */
const LOOK_BACK = { turns: 8, clauses: 20 };

/** The stems of the other tasks that were set shortly before, including their due words. */
function stemsOfOtherTasks({ turn, to }: Place, task: ReadonlySet<string>, grounding: Grounding): Set<string> {
  const clauses = Array.from({ length: Math.min(turn, LOOK_BACK.turns) }, (_, back) =>
    grounding
      .clausesIn(turn - back)
      .filter(({ from }) => back > 0 || from < to + LOOK_AHEAD.characters)
      .slice(-LOOK_BACK.clauses),
  ).flat();
  const stems = stemsIn(clauses.flatMap((clause) => (taskIn(clause) ? clause.body : [])).join(" "));
  return new Set([...stems].filter((stem) => !task.has(stem)));
}

const changesSubject = (sentence: string): boolean =>
  ASKS_WHEN.test(sentence) ||
  ABOUT_MEETING.test(sentence) ||
  !!findDueWords(sentence) ||
  clausesOf(sentence).some((clause) => taskIn(clause)?.isConcrete);

/** The day in "I'll redo the charts on Monday, not Sunday" is that task's own. */
const setsAnotherTask = (sentence: string, task: ReadonlySet<string>): boolean =>
  clausesOf(sentence).some((clause) => {
    const other = taskIn(clause);
    return other?.isConcrete && countShared(objectOf(other.text), task) === 0;
  });

/**
 * The turn that changes the due date said at `place`, if any. "Could we say Monday?" changes whichever due date was
 * discussed last, even if the draft does not cite that turn.
 */
export function findLaterChange(
  place: Place,
  words: string,
  evidence: Evidence[],
  grounding: Grounding,
): number | undefined {
  const time = timeMeantBy(words, grounding.sessionDate);
  const isThisTime = (phrase: string): boolean => timeMeantBy(phrase, grounding.sessionDate) === time;
  const task = stemsIn([words, ...evidence.map(({ quote }) => quote)].join(" "));
  const others = stemsOfOtherTasks(place, task, grounding);
  const sentences = sentencesAfter(place, grounding);
  let isCurrentSubject = true;
  let changedAt: number | undefined;

  for (const [at, { quote, turn }] of sentences.entries()) {
    const day = turn <= place.turn + LOOK_AHEAD.turns ? newDueWordsIn(at, sentences) : undefined;
    const namesIt = duePhrasesIn(quote).some(([phrase]) => isThisTime(phrase));
    if (countShared(stemsIn(quote), others) > 0 || (at > 0 && setsAnotherTask(quote, task))) {
      isCurrentSubject = false;
    } else if (day && !isThisTime(day)) {
      const moved = rescheduledStemsIn(quote);
      if ((isCurrentSubject || namesIt) && countShared(moved, task) >= moved.size / 2) changedAt ??= turn;
    } else if (namesIt) {
      // "I do need it by Friday" cancels the change.
      [isCurrentSubject, changedAt] = [true, undefined];
    } else if (changesSubject(quote)) {
      isCurrentSubject = false;
    }
  }
  return changedAt;
}
