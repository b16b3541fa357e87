import type { BlockObjectResponse, PageObjectResponse } from "@notionhq/client";
import { AppError } from "../../../base/errors.ts";
import type { Connection } from "./connection.ts";
import { plainId } from "./root.ts";

/** 10,000 results, which is also where Notion ends a query. */
const MAX_RESULT_PAGES = 100;

export type Block = BlockObjectResponse;
export type NotionPage = PageObjectResponse;
export type Listing<Item> = { items: Item[]; incomplete: boolean };

/** Reads whole lists, leaves out what is in the trash, and caches the results. A new reader has an empty cache. */
export type Reader = {
  connection: Connection;
  children(blockId: string): Promise<Listing<Block>>;
  rows(dataSourceId: string): Promise<Listing<NotionPage>>;
  /** Undefined when the page is in the trash or archived. */
  page(pageId: string): Promise<NotionPage | undefined>;
};

export function createReader(connection: Connection): Reader {
  return {
    connection,
    children: cachedById(async (block_id) => {
      const { items, incomplete } = await allPages((start_cursor) =>
        connection.send("list_children", (api) => api.blocks.children.list({ block_id, start_cursor, page_size: 100 })),
      );
      const blocks = items.filter((item) => "type" in item);
      return { items: blocks.filter(isLive), incomplete: incomplete || blocks.length < items.length };
    }),
    rows: cachedById(async (data_source_id) => {
      const { items, incomplete } = await allPages((start_cursor) =>
        connection.send("query_data_source", (api) =>
          api.dataSources.query({
            data_source_id,
            start_cursor,
            page_size: 100,
            // An edit between two pages of results must not move a row across the cursor.
            sorts: [{ timestamp: "created_time", direction: "ascending" }],
          }),
        ),
      );
      const pages = items.filter((item) => item.object === "page");
      const whole = pages.filter((page) => "properties" in page);
      return { items: whole.filter(isLive), incomplete: incomplete || whole.length < pages.length };
    }),
    page: cachedById(async (page_id) => {
      const page = await connection.send("retrieve_page", (api) => api.pages.retrieve({ page_id }));
      return "properties" in page && isLive(page) ? page : undefined;
    }),
  };
}

export const isLive = (item: { in_trash: boolean; is_archived?: boolean }): boolean =>
  !item.in_trash && !item.is_archived;

/** A failed read is not cached, so that it can be retried. */
export function cachedById<Value>(read: (id: string) => Promise<Value>): (id: string) => Promise<Value> {
  const reads = new Map<string, Promise<Value>>();
  return (id) => {
    const key = plainId(id);
    let reading = reads.get(key);
    if (!reading) {
      reading = read(id);
      reads.set(key, reading);
      reading.catch(() => reads.delete(key));
    }
    return reading;
  };
}

type ResultPage<Item> = {
  results: Item[];
  has_more: boolean;
  next_cursor: string | null;
  request_status?: { type: string };
};

async function allPages<Item extends { id: string }>(
  fetchPage: (cursor: string | undefined) => Promise<ResultPage<Item>>,
): Promise<Listing<Item>> {
  const items = new Map<string, Item>();
  let cursor: string | undefined;
  for (let count = 1; ; count++) {
    const page = await fetchPage(cursor);
    for (const item of page.results) items.set(item.id, item);
    const cutShort = page.request_status?.type === "incomplete";
    if (cutShort || !page.has_more || !page.next_cursor || page.next_cursor === cursor || count === MAX_RESULT_PAGES) {
      return { items: [...items.values()], incomplete: cutShort || page.has_more };
    }
    cursor = page.next_cursor;
  }
}

export async function requireStudentPage(reader: Reader, recordId: string): Promise<NotionPage> {
  const page = await reader.page(recordId);
  if (page) return page;
  throw new AppError(
    "student_not_found",
    "This student's page is in Notion's trash or archived. Restore it, then try again.",
  );
}
