import { AppError } from "../../../base/errors.ts";
import { studentIdOf } from "../../../base/ids.ts";
import { collapseSpace } from "../../../base/text.ts";
import type { RosterEntry } from "../../source.ts";
import type { Connection } from "./connection.ts";
import { HOW_TO_SHARE, unlessHidden } from "./errors.ts";
import { childPages, readOutline } from "./outline.ts";
import { isLive, type Listing, type NotionPage, type Reader } from "./reader.ts";
import { plainText, titleOf } from "./rich-text.ts";
import { plainId } from "./root.ts";

/** New students go into a database's first data source. */
export type Layout = { kind: "page"; id: string } | { kind: "database"; sources: [string, ...string[]] };

/** A database's row comes with its properties, which saves fetching the page. */
export type ListedStudent = { entry: RosterEntry; row?: NotionPage };

export function rosterEntry(pageId: string, name: string): RosterEntry {
  const recordId = plainId(pageId);
  return { recordId, id: studentIdOf(recordId), name: collapseSpace(name) };
}

/**
 * Fetches the root as a block, which works for a page and for a database. Guessing would leave a failed request in
 * traces.
 */
export async function readLayout(connection: Connection, id: string): Promise<Layout> {
  const root = await unlessHidden(connection.send("retrieve_block", (api) => api.blocks.retrieve({ block_id: id })));
  const type = root && "type" in root ? root.type : undefined;
  if (root && "type" in root && !isLive(root)) throw inTrash();
  if (type === "child_page") return { kind: "page", id };
  if (type && type !== "child_database") {
    throw new AppError("invalid_setting", "NOTION_ROOT names a block. Use the link of a whole page or database.");
  }
  const database = await unlessHidden(
    connection.send("retrieve_database", (api) => api.databases.retrieve({ database_id: id })),
  );
  if (!database || !("data_sources" in database)) {
    throw new AppError(
      "notion_not_shared",
      `The page or database in NOTION_ROOT is not shared with the connection, or does not exist. ${HOW_TO_SHARE}`,
    );
  }
  if (!isLive(database)) throw inTrash();
  const [first, ...others] = database.data_sources.map((source) => source.id);
  if (first) return { kind: "database", sources: [first, ...others] };
  throw new AppError(
    "invalid_setting",
    "NOTION_ROOT is a linked view with no rows of its own. Use the link of the original database.",
  );
}

const inTrash = (): AppError =>
  new AppError("invalid_setting", "NOTION_ROOT is in Notion's trash. Restore it, or use another link.");

export async function readStudents(reader: Reader, layout: Layout): Promise<ListedStudent[]> {
  const { items, incomplete } =
    layout.kind === "page" ? await pagesUnder(reader, layout.id) : await rowsOf(reader, layout.sources);
  if (incomplete) {
    throw new AppError(
      "roster_incomplete",
      "Notion gave only part of the list of students, so no name can be matched safely. Point NOTION_ROOT at a smaller page or database.",
    );
  }
  return items.filter(({ entry }) => entry.name !== "");
}

async function pagesUnder(reader: Reader, pageId: string): Promise<Listing<ListedStudent>> {
  const { items, incomplete } = await readOutline(reader, pageId, "pages");
  return { items: childPages(items).map(({ block, title }) => ({ entry: rosterEntry(block.id, title) })), incomplete };
}

async function rowsOf(reader: Reader, sources: string[]): Promise<Listing<ListedStudent>> {
  const lists = await Promise.all(sources.map((id) => reader.rows(id)));
  return {
    items: lists
      .flatMap((list) => list.items)
      .map((row) => ({ row, entry: rosterEntry(row.id, plainText(titleOf(row))) })),
    incomplete: lists.some((list) => list.incomplete),
  };
}
