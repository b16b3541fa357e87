import { AppError } from "../../../base/errors.ts";

const ID_AT_END = /(?:^|-)([0-9a-f]{8}-?[0-9a-f]{4}-?[0-9a-f]{4}-?[0-9a-f]{4}-?[0-9a-f]{12})$/i;
const NOTION_HOST = /(?:^|\.)notion\.(?:so|com|site)$/;
const WAY_OUT = 'In Notion, choose "Copy link" on the page or database of your students, and paste that.';

/** A Notion id as this project keeps it: in lower case, without dashes. */
export const plainId = (id: string): string => id.replaceAll("-", "").toLowerCase();

/** The id in a pasted link, or an id itself. No message repeats the text, which may be a token in the wrong place. */
export function parseNotionRoot(text: string): string {
  const pasted = text.trim().replace(/^[<"']|[>"']$/g, "");
  if (pasted === "") throw invalidRoot("is not set");
  if (/^(?:ntn|secret)_/.test(pasted)) throw invalidRoot("holds a token, which belongs in NOTION_TOKEN");
  const isLink = /[/.]/.test(pasted);
  // Only the path counts: the query names a view (`v`) or the row that happened to be open (`p`).
  const id = ID_AT_END.exec(isLink ? lastSegment(pasted) : pasted.replace(/[?#].*/s, ""))?.[1];
  if (id) return plainId(id);
  throw invalidRoot(
    isLink ? "is a Notion link with no page or database id in it" : "is neither a Notion link nor an id",
  );
}

function lastSegment(link: string): string {
  const address = link.includes("://") ? link : `https://${link}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !NOTION_HOST.test(url.hostname)) throw invalidRoot("is not a Notion link (notion.so, .com or .site)");
  return url.pathname.split("/").findLast(Boolean) ?? "";
}

const invalidRoot = (what: string): AppError => new AppError("invalid_setting", `NOTION_ROOT ${what}. ${WAY_OUT}`);
