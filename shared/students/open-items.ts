import { isCalendarDate } from "../base/dates.ts";
import { collapseSpace, fold } from "../base/text.ts";
import type { NoteBlock } from "./notes/blocks.ts";

export type OpenItem = { text: string; since: string };

const OPEN_SINCE = / \(open since (\d{4}-\d{2}-\d{2})\)/;

/** An item keeps its first date in its own text, so its age survives being carried from session to session. */
export const carriedText = ({ text, since }: OpenItem): string => `${text} (open since ${since})`;

export function openItems(blocks: readonly NoteBlock[], sessionDate: string): OpenItem[] {
  const todos: (OpenItem & { key: string; heading: string; checked: boolean })[] = [];
  let heading = "";
  for (const block of blocks) {
    if (block.kind === "heading") heading = fold(block.text);
    if (block.kind !== "todo") continue;
    const stated = OPEN_SINCE.exec(block.text)?.[1] ?? "";
    const text = collapseSpace(block.text.replace(OPEN_SINCE, ""));
    const since = isCalendarDate(stated) ? stated : sessionDate;
    if (text) todos.push({ text, since, key: fold(text) || text, heading, checked: block.checked });
  }
  // Notes saved twice for one session repeat their items, and a tick on either copy closes both.
  // Under another heading it is another item: last week's homework, done and set again.
  const ticked = new Set(todos.filter(({ checked }) => checked).map(({ heading, key }) => `${heading}/${key}`));
  const open = new Map<string, OpenItem>();
  for (const { text, since, key, heading } of todos) {
    const earlier = open.get(key);
    if (!ticked.has(`${heading}/${key}`) && !(earlier && earlier.since <= since)) open.set(key, { text, since });
  }
  return [...open.values()];
}
