import type { RichTextItemResponse, UpdateBlockParameters } from "@notionhq/client";
import type { Connection } from "../connection.ts";
import type { Block } from "../reader.ts";
import { plainText } from "../rich-text.ts";
import { trashBlock } from "../trash.ts";
import { richText } from "../write-blocks.ts";
import { type FactLine, firstLine, type Span, withBreak } from "./fact-lines.ts";

type Piece = RichTextItemResponse;
type PieceRequest = Extract<UpdateBlockParameters, { paragraph: unknown }>["paragraph"]["rich_text"] extends
  | (infer Item)[]
  | undefined
  ? Item
  : never;

/** An empty `text` clears the fact. */
export type LineEdit = { line: FactLine; text: string };

/** Makes all the edits to one block in one request. The rest of its text keeps its formatting, links and mentions. */
export async function editFactLines(connection: Connection, block: Block, edits: readonly LineEdit[]): Promise<void> {
  const cells = richTextsOf(block);
  const startOf = ({ line }: LineEdit): number => (line.kind === "line" ? line.lineAt.start : 0);
  // From the end, so that the positions of the edits still to come stay true.
  for (const edit of edits.toSorted((a, b) => startOf(b) - startOf(a))) apply(cells, edit);
  const requested = cells.map((pieces) => pieces.flatMap(toRequest));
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
      cells[cell] = replace(pieces, { start: 0, end: firstLine(plainText(pieces)).length }, cell === 1 ? text : "");
    }
    return;
  }
  const pieces = cells[line.cell] ?? [];
  const whole = plainText(pieces);
  const gap = line.value === "" && whole[line.valueAt.start - 1] !== " " ? " " : "";
  cells[line.cell] = text
    ? replace(pieces, line.valueAt, gap + text)
    : replace(pieces, withBreak(line.lineAt, whole), "");
}

/** The new text looks like the text that it replaces, but takes over no link, which would lead to the old value. */
function replace(pieces: readonly Piece[], { start, end }: Span, text: string): Piece[] {
  const [replaced] = slice(pieces, start, end);
  const inserted = text ? [textPiece(text, replaced)] : [];
  return [...slice(pieces, 0, start), ...inserted, ...slice(pieces, end, Number.POSITIVE_INFINITY)];
}

function slice(pieces: readonly Piece[], start: number, end: number): Piece[] {
  let position = 0;
  return pieces.flatMap((piece) => {
    const whole = plainText([piece]);
    const part = whole.slice(Math.max(start - position, 0), Math.max(end - position, 0));
    position += whole.length;
    if (part === "") return [];
    return part === whole ? piece : textPiece(part, piece, linkOf(piece));
  });
}

const linkOf = (piece: Piece): string | null => (piece.type === "text" && piece.text.link?.url) || piece.href;

const textPiece = (content: string, like?: Piece, url: string | null = null): Piece =>
  ({
    type: "text",
    text: { content, link: url ? { url } : null },
    plain_text: content,
    href: url,
    annotations: like?.annotations,
  }) as Piece;

function toRequest(piece: Piece): PieceRequest[] {
  const { annotations } = piece;
  if (piece.type === "equation") return [{ equation: piece.equation, annotations }];
  const mention = piece.type === "mention" && writableMention(piece.mention);
  if (mention) return [{ type: "mention", mention, annotations }];
  const url = linkOf(piece);
  return richText(piece.plain_text).map(({ text }) => ({
    text: { ...text, ...(url && { link: { url } }) },
    annotations,
  }));
}

type MentionRequest = Extract<PieceRequest, { mention: unknown }>["mention"];

/** The API cannot write the preview of a link, so that becomes an ordinary link. */
function writableMention(mention: Extract<Piece, { type: "mention" }>["mention"]): MentionRequest | undefined {
  switch (mention.type) {
    case "link_mention":
    case "link_preview":
      return undefined;
    case "user":
      return { type: "user", user: { id: mention.user.id } };
    default:
      return mention;
  }
}
