import { resolveDue } from "../../checks/check-due-date.ts";
import { checkDone } from "../../checks/flags/finished-work.ts";
import { checkOwner } from "../../checks/hints/owner.ts";
import { copyOf, type Item } from "../../students/items.ts";
import { itemText, ownerLabelOf } from "../../students/notes/lines.ts";
import { inert } from "../inert.ts";
import { withoutFullStop } from "../render/report-text.ts";
import type { CheckInput } from "../workflow.ts";
import {
  type CheckedLine,
  checkedLine,
  citedLine,
  flaggedLine,
  isFlagged,
  plainLine,
  withProblems,
} from "./checked-answer.ts";
import type { EarlierItems, SessionAnswer } from "./session-schema.ts";

type ActionItem = SessionAnswer["actionItems"][number];

export const ACTION_ITEMS_TITLE = "Action items";

/** The model gives the words that say when it is due, and code works out the date. Words with no single date stay as words. */
export function actionItemLine({ text, owner, status, dueWords, cites }: ActionItem, input: CheckInput): CheckedLine {
  const line = checkedLine({ text, cites, isTask: true }, input);
  const { evidence } = input.readCitations(cites);
  const due = resolveDue(dueWords ?? "", { text, evidence }, input.grounding);
  // A suggestion is nobody's task yet.
  const ownerDoubts = status === "agreed" ? checkOwner(owner, evidence, input.grounding, text) : [];
  const undated = dueWords?.trim() && !due.date ? ` (due "${inert(dueWords)}")` : "";
  const agreed = {
    owner,
    ownerLabel: ownerName(owner, input),
    text: withoutFullStop(line.text) + undated,
    due: due.date,
    status: "open",
  } as const;
  return {
    ...withProblems(line, ...ownerDoubts, ...due.problems),
    text: itemText(agreed),
    // Only what was agreed is an item, so a suggestion never comes back as open.
    ...(status === "agreed" && { item: agreed }),
  };
}

function ownerName(owner: ActionItem["owner"], { job, roles }: CheckInput): string {
  const speakers = [...roles].flatMap(([label, role]) => (role === "mentor" ? inert(label) : []));
  return ownerLabelOf(owner, { student: [job.student.name], mentor: [...(job.mentorNames ?? []), ...speakers] });
}

/** The mentor approved or typed these words, so they are kept as they are, links included. */
export function openItemLine(item: Item, { record }: CheckInput): CheckedLine {
  const { kind: _kind, depth: _depth, ...copy } = copyOf(item);
  // The student may have been renamed since.
  if (copy.owner === "student" && copy.ownerLabel) copy.ownerLabel = record.name;
  return { ...plainLine(itemText(copy)), item: copy };
}

/** Lists every earlier open item. One closes only if the model was shown it, and its evidence is not flagged. */
export function earlierItemLines(answers: EarlierItems, input: CheckInput): CheckedLine[] {
  const { openItems, shownItems } = input.history;
  const lines = openItems.map((item): CheckedLine => {
    const stillOpen = openItemLine(item, input);
    const number = shownItems.indexOf(item) + 1;
    if (number === 0) return stillOpen;
    const answer = answers.find((each) => each.item === number);
    if (!answer) {
      const message = `The draft does not say whether open item ${number} is done, so it stays open.`;
      return withProblems(stillOpen, { code: "open_item_dropped", message });
    }
    const { status, cites } = answer;
    const { evidence, problems } = citedLine(
      { text: stillOpen.text, cites },
      input,
      status === "open" ? "optional" : "required",
    );
    const denied =
      status === "done" ? checkDone(stillOpen.text, input.readCitations(cites).evidence, input.grounding) : [];
    const line = withProblems({ ...stillOpen, evidence, problems }, ...denied);
    if (status === "open" || isFlagged(line) || !line.item) return line;
    const text = status === "done" ? line.text : `${line.text} (replaced)`;
    return { ...line, text, item: { ...line.item, status, since: undefined } };
  });
  const unknown = answers
    .filter((answer) => !shownItems[answer.item - 1])
    .map(({ item }) =>
      flaggedLine(`Earlier item ${item}`, "unknown_item", `The last notes have no open item ${item}.`),
    );
  return [...lines, ...unknown];
}
