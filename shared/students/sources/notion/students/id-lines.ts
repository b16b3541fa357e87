import type { BlockObjectRequest } from "@notionhq/client";
import { AppError } from "../../../../base/errors.ts";
import type { Block } from "../reader.ts";
import { textOf } from "../rich-text.ts";
import { richText } from "../write-blocks.ts";

// An imported student's ID is kept in a grey line that also names their page, so a copy of the page does not get it.
// The line is on the root page, or in a database on the student's own page. A new wording must still read this one.

const ID_LINE = /^Imported by mentor-desk \(student (stu_\w+), page ([0-9a-f]{32})\)$/;

export type IdLine = { id: string; recordId: string };

export const idLine = ({ id, recordId }: IdLine): BlockObjectRequest => ({
  type: "paragraph",
  paragraph: { rich_text: richText(`Imported by mentor-desk (student ${id}, page ${recordId})`), color: "gray" },
});

export function parseIdLine(text: string): IdLine | undefined {
  const [, id, recordId] = ID_LINE.exec(text.trim()) ?? [];
  return id && recordId ? { id, recordId } : undefined;
}

export const idLineIn = (block: Block): IdLine | undefined =>
  block.type === "paragraph" ? parseIdLine(textOf(block)) : undefined;

export function requireStudentId(id: string): void {
  if (/^stu_\w{1,64}$/.test(id)) return;
  throw new AppError(
    "invalid_request",
    `"${id.slice(0, 60)}" is not a student ID. One looks like stu_0123456789abcdef.`,
  );
}
