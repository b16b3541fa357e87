import { quoted } from "../language/words.ts";
import type { Problem } from "../levels.ts";
import type { DueDate } from "../tasks/due-date.ts";

export function hintDueDate({ words, said, changedAt }: DueDate): Problem | undefined {
  const hint = (code: Problem["code"], what: string): Problem => ({
    code,
    message: `The due date ${quoted(words)} ${what}.`,
  });
  if (said === "elsewhere") return hint("due_not_cited", "came up, but not in the quoted turns");
  if (said === "of another task" || said === "of the next meeting")
    return hint("due_of_other_task", `may have been said ${said}`);
  return changedAt ? hint("due_changed", `may have been changed in turn ${changedAt}`) : undefined;
}
