import type { Notice } from "../../base/errors.ts";
import { foldedWords } from "../../base/text.ts";
import { UNCONFIRMED } from "../../base/wording.ts";
import { itemIdOf, type NoteLine } from "../../students/notes/lines.ts";
import { type CheckedAnswer, type CheckedLine, isFlagged } from "../answer/checked-answer.ts";
import { inert } from "../inert.ts";
import type { DraftLine, DraftSection } from "./draft-schema.ts";

export const sectionIdOf = (title: string): string => foldedWords(title).join("-");

/** A problem's message may quote the model. */
export const reasonsOf = (line: CheckedLine): Notice[] =>
  line.problems.map(({ code, message }) => ({ code, message: inert(message) }));

/** The draft as data. New items get their ids here, from the run's, so that every save of it gives the same ones. */
export function toSections({ notes = [], shown }: CheckedAnswer, runId: string): DraftSection[] {
  let count = 0;

  function toLine(line: CheckedLine): DraftLine {
    const { text, evidence, item, milestone, fact } = line;
    const id = `line-${++count}`;
    return {
      id,
      text,
      flagged: isFlagged(line),
      reasons: reasonsOf(line),
      evidence,
      ...(item && { item: { id: itemIdOf(`${runId} ${id}`), ...item } }),
      ...(milestone && { milestone }),
      ...(fact && { fact }),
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
