import type { BlockObjectRequest, UpdateBlockParameters } from "@notionhq/client";
import type { ItemStatus } from "../../../notes/lines.ts";
import type { Connection } from "../connection.ts";
import { replaceText, toRequestPieces } from "../edit-text.ts";
import type { OutlineItem } from "../outline.ts";
import type { Block } from "../reader.ts";
import { contentIn, plainText } from "../rich-text.ts";
import { trashBlock } from "../trash.ts";
import { richText } from "../write-blocks.ts";

// The single writes that changes are made of.

/** After a block of `parentId`, or else at its start. */
export type Position = { parentId: string; afterId?: string };

export type BlockUpdate = { block: Pick<Block, "id" | "type">; content: { rich_text?: object[]; checked?: boolean } };

/** Returns the new top-level blocks. If it fails, some may have been added, and a fresh read will show them. */
export async function insertBlocks(
  connection: Connection,
  { parentId, afterId }: Position,
  requests: readonly BlockObjectRequest[][],
): Promise<Block[]> {
  const made: Block[] = [];
  let id = afterId;
  for (const children of requests) {
    const position = id ? ({ type: "after_block", after_block: { id } } as const) : ({ type: "start" } as const);
    const { results } = await connection.send("append_children", (api) =>
      api.blocks.children.append({ block_id: parentId, children, position }),
    );
    // With a position, Notion also lists the blocks that follow the new ones.
    made.push(...results.slice(0, children.length).filter((block) => "type" in block));
    id = results[children.length - 1]?.id;
  }
  return made;
}

export async function updateBlock(connection: Connection, { block, content }: BlockUpdate): Promise<void> {
  const update = { block_id: block.id, [block.type]: content } as UpdateBlockParameters;
  await connection.send("update_block", (api) => api.blocks.update(update));
}

/** Changes nothing. It throws `notion_cannot_update` now, so that a change is not left half made for that reason. */
export async function requireUpdateCapability(connection: Connection, page_id: string): Promise<void> {
  await connection.send("update_page", (api) => api.pages.update({ page_id, properties: {} }));
}

export const isBlank = ({ block, text }: OutlineItem): boolean =>
  block.type === "paragraph" && !block.has_children && text.trim() === "";

/** In the order given. Deleting a block deletes what is nested in it, so one that holds the mentor's is only emptied. */
export async function removeBlocks(connection: Connection, items: readonly OutlineItem[]): Promise<void> {
  const going = new Set(items.map(({ block }) => block.id));
  const goesWhole = ({ block, marker, holds, under }: OutlineItem): boolean => {
    if (holds) return true;
    if (!going.has(block.id) || marker?.typed) return false;
    return !block.has_children || (under.length > 0 && under.every((each) => isBlank(each) || goesWhole(each)));
  };
  const goesWithParent = ({ parent }: OutlineItem): boolean =>
    parent !== undefined && going.has(parent.block.id) && goesWhole(parent);

  for (const item of items.filter((each) => !goesWithParent(each))) {
    const { block, marker } = item;
    if (goesWhole(item)) await trashBlock(connection, block.id);
    else await updateBlock(connection, { block, content: { rich_text: richText(marker?.typed ?? "") } });
  }
}

/** Matches at the end of a to-do's words: any `(dropped)` or `(replaced)`, before its tags. */
const SPELLED_OUT_STATUS = /(?: \((?:dropped|replaced)\))?(?=\s*(?:\[#[^\]]*\]\s*)*$)/;

/** Ticks or unticks a to-do. Its text changes only to say `(dropped)` or `(replaced)`. */
export function statusUpdate(block: Block, from: ItemStatus, to: ItemStatus): BlockUpdate {
  const checked = to !== "open";
  const isSpelledOut = (status: ItemStatus): boolean => status === "dropped" || status === "replaced";
  if (!isSpelledOut(from) && !isSpelledOut(to)) return { block, content: { checked } };
  const pieces = contentIn(block).rich_text ?? [];
  const { 0: found = "", index: start = 0 } = SPELLED_OUT_STATUS.exec(plainText(pieces)) ?? {};
  const edited = replaceText(pieces, { start, end: start + found.length }, isSpelledOut(to) ? ` (${to})` : "");
  return { block, content: { checked, rich_text: edited.flatMap(toRequestPieces) } };
}
