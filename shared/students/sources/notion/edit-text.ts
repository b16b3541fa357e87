import type { RichTextItemResponse, UpdateBlockParameters } from "@notionhq/client";
import { plainText } from "./rich-text.ts";
import { richText } from "./write-blocks.ts";

// Changes part of a block's text, and keeps the formatting, links and mentions of the rest.

export type Piece = RichTextItemResponse;
type PieceRequest = Extract<UpdateBlockParameters, { paragraph: unknown }>["paragraph"]["rich_text"] extends
  | (infer Item)[]
  | undefined
  ? Item
  : never;

/** The new text looks like the text that it replaces, but takes over no link, which would lead to the old value. */
export function replaceText(
  pieces: readonly Piece[],
  { start, end }: { start: number; end: number },
  text: string,
): Piece[] {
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

export function toRequestPieces(piece: Piece): PieceRequest[] {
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
