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

/** The model gives the words that were said; the date is code's. Words that name no single day are shown as they are. */
export function dueOf(
  words: string | null,
  evidence: Evidence[],
  { grounding }: CheckInput,
): { suffix: string; problems: Notice[] } {
  if (!words?.trim()) return { suffix: "", problems: [] };
  const { date, problems } = resolveDue(words, evidence, grounding);
  return { suffix: date ? ` (due ${date})` : ` (due "${inert(words)}")`, problems };
}

export function actionItemLine(item: ActionItem, review: CheckInput): Line {
  const task: Statement = { ...item, isTask: true };
  const line = checkedLine(task, review.grounding);
  const due = dueOf(item.dueWords, item.evidence, review);
  return {
    ...withProblems(line, ...checkOwner(item.owner, item.evidence, review.grounding, item.text), ...due.problems),
    text: `${ownerName(item.owner, review)}: ${withoutFullStop(line.text)}${due.suffix}`,
    // A suggestion is no to-do, so it never comes back as an open item.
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

/** Every item that was open comes back, whatever the model says. Only sound evidence ticks or replaces one. */
export function earlierItemLines(answers: EarlierItems, review: CheckInput): Line[] {
  const open = review.context.notes.openItems;
  const lines = open.map((item): Line => {
    const stillOpen = openItemLine(item);
    const answer = answers.find((each) => each.item === item.item);
    if (!answer) {
      const message = `The draft does not say whether open item ${item.item} is done, so it stays open.`;
      return withProblems(stillOpen, { code: "open_item_dropped", message });
    }
    // The item's own words are the mentor's, not a claim; only the quotes are checked.
    const { status } = answer;
    const { evidence, problems } = checkedLine(
      { text: status, evidence: answer.evidence },
      review.grounding,
      status === "open" ? "optional" : "required",
    );
    const denied = status === "done" ? checkDone(item.text, answer.evidence, review.grounding) : [];
    const line = withProblems({ ...stillOpen, evidence, problems }, ...denied);
    if (status === "open" || isFlagged(line)) return line;
    // A replaced item is saved as a plain bullet, which is neither carried on nor taken for done.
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
