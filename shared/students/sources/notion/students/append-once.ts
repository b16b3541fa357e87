import type { AppendBlockChildrenParameters } from "@notionhq/client";
import { SECOND } from "../../../../base/clock.ts";
import { hasCode } from "../../../../base/errors.ts";
import { asksForLongWait, type Connection } from "../connection.ts";
import { createReader, type Reader } from "../reader.ts";

const MAX_ATTEMPTS = 3;
const PAUSE_MS = 2 * SECOND;

/** Adds a few blocks. A request that fails may have been applied, so it is repeated only if `isThere` says no. */
export async function appendOnce(
  connection: Connection,
  request: AppendBlockChildrenParameters,
  isThere: (reader: Reader) => Promise<boolean>,
): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      await connection.send("append_children", (api) => api.blocks.children.append(request));
      return;
    } catch (error) {
      if (!hasCode(error, "notion_unavailable") || asksForLongWait(error)) throw error;
      await connection.pause(PAUSE_MS);
      if (await isThere(createReader(connection))) return;
      if (attempt === MAX_ATTEMPTS) throw error;
    }
  }
}
