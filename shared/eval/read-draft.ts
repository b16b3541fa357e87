import { UNCONFIRMED } from "../base/wording.ts";
import type { Draft } from "../drafting/render/draft-schema.ts";
import type { NoteBlock } from "../students/notes/blocks.ts";
import { fromMarkdown } from "../students/notes/markdown.ts";
import { splitProfile } from "../students/notes/profile.ts";
import { splitByLabel } from "../students/notes/sections.ts";

export type DraftedItem = { line: string; task: string; owner: "student" | "mentor" | "unclear"; due: string | null };

export type DraftContents = {
  actionItems: DraftedItem[];
  earlierItems: { text: string; status: "done" | "open" }[];
  path?: string;
  /** The notes, which hold no quotes, or the whole of a brief. */
  prose: string;
};

/** Reads what the mentor would save, not the model's answer, so that what code does to the answer is scored too. */
export function readDraft(draft: Draft, student: string): DraftContents {
  const blocks = fromMarkdown(draft.notes ?? draft.draft, { escaped: true });
  const todosUnder = (label: RegExp): Extract<NoteBlock, { kind: "todo" }>[] =>
    splitByLabel(blocks, label).inside.filter((block) => block.kind === "todo");
  return {
    actionItems: todosUnder(/^action items$/).map(({ text }) => readItem(text, student)),
    // A replaced item is a plain bullet. Its work is not done, so it counts as open.
    earlierItems: splitByLabel(blocks, /^(earlier|open) action items$/)
      .inside.filter((block) => "depth" in block)
      .map((block) => ({ text: block.text, status: block.kind === "todo" && block.checked ? "done" : "open" })),
    path: splitProfile(blocks).facts.path,
    prose: blocks.flatMap(({ kind, text }) => (kind === "heading" ? [] : text)).join("\n"),
  };
}

function readItem(line: string, student: string): DraftedItem {
  const text = line.replace(UNCONFIRMED, "");
  const isStudents = text.startsWith(`${student}: `);
  return {
    line,
    task: text.slice((isStudents ? student.length : text.indexOf(": ")) + 2).replace(/ \(due [^()]*\)$/, ""),
    owner: isStudents ? "student" : text.startsWith("Owner unclear: ") ? "unclear" : "mentor",
    due: / \(due (\d{4}-\d\d-\d\d)\)$/.exec(text)?.[1] ?? null,
  };
}
