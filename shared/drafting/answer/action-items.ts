import type { Notice } from "../../base/errors.ts";
import type { Evidence } from "../../checks/evidence/types.ts";
import type { Statement } from "../../checks/flags/claims.ts";
import { resolveDue } from "../../checks/flags/due-date.ts";
import { checkDone } from "../../checks/flags/finished-work.ts";
import { checkOwner } from "../../checks/flags/owner.ts";
import type { OpenItem } from "../../students/open-items.ts";
import { inert } from "../inert.ts";
import type { CheckInput } from "../workflow.ts";
import { checkedLine, flaggedLine, isFlagged, type Line, plainLine, withProblems } from "./checked-answer.ts";
import type { EarlierItems, SessionAnswer } from "./session-schema.ts";

type ActionItem = SessionAnswer["actionItems"][number];

export const withoutFullStop = (text: string): string => text.replace(/(?<!\.)\.$/, "");

/** The model gives the words that were said, and code works out the date. Words with no single date stay as words. */
export function dueOf(
  words: string | null,
  evidence: Evidence[],
  { grounding }: CheckInput,
): { suffix: string; problems: Notice[] } {
  if (!words?.trim()) return { suffix: "", problems: [] };
  const { date, problems } = resolveDue(words, evidence, grounding);
  return { suffix: date ? ` (due ${date})` : ` (due "${inert(words)}")`, problems };
}

export function actionItemLine(item: ActionItem, input: CheckInput): Line {
  const task: Statement = { ...item, isTask: true };
  const line = checkedLine(task, input.grounding);
  const due = dueOf(item.dueWords, item.evidence, input);
  return {
    ...withProblems(line, ...checkOwner(item.owner, item.evidence, input.grounding, item.text), ...due.problems),
    text: `${ownerName(item.owner, input)}: ${withoutFullStop(line.text)}${due.suffix}`,
    // Only agreed items become to-dos, so a suggestion never comes back as an open item.
    ...(item.status === "agreed" && { todo: "open" }),
  };
}

function ownerName(owner: ActionItem["owner"], { job, roles }: CheckInput): string {
  if (owner === "unclear") return "Owner unclear";
  if (owner === "student") return job.student.name;
  return inert([...roles].find(([, role]) => role === "mentor")?.[0] ?? "Mentor");
}

export const openItemLine = ({ text, since }: OpenItem): Line => ({
  ...plainLine(inert(text)),
  todo: "open",
  openSince: since,
});

/** Lists every earlier open item, even if the model left it out. It closes only if its evidence passes the checks. */
export function earlierItemLines(answers: EarlierItems, input: CheckInput): Line[] {
  const open = input.context.notes.openItems;
  const lines = open.map((item): Line => {
    const stillOpen = openItemLine(item);
    const answer = answers.find((each) => each.item === item.item);
    if (!answer) {
      const message = `The draft does not say whether open item ${item.item} is done, so it stays open.`;
      return withProblems(stillOpen, { code: "open_item_dropped", message });
    }
    // The mentor has already approved the item's text, so only the quotes are checked.
    const { status } = answer;
    const { evidence, problems } = checkedLine(
      { text: status, evidence: answer.evidence },
      input.grounding,
      status === "open" ? "optional" : "required",
    );
    const denied = status === "done" ? checkDone(item.text, answer.evidence, input.grounding) : [];
    const line = withProblems({ ...stillOpen, evidence, problems }, ...denied);
    if (status === "open" || isFlagged(line)) return line;
    // A replaced item is saved as a plain bullet, so later briefs count it as neither open nor done.
    return status === "done"
      ? { text: line.text, evidence, problems, todo: "done" }
      : { text: `${line.text} (replaced)`, evidence, problems };
  });
  const unknown = answers
    .filter((answer) => !open.some(({ item }) => item === answer.item))
    .map(({ item }) =>
      flaggedLine(`Earlier item ${item}`, "unknown_item", `The last notes have no open item ${item}.`),
    );
  return [...lines, ...unknown];
}
