import { hasCode } from "../../../base/errors.ts";
import type { Connection } from "./connection.ts";

/** Moves a block, with all that is under it, to Notion's trash. Safe to repeat. */
export const trashBlock = (connection: Connection, block_id: string): Promise<void> =>
  unlessTrashed(
    connection.send("delete_block", (api) => api.blocks.delete({ block_id })),
    () => connection.send("retrieve_block", (api) => api.blocks.retrieve({ block_id })),
  );

/** Moves a page, with its sub-pages, to Notion's trash. Safe to repeat. */
export const trashPage = (connection: Connection, page_id: string): Promise<void> =>
  unlessTrashed(
    connection.send("update_page", (api) => api.pages.update({ page_id, in_trash: true })),
    () => connection.send("retrieve_page", (api) => api.pages.retrieve({ page_id })),
  );

/** Notion rejects any change to what is in the trash, and so also the retry of a request whose answer was lost. */
async function unlessTrashed(trashing: Promise<unknown>, read: () => Promise<object>): Promise<void> {
  try {
    await trashing;
  } catch (error) {
    const found = hasCode(error, "notion_rejected") ? await read() : {};
    if (!("in_trash" in found && found.in_trash)) throw error;
  }
}
