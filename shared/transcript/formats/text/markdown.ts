import type { Line } from "../common/lines.ts";

const HEADING = /^#{1,6}\s+/;
const BOLD_START = /^(?:[-*>] )?(?:\[?[\d:]{4,8}\]? )?(?:\*\*[^*]{1,160}\*\*|\[@?[\d:]{4,8}\]\()/;

/** Takes Markdown's marks off, but only in a file that is Markdown: elsewhere `*` and `\` are what was said. */
export function withoutMarkdown(lines: Line[]): Line[] {
  const markOf = ({ text }: Line): Line["marked"] =>
    HEADING.test(text) ? "heading" : BOLD_START.test(text) || text === "**" ? "bold" : undefined;
  // A lone `# comment` far down is more likely code that someone read out.
  if (lines.filter(markOf).length < 2 && !lines.slice(0, 3).some(markOf)) return lines;
  return lines
    .map((line) => ({ text: plainText(line.text), gap: line.gap, marked: markOf(line) }))
    .filter((line) => line.text);
}

/** A bold name and then no mark at all, as nearly every line of a transcript is. */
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
