import { AppError } from "../../../../base/errors.ts";
import type { SessionContent } from "../../../session.ts";
import type { Block } from "../reader.ts";
import { textOf } from "../rich-text.ts";
import { BLOCK_CHARS, type Group, greyText, richText, type Written, wholeTree } from "../write-blocks.ts";
import { BOX_COLOR } from "./details.ts";
import { answerTag, escapeTags, REPORT_TAG, readTags } from "./tags.ts";

export type Report = NonNullable<SessionContent["report"]>;

/** A toggle with a paragraph for each question. Each has a tag, so it is no note even if it is dragged out. */
export function reportTree(report: Report): Group {
  const children = report.map((saved): Written => {
    const { question, answer } = saved;
    const bold = richText(escapeTags(question)).map((piece) => ({ ...piece, annotations: { bold: true as const } }));
    const rich_text = [...bold, ...greyText(` ${answerTag(saved)}`), ...richText(`\n${escapeTags(answer)}`)];
    return { type: "paragraph", content: { rich_text } };
  });
  const rich_text = [...richText("Report"), ...greyText(` ${REPORT_TAG}`)];
  const content = { rich_text, color: BOX_COLOR, ...(children.length > 0 && { children }) };
  const tree = wholeTree({ type: "toggle", content });
  if (tree && report.every(({ question, answer }) => question.length + answer.length <= 3 * BLOCK_CHARS)) return tree;
  throw new AppError("too_large", "The report is too long to save in Notion. Shorten it, then try again.");
}

/** A block with no tag continues the answer above it. */
export function readReport(blocks: readonly Block[]): Report {
  const report: Report = [];
  for (const block of blocks) {
    const { answer, text } = readTags(textOf(block));
    const last = report.at(-1);
    if (answer) report.push(answer);
    else if (last && text.trim() !== "") last.answer += `\n${text}`;
  }
  return report;
}
