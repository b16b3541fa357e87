import { ACTION_ITEMS_TITLE } from "../drafting/answer/action-items.ts";
import type { Draft } from "../drafting/render/draft-schema.ts";
import { savedLines } from "../drafting/render/sections.ts";
import { type Owner, toBlock } from "../students/notes/lines.ts";
import { splitProfile } from "../students/notes/profile.ts";

export type DraftedItem = { line: string; task: string; owner: Owner; due: string | null };

export type DraftContents = {
  actionItems: DraftedItem[];
  earlierItems: { text: string; status: "done" | "open" }[];
  path?: string;
  /** The notes, which hold no quotes, or the whole of a brief. */
  prose: string;
};

/** Reads what the mentor would save, not the model's answer, so that what code does to the answer is scored too. */
export function readDraft({ sections = [], notes }: Draft): DraftContents {
  const saved = savedLines(sections);
  const lines = sections.flatMap((section) => section.lines);
  const agreed = sections.find(({ title }) => title === ACTION_ITEMS_TITLE)?.lines ?? [];
  const prose =
    notes === undefined
      ? sections.flatMap(({ lines, whenEmpty = [] }) => (lines.length > 0 ? lines.map(({ text }) => text) : whenEmpty))
      : saved.flatMap((line) => (line.kind === "heading" ? [] : toBlock(line).text));
  return {
    actionItems: agreed.flatMap(({ text, item }) =>
      item ? { line: text, task: item.text, owner: item.owner, due: item.due ?? null } : [],
    ),
    // A replaced item's work is not done, so it counts as open.
    earlierItems: lines.flatMap(({ text, item }) =>
      item?.copy ? { text, status: item.status === "done" ? "done" : "open" } : [],
    ),
    path: splitProfile(saved).facts.path,
    prose: prose.join("\n"),
  };
}
