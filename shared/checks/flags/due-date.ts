import { quoted } from "../language/words.ts";
import type { Problem } from "../levels.ts";
import type { DueDate } from "../tasks/due-date.ts";

export function flagDueDate({ words, said, invalid }: DueDate): Problem | undefined {
  const flag = (code: Problem["code"], what: string): Problem => ({
    code,
    message: `The due date ${quoted(words)} ${what}.`,
  });
  if (said === "nowhere") return flag("due_not_said", "is not in the transcript");
  if (invalid === "impossible") return flag("due_impossible", "names a day that is not on the calendar");
  return invalid === "past" ? flag("due_past", "is before the session") : undefined;
}
