import { DRAFT_HEADINGS, UNCONFIRMED } from "../../base/wording.ts";
import type { DraftLine, DraftSection, ShownClaim } from "../../drafting/render/draft-schema.ts";
import type { NoteBlock } from "../../students/notes/blocks.ts";
import { readItem } from "../../students/notes/lines.ts";
import { fromMarkdown } from "../../students/notes/markdown.ts";
import type { RunRecord } from "../record.ts";

const OWN_FIELDS = Object.values(DRAFT_HEADINGS);

/**
 * Sections to show for a run whose notes exist only as text: one of the first release, or one that the mentor rewrote.
 * A line that still reads as one of the draft's claims gets that claim's evidence and flags.
 */
export function sectionsFromText({ output, student }: RunRecord, notes: string | undefined): DraftSection[] {
  const unused = new Set(output?.claims);
  let count = 0;

  function toLine(block: NoteBlock, title: string): DraftLine {
    const text = block.text.replace(/^⚠ /, "");
    const claim = [...unused].find((each) => each.section === title && isTextOf(text, each));
    if (claim) unused.delete(claim);
    const { flagged = false, reasons = [], evidence = [] } = claim ?? {};
    const item = readItem({ ...block, text }, { student: [student.name], mentor: [] });
    const id = `text-${++count}`;
    return { id, text, flagged, reasons, evidence, ...(item && { item: { ...item, id } }) };
  }

  const read = (groups: Group[], saved: boolean): DraftSection[] =>
    groups.map(({ title, blocks }) => ({
      id: `text-${++count}`,
      title,
      saved,
      lines: blocks.map((block) => toLine(block, title)),
    }));

  const shown = output?.sections?.filter(({ saved }) => !saved) ?? read(shownIn(output?.draft ?? ""), false);
  return [...read(byHeading(notes ?? ""), true), ...shown];
}

const isTextOf = (line: string, { text }: ShownClaim): boolean => line === text || line === text + UNCONFIRMED;

type Group = { title: string; level: number; blocks: NoteBlock[] };

/** The parts of a first-release draft that the run has no field for. For a brief, that is all of them. */
const shownIn = (draft: string): Group[] =>
  byHeading(draft.replace(/^ *> .*$/gm, "")).filter(({ level, title }) => level === 2 && !OWN_FIELDS.includes(title));

function byHeading(markdown: string): Group[] {
  const groups: Group[] = [{ title: "", level: 0, blocks: [] }];
  for (const block of fromMarkdown(markdown, { escaped: true })) {
    if (block.kind === "heading") groups.push({ title: block.text, level: block.level, blocks: [] });
    else groups.at(-1)?.blocks.push(block);
  }
  return groups.filter(({ title, blocks }) => title || blocks.length > 0);
}
