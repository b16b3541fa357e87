import type { Line } from "../common/lines.ts";

const HEADING = /^#{1,6}\s+/;
const BOLD_START = /^(?:[-*>] )?(?:\[?[\d:]{4,8}\]? )?(?:\*\*[^*]{1,160}\*\*|\[@?[\d:]{4,8}\]\()/;

/**
 * Removes Markdown formatting, but only if the file is Markdown. In other files, `*` and `\` are part of the speech.
 */
export function withoutMarkdown(lines: Line[]): Line[] {
  const formattingOf = ({ text }: Line): Line["formatting"] =>
    HEADING.test(text) ? "heading" : BOLD_START.test(text) || text === "**" ? "bold" : undefined;
  // A lone `# comment` far down is more likely code that someone read out.
  if (lines.filter(formattingOf).length < 2 && !lines.slice(0, 3).some(formattingOf)) return lines;
  return lines
    .map((line) => ({ text: plainText(line.text), afterBlank: line.afterBlank, formatting: formattingOf(line) }))
    .filter((line) => line.text);
}

/** A fast path for the usual line: a bold name, followed by text with no formatting. */
const ONLY_BOLD_NAME = /^\*\*([^*#_[\\]{1,200})\*\*([^*#_[\\]*)$/;

function plainText(markdown: string): string {
  const [, name, said] = ONLY_BOLD_NAME.exec(markdown) ?? [];
  if (name) return `${name}${said}`.trim();
  if (/^(?:\*\*|```\w*|<!-- image -->)$/.test(markdown)) return "";
  return markdown
    .replace(HEADING, "")
    .replace(/ \{#[^\s{}]{1,80}\}$|(?<=\S)\\$/, "")
    .replace(/!\[[^[\]]{0,200}\](?:\([^()\s]*\)|\[\w+\])|^\[image\d+\]: <data:.*/g, "")
    .replace(/\[([^[\]]{1,200})\]\(((?:https?:|mailto:|[#?])[^()\s]{0,500})\)/g, (_, text: string, address: string) =>
      /^https?:/.test(address) && !address.includes(text) && !/^@?[\d:]+$/.test(text) ? `${text} (${address})` : text,
    )
    .replace(/^\*\*((?:[^*]|(?<=\\)\*){1,200})\*\*/, "$1")
    .replace(/(?<![\w\\])\*\*(?=\S)([^*]{1,200})(?<=\S)\*\*/g, "$1")
    .replace(/^([^*]{1,80})\*\*(?= +(?:[\d:]{4,8}|st\w+ transcription)$)/, "$1")
    .replace(/^([*_])([^*_\s][^*_]*)\1$/, "$2")
    .replace(/\\([!-/:-@[-`{-~])/g, "$1")
    .trim();
}
