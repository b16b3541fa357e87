import type { Notice } from "../../base/errors.ts";
import { foldedWords } from "../../base/text.ts";
import { UNCONFIRMED } from "../../base/wording.ts";
import { isHint, type Problem } from "../../checks/levels.ts";
import { itemIdOf, type NoteLine } from "../../students/notes/lines.ts";
import { ACTION_ITEMS_TITLE } from "../answer/action-items.ts";
import { type CheckedAnswer, type CheckedLine, isFlagged, type ReportAnswer } from "../answer/checked-answer.ts";
import { inert } from "../inert.ts";
import type { DraftAnswer, DraftLine, DraftSection, ShownClaim } from "./draft-schema.ts";

export const sectionIdOf = (title: string): string => foldedWords(title).join("-");

/** A problem's message may quote the model. */
const toNotice = ({ code, message }: Problem): Notice => ({ code, message: inert(message) });

/** A line's text, its evidence and the doubts about it. */
export function shownLine(line: CheckedLine): Omit<ShownClaim, "section"> {
  const hints = line.problems.filter(isHint).map(toNotice);
  return {
    text: line.text,
    flagged: isFlagged(line),
    reasons: line.problems.filter((problem) => !isHint(problem)).map(toNotice),
    ...(hints.length > 0 && { hints }),
    evidence: line.evidence,
  };
}

/** The draft as data. New items get their ids here, from the run's, so that every save of it gives the same ones. */
export function toSections({ notes = [], shown }: CheckedAnswer, runId: string): DraftSection[] {
  let count = 0;

  function toLine(line: CheckedLine): DraftLine {
    const { item, milestone, fact, agenda } = line;
    const id = `line-${++count}`;
    return {
      id,
      ...shownLine(line),
      ...(item && { item: { id: itemIdOf(`${runId} ${id}`), ...item } }),
      ...(milestone && { milestone }),
      ...(fact && { fact }),
      ...(agenda && { agenda }),
    };
  }

  return [...notes, ...shown].map((section) => ({
    id: sectionIdOf(section.title),
    title: section.title,
    saved: notes.includes(section),
    lines: section.lines.map(toLine),
    ...(section.whenEmpty && { whenEmpty: section.whenEmpty }),
  }));
}

/** A report's answer as data. An objective names its action item's line, so that it can follow an edit to that line. */
export function toDraftAnswer(
  { question: { id, question, limit, kind, options, forStudent }, answer, lines }: ReportAnswer,
  sections: readonly DraftSection[],
): DraftAnswer {
  const agreed = sections.find(({ title }) => title === ACTION_ITEMS_TITLE)?.lines ?? [];
  const toLine = ({ objective, ...line }: CheckedLine, at: number): DraftLine => {
    const item = objective && agreed[objective.item];
    return {
      id: `${id}-sentence-${at + 1}`,
      ...shownLine(line),
      ...(item && { objective: { line: item.id, doneWhen: objective.doneWhen } }),
    };
  };
  return {
    id,
    question,
    answer,
    limit,
    kind,
    ...(options && { options }),
    ...(forStudent === false && { forStudent }),
    flagged: lines.some(isFlagged),
    lines: lines.map(toLine),
  };
}

/** A flagged line that nobody has read is saved with a mark, so that the next brief does not take it for a fact. */
export function savedLine({ text, flagged, item, milestone }: DraftLine, { unread = false } = {}): NoteLine {
  const isUnconfirmed = flagged && unread;
  if (item) return { kind: "item", depth: 0, ...item, ...(isUnconfirmed && !item.copy && { unconfirmed: true }) };
  if (milestone && !isUnconfirmed) return { kind: "milestone", ...milestone };
  return { kind: "bullet", depth: 0, text: isUnconfirmed ? text + UNCONFIRMED : text };
}

/** A section with no lines is saved with its `whenEmpty`, or not at all. */
export function savedSection({ title, whenEmpty }: DraftSection, lines: NoteLine[]): NoteLine[] {
  const body: NoteLine[] = lines.length === 0 && whenEmpty ? [{ kind: "paragraph", text: whenEmpty }] : lines;
  return body.length > 0 ? [{ kind: "heading", level: 2, text: title }, ...body] : [];
}

/** What approval saves of a draft that was not edited. */
export const savedLines = (sections: readonly DraftSection[], options: { unread?: boolean } = {}): NoteLine[] =>
  sections
    .filter(({ saved }) => saved)
    .flatMap((section) =>
      savedSection(
        section,
        section.lines.map((line) => savedLine(line, options)),
      ),
    );
