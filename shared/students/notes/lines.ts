import * as z from "zod";
import { isCalendarDate } from "../../base/dates.ts";
import { collapseSpace, fold, sha256 } from "../../base/text.ts";
import { UNCONFIRMED } from "../../base/wording.ts";
import { type NoteBlock, proseBlock } from "./blocks.ts";

// A session's notes as typed lines, and the one codec between them and note blocks.

export const OWNERS = ["student", "mentor", "unclear"] as const;
export type Owner = (typeof OWNERS)[number];

export const ITEM_STATUSES = ["open", "done", "dropped", "replaced"] as const;
export type ItemStatus = (typeof ITEM_STATUSES)[number];

export const itemLine = z.object({
  kind: z.literal("item"),
  depth: z.number(),
  id: z.string(),
  owner: z.enum(OWNERS),
  /** The words that name the owner, such as `Maya Okafor`. Absent if the line names none. */
  ownerLabel: z.string().optional(),
  text: z.string(),
  due: z.string().optional(),
  /** It was flagged in the draft, and approved as it was. */
  unconfirmed: z.literal(true).optional(),
  /** When it was agreed, if that was before this session. */
  since: z.string().optional(),
  status: z.enum(ITEM_STATUSES),
  /** The item was agreed in another session, and this line says what had become of it. It can close it, not create it. */
  copy: z.literal(true).optional(),
  /** It was saved by format 1 or written by hand, so `id` is derived. See `legacy.ts`. */
  legacy: z.literal(true).optional(),
});
export type ItemLine = z.output<typeof itemLine>;

export const milestoneLine = z.object({
  kind: z.literal("milestone"),
  project: z.string(),
  name: z.string(),
  percent: z.number(),
});
export type MilestoneLine = z.output<typeof milestoneLine>;

export const noteLine = z.discriminatedUnion("kind", [...proseBlock.options, itemLine, milestoneLine]);
export type NoteLine = z.output<typeof noteLine>;

/** The names by which a line's owner is recognised. */
export type People = { student: readonly string[]; mentor: readonly string[] };

export const UNCLEAR_OWNER = "Owner unclear";
export const EARLIER_ITEMS_TITLE = "Earlier action items";
export const PROGRESS_TITLE = "Progress";

export const peopleOf = (
  student: { name: string; facts: { aliases?: string[] } },
  mentor: readonly string[],
): People => ({
  student: [student.name, ...(student.facts.aliases ?? [])],
  mentor,
});

export const ownerLabelOf = (owner: Owner, people: People): string =>
  owner === "unclear" ? UNCLEAR_OWNER : (people[owner][0] ?? "Mentor");

export const isItem = (line: NoteLine): line is ItemLine => line.kind === "item";

/** The same `seed` always names the same item. */
export const itemIdOf = (seed: string): string => `itm_${sha256(`item ${seed}`).slice(0, 10)}`;

/** `Maya Okafor: Redo the query (due 2026-12-25)`. */
export function itemText(item: Pick<ItemLine, "ownerLabel" | "text" | "due" | "unconfirmed">): string {
  const { ownerLabel, text, due, unconfirmed } = item;
  return `${ownerLabel ? `${ownerLabel}: ` : ""}${text}${due ? ` (due ${due})` : ""}${unconfirmed ? UNCONFIRMED : ""}`;
}

export const milestoneText = ({ project, percent, name }: Omit<MilestoneLine, "kind">): string =>
  `${project}: ${percent}% (${name})`;

export function toBlock(line: NoteLine): NoteBlock {
  if (line.kind === "milestone") return { kind: "bullet", depth: 0, text: milestoneText(line) };
  if (line.kind !== "item") return line;
  const { depth, status, since } = line;
  const text = itemText(line) + (since ? ` (open since ${since})` : "");
  if (status === "replaced") return { kind: "bullet", depth, text: `${text} (replaced)` };
  return { kind: "todo", depth, checked: status !== "open", text: status === "dropped" ? `${text} (dropped)` : text };
}

