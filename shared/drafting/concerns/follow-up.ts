import { clausesIn } from "../../checks/language/clauses.ts";
import { uncommonStemsIn } from "../../checks/language/everyday-words.ts";
import { isTaskVerb } from "../../checks/language/verbs.ts";
import { stemsIn } from "../../checks/language/words.ts";
import { type Task, taskIn } from "../../checks/tasks/task.ts";
import type { Turn } from "../../transcript/types.ts";

/** How far the talk is followed from a disclosure: in changes of speaker, and in turns, which may be subtitle cues. */
const FOLLOWED = { replies: 4, turns: 12 };

export const BACK_TO_WORK =
  /\b(?:anyway|back to|move on|carry on|get (?:on|started)|let['’]s (?:look|see|start)|look at the|share (?:my|your) screen)\b/i;

const REPORTS_WORK =
  /\bI(?:['’]ve| have)? (?:\w+ )?(?:finished|built|rebuilt|fixed|wrote|deployed|stuck)\b|\bstuck on\b/i;
const SYMPATHY = /\b(?:sorry|telling me|told me)\b/i;

const tasksIn = (turns: readonly Turn[], turn: number): Task[] =>
  clausesIn(turns, turn)
    .flatMap((clause) => taskIn(clause) ?? [])
    .filter(({ verb, isConcrete, isLater }) => isTaskVerb(verb) && (isConcrete || isLater));

/** The session's own terms: the uncommon words that were said before any disclosure, or that its tasks use. */
function termsOfWork(cut: ReadonlySet<number>, turns: readonly Turn[]): Set<string> {
  const first = turns.findIndex((_, at) => cut.has(at + 1));
  const texts = turns.flatMap(({ text }, at) => {
    if (at < first) return text;
    return cut.has(at + 1) ? [] : tasksIn(turns, at + 1).map((task) => task.text);
  });
  return new Set(uncommonStemsIn(texts.join(" ")).filter((stem) => stem.length > 2));
}

/**
 * The turns after a disclosure, until the talk is back at work. They often say more than it did ("The tablets make me
 * foggy") in none of its words. A turn that sets a task or speaks of the project is never among them.
 */
export function aftermathOf(cut: ReadonlySet<number>, turns: readonly Turn[]): number[] {
  const terms = termsOfWork(cut, turns);
  const isWork = (text: string, turn: number): boolean =>
    BACK_TO_WORK.test(text) ||
    REPORTS_WORK.test(text) ||
    [...stemsIn(text)].some((stem) => terms.has(stem)) ||
    tasksIn(turns, turn).length > 0;

  const following: number[] = [];
  for (const start of [...cut].filter((turn) => !cut.has(turn - 1))) {
    let replies = 0;
    for (const [ahead, { speaker, text, start: time }] of turns.slice(start, start + FOLLOWED.turns).entries()) {
      const turn = start + ahead + 1;
      if (speaker === null || speaker !== turns[turn - 2]?.speaker) replies++;
      // In rough notes, with neither speakers nor times, the next line is about something else.
      if (replies > FOLLOWED.replies || (speaker === null && time === undefined)) break;
      if (cut.has(turn) || !text) continue;
      if (!isWork(text, turn)) following.push(turn);
      // "I'm so sorry, forget the pipeline" has not left the subject.
      else if (!SYMPATHY.test(text)) break;
    }
  }
  return following;
}
