import type { BlockObjectRequest, CreatePageParameters } from "@notionhq/client";
import { SECOND } from "../../../base/clock.ts";
import { AppError, hasCode } from "../../../base/errors.ts";
import { asksForLongWait, type Connection } from "./connection.ts";
import { type Format, progressOf } from "./markers.ts";
import { createReader, type Reader } from "./reader.ts";

/** After a write that may have committed, wait this long before each check for it. */
const PAUSES_MS = [SECOND, 2 * SECOND];
const MAX_FAILED_WRITES = 3;

type Parts = BlockObjectRequest[][];

export type Write = {
  runId: string;
  /** If given, parts that were saved in another format are not counted. */
  format?: Format;
  /** A function is for parts that depend on what the page holds. */
  parts: Parts | ((reader: Reader, pageId: string | undefined) => Promise<Parts>);
  /** The page that this save began on or belongs on, if there is one. */
  findPage(reader: Reader): Promise<string | undefined>;
  newPage: Pick<CreatePageParameters, "parent" | "properties">;
};

/** `after` is set only when the mentor has typed below the last part. */
type Progress = { pageId?: string; parts: Parts; partsSaved: number; after?: string };

/**
 * Writes the parts that are not yet in Notion, and returns the page's id. It checks the page before repeating a write.
 */
export async function writeParts(connection: Connection, write: Write): Promise<string> {
  async function findProgress(): Promise<Progress> {
    const reader = createReader(connection);
    const pageId = await write.findPage(reader);
    const parts = Array.isArray(write.parts) ? write.parts : await write.parts(reader, pageId);
    if (!pageId) return { parts, partsSaved: 0 };
    const { items, incomplete } = await reader.children(pageId);
    if (incomplete) throw pageTooLongToCheck();
    const { partsSaved, lastLine } = progressOf(items, write.runId, write.format);
    return { pageId, parts, partsSaved, after: lastLine === items.at(-1) ? undefined : lastLine?.id };
  }

  async function writeNext(
    { pageId, parts, partsSaved, after }: Progress,
    children: BlockObjectRequest[],
  ): Promise<Progress> {
    if (!pageId) {
      const { id } = await connection.send("create_page", (api) => api.pages.create({ ...write.newPage, children }));
      return { pageId: id, parts, partsSaved: 1 };
    }
    const position = after ? ({ type: "after_block", after_block: { id: after } } as const) : undefined;
    const { results } = await connection.send("append_children", (api) =>
      api.blocks.children.append({ block_id: pageId, children, position }),
    );
    return { pageId, parts, partsSaved: partsSaved + 1, after: after && results[children.length - 1]?.id };
  }

  async function findProgressAfterFailure(before: Progress): Promise<Progress> {
    for (const ms of PAUSES_MS) {
      await connection.pause(ms);
      const progress = await findProgress();
      if (progress.partsSaved > before.partsSaved) return progress;
    }
    return before;
  }

  let progress = await findProgress();
  let failedWrites = 0;
  for (;;) {
    const children = progress.parts[progress.partsSaved];
    if (!children && progress.pageId) return progress.pageId;
    try {
      progress = await writeNext(progress, children ?? []);
    } catch (error) {
      if (!hasCode(error, "notion_unavailable") || asksForLongWait(error)) throw error;
      const before = progress;
      progress = await findProgressAfterFailure(before);
      if (progress === before && ++failedWrites === MAX_FAILED_WRITES) throw error;
    }
  }
}

export const pageTooLongToCheck = (): AppError =>
  new AppError(
    "notion_rejected",
    "The page could not be read to its end, so saving to it might save twice. Move some of its content to another page, then approve again.",
  );
