import { randomRunId } from "../../../../base/ids.ts";
import { collapseSpace } from "../../../../base/text.ts";
import type { StudentChanges } from "../../../store.ts";
import type { Connection } from "../connection.ts";
import { createReader, type NotionPage } from "../reader.ts";
import { textOf } from "../rich-text.ts";
import { plainId } from "../root.ts";
import { trashBlock } from "../trash.ts";
import { richText } from "../write-blocks.ts";
import { writeParts } from "../write-parts.ts";
import { appendOnce } from "./append-once.ts";
import { backgroundParts } from "./background.ts";
import { editFactLines } from "./edit-fact-line.ts";
import { factLinesIn } from "./fact-lines.ts";
import { planBackground } from "./plan-background.ts";
import { nothingChanged, planFacts } from "./plan-facts.ts";
import type { Schema } from "./read-properties.ts";
import type { StudentPage } from "./read-record.ts";

export type Target = { row: NotionPage; page: StudentPage; schema: Schema; timeZone: string };

/**
 * Checks every change before it writes one. Updates go before inserts, so that a connection without Update content is
 * refused while the page is still as it was. If it is interrupted, a repeat finishes it.
 */
export async function changeStudentPage(
  connection: Connection,
  target: Target,
  changes: StudentChanges,
): Promise<void> {
  const { row, page, schema, timeZone } = target;
  const recordId = plainId(row.id);
  const { properties, edits, newLines } = planFacts(page, schema, changes.facts ?? {}, timeZone);
  const background = planBackground(page, recordId, changes.background);
  const name = collapseSpace(changes.name ?? page.name);
  if (name !== page.name) {
    if (name === "") throw nothingChanged("A student needs a name. Give one.");
    const [label = "title"] = Object.entries(row.properties).find(([, { type }]) => type === "title") ?? [];
    properties[label] = { title: richText(name) };
  }

  // The old background is trashed last. Before that, even an update of no properties shows that it will be allowed.
  if (Object.keys(properties).length > 0 || background.old.length > 0) {
    await connection.send("update_page", (api) => api.pages.update({ page_id: recordId, properties }));
  }
  for (const block of new Set(edits.map(({ line }) => line.block))) {
    const ofBlock = edits.filter(({ line }) => line.block === block);
    await editFactLines(connection, block, ofBlock);
  }
  if (newLines.length > 0) await addFactLines(connection, recordId, newLines);
  if (background.text !== "") {
    // A repeat needs no fixed key: it replaces whatever an interrupted attempt saved.
    const runId = randomRunId();
    const parts = backgroundParts(runId, background.text);
    await writeParts(connection, { runId, parts, findPage: async () => recordId, newPage: {} });
  }
  for (const { id } of background.old) await trashBlock(connection, id);
}

/** At the top of the page, below the fact lines that are there. There it wins over any line that cannot be edited. */
async function addFactLines(connection: Connection, block_id: string, lines: string[]): Promise<void> {
  const { items } = await createReader(connection).children(block_id);
  const end = items.findIndex((block) => block.type !== "paragraph" || factLinesIn(block).length === 0);
  const after = (end < 0 ? items : items.slice(0, end)).at(-1);
  const position = after
    ? ({ type: "after_block", after_block: { id: after.id } } as const)
    : ({ type: "start" } as const);
  const children = lines.map((line) => ({ paragraph: { rich_text: richText(line) } }));
  await appendOnce(connection, { block_id, children, position }, async (reader) =>
    (await reader.children(block_id)).items.some((block) => textOf(block) === lines[0]),
  );
}
