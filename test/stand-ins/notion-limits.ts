import type { Draft, Piece } from "./notion-blocks.ts";
import type { Column, Values } from "./notion-workspace.ts";

/** One of Notion's error answers. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function demand(holds: unknown, message: string): asserts holds {
  if (!holds) throw new Refusal(400, "validation_error", message);
}

const TEXT_TYPES = /^(paragraph|heading_[1-4]|bulleted_list_item|numbered_list_item|to_do|toggle|quote|callout|code)$/;

/** Checks the size limits of one request's blocks, and gives them with `type` filled in. */
export function checkedBlocks(children: unknown): Draft[] {
  let count = 0;

  function check(list: unknown, nesting: number): Draft[] {
    demand(Array.isArray(list), "children should be an array");
    demand(list.length <= 100, `children.length should be ≤ 100, instead was ${list.length}`);
    return list.map((draft) => {
      demand(++count <= 1000, "A request may hold 1000 blocks");
      const type = draft.type ?? Object.keys(draft).find((key) => key !== "object");
      const content = draft[type];
      demand(TEXT_TYPES.test(type) && content, `${type} is not a block that this stand-in can write`);
      checkRichText(content.rich_text);
      demand(type !== "code" || content.language, "code.language should be defined");
      if (!content.children) return { type, [type]: content };
      demand(nesting < 2, "children should be not present beyond two levels of nesting");
      const mayNest = type !== "code" && (!type.startsWith("heading") || content.is_toggleable);
      demand(mayNest, `${type} does not support children`);
      return { type, [type]: { ...content, children: check(content.children, nesting + 1) } };
    });
  }

  return check(children, 0);
}

/** Checks what an update gives as a block's new content. */
export function checkBlockUpdate(type: string, content: Record<string, unknown>) {
  demand(TEXT_TYPES.test(type) || type === "table_row", `${type} cannot be updated through this endpoint`);
  demand(!content.children, "children should be not present");
  demand(type === "to_do" || content.checked === undefined, "checked should be not present");
  if (type === "table_row") {
    demand(Array.isArray(content.cells), "cells should be an array");
    content.cells.forEach(checkRichText);
  } else if (content.rich_text || !/to_do|callout|code/.test(type)) checkRichText(content.rich_text);
}

export function checkRichText(text: unknown): asserts text is Piece[] {
  demand(Array.isArray(text), "rich_text should be an array");
  demand(text.length <= 100, `rich_text.length should be ≤ 100, instead was ${text.length}`);
  for (const piece of text) {
    const content = piece.text?.content;
    demand(piece.mention || typeof content === "string", "text.content should be a string");
    demand(!(content?.length > 2000), `text.content.length should be ≤ 2000, instead was ${content?.length}`);
  }
}

/** Checks a row's values against its columns, and gives its title if that is among them. */
export function checkedTitle(values: Values, columns: Record<string, Column>): Piece[] | undefined {
  let title: Piece[] | undefined;
  for (const [name, value] of Object.entries(values)) {
    const column = name === "title" ? { type: "title" } : columns[name];
    demand(column, `${name} is not a property that exists.`);
    const given = value[column.type];
    demand(given !== undefined, `${name} is expected to be ${column.type}.`);
    demand(!/formula|rollup/.test(column.type), `${name} cannot be written.`);
    if (given === null && !/title|rich_text|multi_select|relation/.test(column.type)) continue;
    if (column.type === "email") demand(given, `${name} should be populated or null`);
    if (column.type === "title" || column.type === "rich_text") checkRichText(given);
    if (column.type === "title") title = given as Piece[];
    if (column.type === "number") demand(typeof given === "number", `${name} should be a number`);
    if (column.type === "date") demand(Date.parse((given as { start: string }).start), `${name} should be ISO 8601`);
    if (!/select|status/.test(column.type)) continue;
    for (const option of [given].flat() as { name: string }[]) {
      demand(!option.name.includes(",") && option.name.length <= 100, `Invalid option: ${option.name}`);
      demand(column.type !== "status" || column.options?.includes(option.name), `No status ${option.name}`);
    }
  }
  return title;
}
