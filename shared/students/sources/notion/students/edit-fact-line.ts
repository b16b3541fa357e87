import type { UpdateBlockParameters } from "@notionhq/client";
import type { Connection } from "../connection.ts";
import { type Piece, replaceText, toRequestPieces } from "../edit-text.ts";
import type { Block } from "../reader.ts";
import { plainText } from "../rich-text.ts";
import { trashBlock } from "../trash.ts";
import { type FactLine, firstLine, withBreak } from "./fact-lines.ts";

/** An empty `text` clears the fact. */
export type LineEdit = { line: FactLine; text: string };

/** Makes all the edits to one block in one request. The rest of its text keeps its formatting, links and mentions. */
export async function editFactLines(connection: Connection, block: Block, edits: readonly LineEdit[]): Promise<void> {
  const cells = richTextsOf(block);
  const startOf = ({ line }: LineEdit): number => (line.kind === "line" ? line.lineAt.start : 0);
  // From the end, so that the positions of the edits still to come stay true.
  for (const edit of edits.toSorted((a, b) => startOf(b) - startOf(a))) apply(cells, edit);
  const requested = cells.map((pieces) => pieces.flatMap(toRequestPieces));
  const isRow = block.type === "table_row";
  if (!isRow && !block.has_children && plainText(cells[0]).trim() === "") return trashBlock(connection, block.id);
  const content = isRow ? { cells: requested } : { rich_text: requested[0] };
  const update = { block_id: block.id, [block.type]: content } as UpdateBlockParameters;
  await connection.send("update_block", (api) => api.blocks.update(update));
}

/** Empty for a block whose text cannot be edited, such as a caption. */
export function richTextsOf(block: Block): Piece[][] {
  if (block.type === "table_row") return [...block.table_row.cells];
  const content = (block as unknown as Record<string, { rich_text?: Piece[] }>)[block.type];
  return content?.rich_text ? [content.rich_text] : [];
}

function apply(cells: Piece[][], { line, text }: LineEdit): void {
  if (line.kind === "row") {
    for (let cell = 1; cell <= line.cells; cell++) {
      const pieces = cells[cell] ?? [];
      cells[cell] = replaceText(pieces, { start: 0, end: firstLine(plainText(pieces)).length }, cell === 1 ? text : "");
    }
    return;
  }
  const pieces = cells[line.cell] ?? [];
  const whole = plainText(pieces);
  const gap = line.value === "" && whole[line.valueAt.start - 1] !== " " ? " " : "";
  cells[line.cell] = text
    ? replaceText(pieces, line.valueAt, gap + text)
    : replaceText(pieces, withBreak(line.lineAt, whole), "");
}