export type ItemFields = Omit<ItemLine, "id" | "copy" | "legacy">;

const CLOSED = / \((dropped|replaced)\)$/;
const OPEN_SINCE = / \(open since (\d{4}-\d\d-\d\d)\)/;
const DUE = / \(due (\d{4}-\d\d-\d\d)\)$/;

/**
 * The inverse of `toBlock`, for a to-do or for a bullet that ends in `(replaced)` or `(dropped)`.
 * Give `knownOwner` if the store kept one. A label that is in none of `people` then still counts as that owner's.
 */
export function readItem(block: NoteBlock, people: People, knownOwner?: Owner): ItemFields | undefined {
  const closed = CLOSED.exec(block.text)?.[1];
  if (!("depth" in block) || (block.kind !== "todo" && !closed)) return undefined;
  let text = collapseSpace(block.text.replace(CLOSED, ""));

  function takeDate(pattern: RegExp): string | undefined {
    const date = pattern.exec(text)?.[1];
    if (!date || !isCalendarDate(date)) return undefined;
    text = text.replace(pattern, "");
    return date;
  }

  const since = takeDate(OPEN_SINCE);
  const unconfirmed = text.endsWith(UNCONFIRMED);
  if (unconfirmed) text = text.slice(0, -UNCONFIRMED.length);
  const due = takeDate(DUE);
  const isChecked = block.kind === "todo" && block.checked;
  return {
    kind: "item",
    depth: block.depth,
    ...readOwner(text, people, knownOwner),
    ...(due && { due }),
    ...(unconfirmed && { unconfirmed }),
    ...(since && { since }),
    status: ITEM_STATUSES.find((status) => status === closed) ?? (isChecked ? "done" : "open"),
  };
}

function readOwner(line: string, people: People, known?: Owner): Pick<ItemLine, "owner" | "ownerLabel" | "text"> {
  const [, ownerLabel, text] = /^(.{1,200}?): (.+)$/s.exec(line) ?? [];
  if (!ownerLabel || !text) return { owner: known ?? "unclear", text: line };
  const named = ownerNamed(ownerLabel, people);
  if (named) return { owner: named, ownerLabel, text };
  return known && known !== "unclear" ? { owner: known, ownerLabel, text } : { owner: "unclear", text: line };
}

function ownerNamed(label: string, people: People): Owner | undefined {
  const words = fold(label);
  if (words === fold(UNCLEAR_OWNER)) return "unclear";
  const isOneOf = (names: readonly string[]): boolean => names.some((name) => `${fold(name)} `.startsWith(`${words} `));
  const isStudent = isOneOf([...people.student, "Student"]);
  const isMentor = isOneOf([...people.mentor, "Mentor", "Me"]);
  if (!words || isStudent === isMentor) return undefined;
  return isStudent ? "student" : "mentor";
}

/** The inverse of `milestoneText`. Only the first line under the Progress heading can be a milestone. */
export function readMilestone(block: NoteBlock, previous: NoteBlock | undefined): MilestoneLine | undefined {
  if (block.kind !== "bullet" || block.depth > 0) return undefined;
  if (previous?.kind !== "heading" || previous.text !== PROGRESS_TITLE) return undefined;
  const [, project, percent, name] = /^(.+?): (\d{1,3}(?:\.\d+)?)% \((.+)\)$/.exec(block.text) ?? [];
  if (!project || !name || block.text.endsWith(UNCONFIRMED) || Number(percent) > 100) return undefined;
  return { kind: "milestone", project, name, percent: Number(percent) };
}

/** Any block that is not an item. */
export const readProse = (block: NoteBlock, previous: NoteBlock | undefined): NoteLine =>
  readMilestone(block, previous) ??
  (block.kind === "todo" ? { kind: "bullet", depth: block.depth, text: block.text } : block);
