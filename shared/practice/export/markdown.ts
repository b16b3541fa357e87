import { formatWhen } from "../../base/dates.ts";
import { FACT_NAMES, factLine, factText } from "../../students/facts.ts";
import type { NoteBlock } from "../../students/notes/blocks.ts";
import { itemText, ownerLabelOf, toBlock } from "../../students/notes/lines.ts";
import { fromMarkdown, toMarkdown } from "../../students/notes/markdown.ts";
import type { ExportedSession, ExportedStudent, StudentsExport } from "./format.ts";

/** How a Markdown export begins. */
export const MARKDOWN_OPENING = "Exported from mentor-desk for reading";

const heading = (level: number, text: string): NoteBlock => ({ kind: "heading", level, text });
const paragraph = (text: string): NoteBlock => ({ kind: "paragraph", text });
const bullet = (text: string): NoteBlock => ({ kind: "bullet", depth: 0, text });
const section = (level: number, title: string, blocks: NoteBlock[]): NoteBlock[] =>
  blocks.length > 0 ? [heading(level, title), ...blocks] : [];

/** Puts the blocks' own headings below one of this level. */
const below = (level: number, blocks: NoteBlock[]): NoteBlock[] =>
  blocks.map((block) => (block.kind === "heading" ? heading(Math.max(level + 1, block.level), block.text) : block));

/** For reading. It cannot be imported. */
export function exportMarkdown({ exportedAt, warnings, students }: StudentsExport): string {
  const blocks = [
    paragraph(`${MARKDOWN_OPENING}, on ${exportedAt.slice(0, 10)}. It includes private notes.`),
    ...warnings.map(({ message }) => paragraph(`Warning: ${message}`)),
    ...students.flatMap(studentBlocks),
  ];
  return `${toMarkdown(blocks)}\n`;
}

function studentBlocks(student: ExportedStudent): NoteBlock[] {
  const { id, name, background, items, sessions } = student;
  const facts = FACT_NAMES.filter((fact) => factText(student, fact) !== "");
  const open = items
    .filter(({ status }) => status === "open")
    .map(({ owner, text, due, since, private: isPrivate }): NoteBlock => {
      const ownerLabel = ownerLabelOf(owner, { student: [name], mentor: [] });
      const line = `${itemText({ ownerLabel, text, due })} (open since ${since})${isPrivate ? " (private)" : ""}`;
      return { kind: "todo", depth: 0, checked: false, text: line };
    });
  return [
    heading(1, name),
    bullet(`Student ID: ${id}`),
    ...facts.map((fact) => bullet(factLine(fact, factText(student, fact)))),
    ...section(2, "Background", below(2, fromMarkdown(background))),
    ...section(2, "Open items", open),
    ...sessions.flatMap(sessionBlocks),
  ];
}

function sessionBlocks(session: ExportedSession): NoteBlock[] {
  const { attendance, minutes, rate, currency, payer, charge, reportSentAt, lines, report = [] } = session;
  const details = {
    Attendance: attendance,
    Minutes: minutes,
    Rate: rate,
    Currency: currency,
    Payer: payer,
    Charge: charge,
    "Report sent": reportSentAt,
  };
  const stated = Object.entries(details).flatMap(([label, value]) => (value === undefined ? [] : `${label}: ${value}`));
  const answers = report.flatMap(({ question, answer }) => [heading(4, question), paragraph(answer)]);
  return [
    heading(2, `Session of ${formatWhen(session)}`),
    paragraph(stated.join(" · ")),
    ...below(2, lines.map(toBlock)),
    ...section(3, "Report", answers),
  ];
}
