import type { Grounding } from "../evidence/grounding.ts";
import type { Place } from "../evidence/quotes.ts";
import type { Evidence } from "../evidence/types.ts";
import { clausesOf } from "../language/clauses.ts";
import { duePhrasesIn, findDueWords, timeMeantBy } from "../language/due-phrases.ts";
import { countShared, splitSentences, stemsIn } from "../language/words.ts";
import { ABOUT_MEETING, ASKS_WHEN, movedIn, newDayIn, type Spoken } from "./due-date-changes.ts";
import { taskIn } from "./task.ts";

/** In turns, and in characters of each: how long a deadline is still being settled after it is said. */
const SETTLED_WITHIN = { turns: 3, characters: 400 };

function sentencesAfter({ turn, to }: Place, { turns }: Grounding): (Spoken & { turn: number })[] {
  // One turn more, which holds the reply to the last.
  return turns.slice(turn - 1, turn + SETTLED_WITHIN.turns + 1).flatMap(({ speaker, text }, ahead) => {
    const rest = text.slice(ahead ? 0 : to).slice(0, SETTLED_WITHIN.characters);
    return splitSentences(rest).map((sentence) => ({ turn: turn + ahead, speaker, quote: sentence.trim() }));
  });
}

/** In turns: how far back a move may reach for another task. */
const RECENT = 8;

/** The words of the other tasks that were set just before, their deadlines included. */
function otherTasksBy(turn: number, task: ReadonlySet<string>, grounding: Grounding): Set<string> {
  const clauses = Array.from({ length: Math.min(turn, RECENT) }, (_, back) => grounding.clausesIn(turn - back)).flat();
  const stems = stemsIn(clauses.flatMap((clause) => (taskIn(clause) ? clause.body : [])).join(" "));
  return new Set([...stems].filter((stem) => !task.has(stem)));
}

const turnsElsewhere = (sentence: string): boolean =>
  ASKS_WHEN.test(sentence) ||
  ABOUT_MEETING.test(sentence) ||
  !!findDueWords(sentence) ||
  clausesOf(sentence).some((clause) => taskIn(clause)?.isConcrete);

/** "Could we say Monday?" moves the deadline that was spoken of last, whether or not the draft cites it. */
export function turnThatMoves(
  place: Place,
  words: string,
  evidence: Evidence[],
  grounding: Grounding,
): number | undefined {
  const time = timeMeantBy(words, grounding.sessionDate);
  const isThisTime = (phrase: string): boolean => timeMeantBy(phrase, grounding.sessionDate) === time;
  const task = stemsIn([words, ...evidence.map(({ quote }) => quote)].join(" "));
  const others = otherTasksBy(place.turn, task, grounding);
  const sentences = sentencesAfter(place, grounding);
  let isAtIssue = true;
  let movedAt: number | undefined;

  for (const [at, { quote, turn }] of sentences.entries()) {
    const day = turn <= place.turn + SETTLED_WITHIN.turns ? newDayIn(at, sentences) : undefined;
    const namesIt = duePhrasesIn(quote).some(([phrase]) => isThisTime(phrase));
    if (countShared(stemsIn(quote), others) > 0) {
      isAtIssue = false;
    } else if (day && !isThisTime(day)) {
      const moved = movedIn(quote);
      if ((isAtIssue || namesIt) && countShared(moved, task) >= moved.size / 2) movedAt ??= turn;
    } else if (namesIt) {
      // "I do need it by Friday" takes the move back.
      [isAtIssue, movedAt] = [true, undefined];
    } else if (turnsElsewhere(quote)) {
      isAtIssue = false;
    }
  }
  return movedAt;
}
