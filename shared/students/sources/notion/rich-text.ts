import type { RichTextItemResponse } from "@notionhq/client";
import { instantOf, isTimeZone } from "../../../base/dates.ts";
import type { Block, NotionPage } from "./reader.ts";

type NotionDate = { start: string; time_zone?: string | null };

/** Every piece joined. A date mention becomes ISO 8601, whatever Notion shows for it. */
export const plainText = (pieces: readonly RichTextItemResponse[] = []): string =>
  pieces.map((piece) => mentionedDate(piece) ?? piece.plain_text).join("");

/** The same, with each link's address after its words, unless the words are the address. */
export function textWithLinks(pieces: readonly RichTextItemResponse[] = []): string {
  const linkOf = (piece?: RichTextItemResponse): string | undefined =>
    piece?.type === "text" ? piece.text.link?.url : undefined;
  let words = "";
  const parts = pieces.map((piece, at) => {
    const [text, url] = [plainText([piece]), linkOf(piece)];
    words = url && url === linkOf(pieces[at - 1]) ? words + text : text;
    const endsLink = url && url !== linkOf(pieces[at + 1]);
    return endsLink && !url.replace(/\/$/, "").endsWith(words.trim().replace(/\/$/, "")) ? `${text} (${url})` : text;
  });
  return parts.join("");
}

export const mentionedDate = (piece: RichTextItemResponse): string | undefined =>
  piece.type === "mention" && piece.mention.type === "date" ? isoStart(piece.mention.date) : undefined;

/** A time that comes with a zone's name has no offset of its own. */
export function isoStart({ start, time_zone: zone }: NotionDate): string {
  const [, date, time] = /^(.{10})T(\d\d:\d\d)[\d:.]*$/.exec(start) ?? [];
  return date && time && zone && isTimeZone(zone) ? new Date(instantOf({ date, time }, zone)).toISOString() : start;
}

export const titleOf = (page: NotionPage): RichTextItemResponse[] =>
  Object.values(page.properties).find((property) => property.type === "title")?.title ?? [];

type Content = { rich_text?: RichTextItemResponse[]; caption?: RichTextItemResponse[]; url?: string; color?: string };

/** Each block keeps its content under the name of its type, including types newer than the SDK. */
export const contentIn = (block: Block): Content =>
  (block as unknown as Record<string, Content | undefined>)[block.type] ?? {};

/** A block's own words, without its children's. Files give their caption and never their signed address. */
export function textOf(block: Block, join = plainText): string {
  switch (block.type) {
    case "child_page":
      return block.child_page.title;
    case "child_database":
      return block.child_database.title;
    case "equation":
      return block.equation.expression;
    case "table_row":
      return block.table_row.cells.map((cell) => join(cell)).join(" | ");
    default: {
      const content = contentIn(block);
      return [join(content.rich_text ?? content.caption), content.url].filter(Boolean).join(" ");
    }
  }
}

export const headingLevel = (block: Block): number | undefined =>
  block.type.startsWith("heading_") ? Number(block.type.slice("heading_".length)) : undefined;

export const isListItem = ({ type }: Block): boolean => type === "to_do" || type.endsWith("_list_item");
