import { Lexer, Marked, type MarkedToken, type Token, type Tokens } from "marked";
import { escapeMarkdown } from "../../base/markdown.ts";
import type { NoteBlock } from "./blocks.ts";

// The one codec between note blocks and Markdown. Only the structure is Markdown's: headings, lists, to-dos and code.
// What is inside a line is never interpreted, so links, `__init__.py` and `C:\Users` stay exactly as they were typed.

/** A line that would be read as structure. It gets a backslash in front, as does one that already has some. */
const STRUCTURE = /^\\*(?:(?:#{1,6}|[-*+]|\d{1,9}[.)])(?:\s|$)|>|```|~~~|[-*+•]? ?\[[ xX]?\]|[-=_*\s]+$)/;

/** A quotation is a paragraph whose lines keep their `> `. */
const isQuoted = (line: string): boolean => /^> [^\s\\]/.test(line) && !STRUCTURE.test(line.slice(2));
const RULE = "---";

const protect = (line: string): string => (STRUCTURE.test(line) && !isQuoted(line) ? `\\${line}` : line);
const unprotect = (line: string): string => (line.startsWith("\\") && STRUCTURE.test(line) ? line.slice(1) : line);

/** Undoes `escapeMarkdown`, but only on a line that it could have written. Any other backslash is the mentor's own. */
function unescapeDrafted(line: string): string {
  const plain = line.replace(/\\([!-/:-@[-`{-~])/g, "$1");
  return escapeMarkdown(plain) === line ? plain : unprotect(line);
}

/** `escaped` is for a draft's notes: a model wrote them, so none of their characters may act as Markdown. */
type Options = { escaped?: boolean };

export function toMarkdown(blocks: readonly NoteBlock[], { escaped }: Options = {}): string {
  const writeLine = escaped ? escapeMarkdown : (line: string): string => protect(line.trim());
  let numbers: (number | undefined)[] = [];

  function markerOf(block: Extract<NoteBlock, { depth: number }>): string {
    const number = block.kind === "numbered" ? (block.start ?? (numbers[block.depth] ?? 0) + 1) : undefined;
    numbers = numbers.slice(0, block.depth);
    numbers[block.depth] = number;
    if (block.kind === "todo") return `- [${block.checked ? "x" : " "}]`;
    return number === undefined ? "-" : `${number}.`;
  }

  function write(block: NoteBlock): string {
    if (!("depth" in block)) numbers = [];
    if (block.kind === "code") return fenced(block.text);
    if (block.kind === "paragraph" && block.text === RULE) return RULE;
    const lines = block.text.split("\n").map(writeLine);
    if (block.kind === "heading") return `${"#".repeat(block.level)} ${lines.join(" ")}`;
    if (!("depth" in block)) return lines.join("\n");
    const indent = "    ".repeat(block.depth);
    return `${indent}${markerOf(block)} ${lines.join(`\n${indent}    `)}`;
  }

  return blocks
    .map((block, index) => {
      const previous = blocks[index - 1];
      const gap = !previous ? "" : "depth" in previous && "depth" in block ? "\n" : "\n\n";
      return gap + write(block);
    })
    .join("");
}

function fenced(code: string): string {
  const longestRun = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}\n${code}\n${fence}`;
}

/** These would drop words: a spare table cell, a link definition, or the lines after an HTML tag. They stay text. */
const off = (): undefined => undefined;
const { defaults: LEXER_OPTIONS } = new Marked({ tokenizer: { table: off, def: off, html: off } });

export function fromMarkdown(markdown: string, { escaped }: Options = {}): NoteBlock[] {
  const readLine = escaped ? unescapeDrafted : unprotect;
  const tidied = markdown
    .replace(/\r\n?/g, "\n")
    .replaceAll("\u00a0", " ")
    // The lexer recurses once for each level, and no note nests this deep.
    .replace(/^[ \t]{40,}/gm, " ".repeat(40))
    .replace(/^((?:[ \t]*(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){20}[ \t]*)(?=\S)/gm, "$1\u2060")
    // A to-do that was typed loosely would be read as a paragraph, and be missing from the next brief.
    .replace(
      /^( *)(?:[-*+•] ?)?\[([ xX]?)\] +(?=\S)/gm,
      (_, indent: string, tick: string) => `${indent}- [${tick || " "}] `,
    );
  const readText = (text: string): string =>
    text
      .trim()
      .split("\n")
      .map((line) => readLine(line.trim()))
      .join("\n");
  return blocksOf(new Lexer(LEXER_OPTIONS).blockTokens(tidied), 0)
    .map((block) => (block.kind === "code" ? block : { ...block, text: readText(block.text) }))
    .filter((block) => block.text.trim() !== "");
}

function blocksOf(tokens: Token[], depth: number): NoteBlock[] {
  return (tokens as MarkedToken[]).flatMap((token): NoteBlock[] => {
    switch (token.type) {
      case "heading":
        return [{ kind: "heading", level: token.depth, text: token.text }];
      case "code":
        return [{ kind: "code", text: token.text }];
      case "blockquote":
        return blocksOf(token.tokens, depth).map((block) =>
          block.kind === "paragraph" ? { ...block, text: block.text.replace(/^/gm, "> ") } : block,
        );
      case "hr":
        return [{ kind: "paragraph", text: RULE }];
      case "list":
        return token.items.flatMap((item, at) => listItem(item, token, at, depth));
      case "space":
      case "checkbox":
        return [];
      default:
        return [{ kind: "paragraph", text: "text" in token ? token.text : token.raw }];
    }
  });
}

function listItem(item: Tokens.ListItem, list: Tokens.List, at: number, depth: number): NoteBlock[] {
  const inner = blocksOf(item.tokens, depth + 1);
  const text = inner[0]?.kind === "paragraph" ? (inner.shift()?.text ?? "") : "";
  if (item.task) {
    // In a list with blank lines between its items, the lexer leaves the box in the text.
    const task = item.loose ? text.replace(/^\[[ xX]\] /, "") : text;
    return [{ kind: "todo", depth, checked: item.checked === true, text: task }, ...inner];
  }
  const start = at === 0 && typeof list.start === "number" && list.start !== 1 && { start: list.start };
  return [{ kind: list.ordered ? "numbered" : "bullet", depth, text, ...start }, ...inner];
}
