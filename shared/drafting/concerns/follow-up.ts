import { clausesIn } from "../../checks/language/clauses.ts";
import { uncommonStemsIn } from "../../checks/language/everyday-words.ts";
import { isTaskVerb } from "../../checks/language/verbs.ts";
import { stemsIn } from "../../checks/language/words.ts";
import { type Task, taskIn } from "../../checks/tasks/task.ts";
import type { Turn } from "../../transcript/types.ts";

/** Limits in changes of speaker, and in turns, which may be single subtitle cues. */
const MAX_FOLLOW_UP = { replies: 4, turns: 12 };

export const BACK_TO_WORK =
  /\b(?:anyway|back to|move on|carry on|get (?:on|started)|let['’]s (?:look|see|start)|look at the|share (?:my|your) screen)\b/i;

const REPORTS_WORK =
  /\bI(?:['’]ve| have)? (?:\w+ )?(?:finished|built|rebuilt|fixed|wrote|deployed|stuck)\b|\bstuck on\b/i;
const SYMPATHY = /\b(?:sorry|telling me|told me)\b/i;

const tasksIn = (turns: readonly Turn[], turn: number): Task[] =>
  clausesIn(turns, turn)
    .flatMap((clause) => taskIn(clause) ?? [])
    .filter(({ verb, isConcrete, isLater }) => isTaskVerb(verb) && (isConcrete || isLater));

/** The uncommon words of the work: those said before the first disclosure, and those in the session's tasks. */
function workStems(cut: ReadonlySet<number>, turns: readonly Turn[]): Set<string> {
  const first = turns.findIndex((_, at) => cut.has(at + 1));
  const texts = turns.flatMap(({ text }, at) => {
    if (at < first) return text;
    return cut.has(at + 1) ? [] : tasksIn(turns, at + 1).map((task) => task.text);
  });
  return new Set(uncommonStemsIn(texts.join(" ")).filter((stem) => stem.length > 2));
}

/**
 * The turns after a disclosure, until the conversation returns to work. They often reveal more in different words ("The
 * tablets make me foggy"). A turn that sets a task or mentions the project is never included.
 */
export function followUpTurns(cut: ReadonlySet<number>, turns: readonly Turn[]): number[] {
  const terms = workStems(cut, turns);
  const isWork = (text: string, turn: number): boolean =>
    BACK_TO_WORK.test(text) ||
    REPORTS_WORK.test(text) ||
    [...stemsIn(text)].some((stem) => terms.has(stem)) ||
    tasksIn(turns, turn).length > 0;

  const following: number[] = [];
  for (const start of [...cut].filter((turn) => !cut.has(turn - 1))) {
    let replies = 0;
    for (const [ahead, { speaker, text, start: time }] of turns.slice(start, start + MAX_FOLLOW_UP.turns).entries()) {
      const turn = start + ahead + 1;
      if (speaker === null || speaker !== turns[turn - 2]?.speaker) replies++;
      // In rough notes, with neither speakers nor times, the next line is about something else.
      if (replies > MAX_FOLLOW_UP.replies || (speaker === null && time === undefined)) break;
      if (cut.has(turn) || !text) continue;
      if (!isWork(text, turn)) following.push(turn);
      // "I'm so sorry, forget the pipeline" mentions work, but the personal conversation goes on.
      else if (!SYMPATHY.test(text)) break;
    }
  }
  return following;
}
