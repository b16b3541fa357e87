import { fold } from "../base/text.ts";
import { type LegacyOptions, withoutLegacy } from "./legacy.ts";
import { type ItemLine, type ItemStatus, isItem, type NoteLine, toBlock } from "./notes/lines.ts";
import { withoutPrivate } from "./notes/sections.ts";
import type { Session } from "./session.ts";

// An item is open if some session agreed it and no line anywhere closes it. Nothing else is stored, so the order in
// which sessions are saved cannot lose or revive an item, and removing a session undoes exactly what it did.

export type Item = Pick<ItemLine, "id" | "owner" | "ownerLabel" | "text" | "due" | "unconfirmed" | "status"> & {
  /** The session in which it was agreed. */
  sessionId: string;
  since: string;
  /** True if any line about it is private. */
  private?: true;
  /** Its own id, and those of later lines that repeat it word for word. */
  lineIds: string[];
};

type Mention = { line: ItemLine; session: Session; heading: string; isPrivate: boolean };

/** Every item of one student, oldest first. The time taken grows in step with the number of lines. */
export function itemsOf(sessions: readonly Session[], options: LegacyOptions): Item[] {
  const items: Item[] = [];
  const byId = new Map<string, Item>();
  const openByText = new Map<string, Set<Item>>();
  const copiesOfLaterItems: Mention[] = [];

  function apply(item: Item, { line, isPrivate }: Mention): void {
    if (isPrivate) item.private = true;
    if (line.status === "open") return;
    item.status = line.status;
    openByText.get(item.text)?.delete(item);
  }

  function add({ line, session }: Mention): Item {
    const { id, owner, ownerLabel, text, due, unconfirmed, since = session.when.date } = line;
    const fields = { id, owner, ownerLabel, text, due, unconfirmed, since };
    const item: Item = { ...fields, status: "open", sessionId: session.id, lineIds: [] };
    items.push(item);
    openByText.set(text, (openByText.get(text) ?? new Set<Item>()).add(item));
    return item;
  }

  for (const session of withoutLegacy(sessions, options)) {
    const mentions = mentionsIn(session);
    // Closings go first: last week's homework can be done and set again in one session.
    for (const mention of mentions.filter(({ line }) => line.copy)) {
      const item = byId.get(mention.line.id);
      if (item) apply(item, mention);
      else copiesOfLaterItems.push(mention);
    }
    const own = mentions.filter(({ line }) => !line.copy);
    // Notes that were saved twice repeat their items under the same heading, and a tick on either closes both.
    const closedHere = new Map<string, Item>();
    for (const mention of own.toSorted((a, b) => Number(a.line.status === "open") - Number(b.line.status === "open"))) {
      const { line, heading } = mention;
      const key = JSON.stringify([heading, line.owner, line.text, line.due]);
      const item =
        byId.get(line.id) ?? closedHere.get(key) ?? firstMatch(openByText.get(line.text), mention) ?? add(mention);
      byId.set(line.id, item);
      item.lineIds.push(line.id);
      if (line.status !== "open") closedHere.set(key, item);
      apply(item, mention);
    }
  }
  for (const mention of copiesOfLaterItems) {
    const item = byId.get(mention.line.id);
    if (item) apply(item, mention);
  }
  return items;
}

/** A line is about an open item with exactly its text. If the item is an earlier session's, it may omit owner and date. */
function firstMatch(sameText: Iterable<Item> = [], { line: { owner, due }, session }: Mention): Item | undefined {
  for (const item of sameText) {
    const isEarlier = item.sessionId !== session.id;
    const isSameOwner = owner === item.owner || (isEarlier && owner === "unclear");
    if (isSameOwner && (due === item.due || (isEarlier && !due))) return item;
  }
  return undefined;
}

function mentionsIn(session: Session): Mention[] {
  const blocks = session.lines.map(toBlock);
  const shareable = new Set(withoutPrivate(blocks));
  let heading = "";
  return session.lines.flatMap((line, at) => {
    if (line.kind === "heading") heading = fold(line.text);
    const block = blocks[at];
    return isItem(line) && block ? [{ line, session, heading, isPrivate: !shareable.has(block) }] : [];
  });
}

/** The line by which a later session refers to the item. */
export const copyOf = ({ id, owner, ownerLabel, text, due, unconfirmed, since }: Item): ItemLine => ({
  kind: "item",
  depth: 0,
  ...{ id, owner, ownerLabel, text, due, unconfirmed, since },
  status: "open",
  copy: true,
});

export const findItem = (items: readonly Item[], id: string): Item | undefined =>
  items.find(({ lineIds }) => lineIds.includes(id));

/**
 * The sessions as they must be for the item to have `status`. Those that need no change are returned as they were given.
 * Closing marks the item where it was agreed. Reopening clears every line that closes it.
 */
export function withItemStatus(sessions: readonly Session[], id: string, status: ItemStatus, today: string): Session[] {
  let current = [...sessions];
  // A ticked line with the same text can attach to the item once it is open, so repeat until nothing closes it.
  for (;;) {
    const item = findItem(itemsOf(current, { today }), id);
    if (!item || item.status === status) return current;
    const changed = (line: NoteLine): NoteLine => {
      if (!isItem(line) || !item.lineIds.includes(line.id) || line.status === status) return line;
      return line.copy && line.status === "open" ? line : { ...line, status };
    };
    current = current.map((session) => {
      const lines = session.lines.map(changed);
      return lines.some((line, at) => line !== session.lines[at]) ? { ...session, lines } : session;
    });
  }
}
