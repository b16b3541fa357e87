import { AppError } from "../../../../base/errors.ts";
import { studentIdOf } from "../../../../base/ids.ts";
import { collapseSpace } from "../../../../base/text.ts";
import { toFacts } from "../../../facts.ts";
import type { RosterEntry } from "../../../store.ts";
import type { Connection } from "../connection.ts";
import { HOW_TO_SHARE, linkedView, unlessHidden } from "../errors.ts";
import { childPages, type OutlineItem, readOutline } from "../outline.ts";
import { isLive, type NotionPage, type Reader } from "../reader.ts";
import { plainText, titleOf } from "../rich-text.ts";
import { plainId } from "../root.ts";
import { type IdLine, idLineIn } from "./id-lines.ts";
import { factsOfRow } from "./read-properties.ts";
import type { RowIds } from "./row-ids.ts";

/** New students go into the first data source. `owner` is the user who made the database. */
type DatabaseLayout = { kind: "database"; sources: [string, ...string[]]; owner?: string };
export type Layout = { kind: "page"; id: string } | DatabaseLayout;

/** A database's row comes with its properties, which saves fetching the page. */
export type ListedStudent = { entry: RosterEntry; row?: NotionPage };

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
  const owner = root && "type" in root ? root.created_by?.id : undefined;
  if (first) return { kind: "database", sources: [first, ...others], owner };
  throw linkedView();
}

const inTrash = (): AppError =>
  new AppError("invalid_setting", "NOTION_ROOT is in Notion's trash. Restore it, or use another link.");

export async function readStudents(reader: Reader, layout: Layout, rowIds: RowIds): Promise<ListedStudent[]> {
  const { pages, idLines } =
    layout.kind === "page" ? await pagesUnder(reader, layout.id) : await rowsOf(reader, layout, rowIds);
  const named = pages.filter(({ title }) => collapseSpace(title) !== "");
  const kept = keptIds(named, idLines);
  return named.map(({ recordId, title, row }) => ({
    row,
    entry: {
      id: kept.get(recordId) ?? studentIdOf(recordId),
      recordId,
      name: collapseSpace(title),
      facts: row ? toFacts(factsOfRow(row)) : {},
    },
  }));
}

type ListedPage = { recordId: string; title: string; row?: NotionPage };
type Listed = { pages: ListedPage[]; idLines: IdLine[] };

/** Imported IDs, by page. A page restored from the trash can have one that was imported again: the older keeps it. */
function keptIds(pages: readonly ListedPage[], lines: readonly IdLine[]): Map<string, string> {
  const listed = new Set(pages.map(({ recordId }) => recordId));
  const taken = new Set([...listed].map(studentIdOf));
  const kept = new Map<string, string>();
  for (const { id, recordId } of lines) {
    if (!listed.has(recordId) || taken.has(id) || kept.has(recordId)) continue;
    taken.add(id);
    kept.set(recordId, id);
  }
  return kept;
}

async function pagesUnder(reader: Reader, pageId: string): Promise<Listed> {
  const { items, incomplete } = await readOutline(reader, pageId, "pages");
  if (incomplete) throw rosterIncomplete();
  const linesIn = (under: readonly OutlineItem[]): IdLine[] =>
    under.flatMap((item) => idLineIn(item.block) ?? linesIn(item.under));
  return {
    pages: childPages(items).map(({ block, title }) => ({ recordId: plainId(block.id), title })),
    idLines: linesIn(items),
  };
}

async function rowsOf(reader: Reader, { sources, owner }: DatabaseLayout, rowIds: RowIds): Promise<Listed> {
  const lists = await Promise.all(sources.map((id) => reader.rows(id)));
  if (lists.some((list) => list.incomplete)) throw rosterIncomplete();
  const rows = lists.flatMap((list) => list.items);
  return {
    pages: rows.map((row) => ({ recordId: plainId(row.id), title: plainText(titleOf(row)), row })),
    idLines: await rowIds.read(reader, rows, owner),
  };
}

const rosterIncomplete = (): AppError =>
  new AppError(
    "roster_incomplete",
    "Notion gave only part of the list of students, so no name can be matched safely. Point NOTION_ROOT at a smaller page or database.",
  );
