import type { Grounding } from "./evidence/grounding.ts";
import type { Claim } from "./evidence/types.ts";
import { flagDueDate } from "./flags/due-date.ts";
import { hintDueDate } from "./hints/due-date.ts";
import type { Problem } from "./levels.ts";
import { type DueDate, findDueDate } from "./tasks/due-date.ts";

export const dueDateProblems = (due: DueDate): Problem[] => [flagDueDate(due) ?? hintDueDate(due) ?? []].flat();

/** Checks the words that say when a task is due, and works out the date. Words that are flagged get no date. */
export function resolveDue(words: string, task: Claim, grounding: Grounding): { date?: string; problems: Problem[] } {
  if (!/[\p{L}\p{N}]/u.test(words)) return { problems: [] };
  const due = findDueDate(words, task, grounding);
  return { ...(due.date && !due.invalid && { date: due.date }), problems: dueDateProblems(due) };
}
