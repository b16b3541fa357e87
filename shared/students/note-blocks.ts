import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import * as z from "zod";
import { escapeMarkdown } from "../base/markdown.ts";

/** Notes as every source keeps them. `text` is plain text, never markup; `depth` is the nesting of a list item. */
export const noteBlock = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("heading"), level: z.number(), text: z.string() }),
  z.object({ kind: z.enum(["paragraph", "code"]), text: z.string() }),
  z.object({ kind: z.enum(["bullet", "numbered"]), depth: z.number(), text: z.string() }),
  z.object({ kind: z.literal("todo"), depth: z.number(), checked: z.boolean(), text: z.string() }),
]);
export type NoteBlock = z.output<typeof noteBlock>;

export function toMarkdown(blocks: readonly NoteBlock[]): string {
  return blocks
    .map((block, index) => {
      const previous = blocks[index - 1];
      const gap = !previous ? "" : "depth" in previous && "depth" in block ? "\n" : "\n\n";
      return gap + blockToMarkdown(block);
    })
    .join("");
}

function blockToMarkdown(block: NoteBlock): string {
  if (block.kind === "code") {
    const longestRun = (block.text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
    const fence = "`".repeat(longestRun + 1);
    return `${fence}\n${block.text}\n${fence}`;
  }
  const lines = block.text.split("\n").map(escapeMarkdown);
  if (block.kind === "heading") return `${"#".repeat(block.level)} ${lines.join(" ")}`;
  if (!("depth" in block)) return lines.join("\n");
  const indent = "    ".repeat(block.depth);
  const marker = block.kind === "todo" ? `- [${block.checked ? "x" : " "}]` : block.kind === "bullet" ? "-" : "1.";
  return `${indent}${marker} ${lines.join(`\n${indent}   `)}`;
}

/** Formatting is dropped and no words are: a link keeps its address, and HTML stays as the text it was. */
export function fromMarkdown(markdown: string): NoteBlock[] {
  // Normalise to-dos first. One that was typed loosely would be read as a paragraph, and be missing from the next
  // brief.
  const tidied = markdown
    .replaceAll("\u00a0", " ")
    // The lexer recurses once for each level, and no note nests this deep.
    .replace(/^[ \t]{40,}/gm, " ".repeat(40))
    .replace(/^((?:[ \t]*(?:>|[-*+] |\d{1,9}[.)] )){20}[ \t]*)(?=\S)/gm, "$1\u2060")
    .replace(
      /^( *)(?:[-*+•] ?)?\[([ xX]?)\] +(?=\S)/gm,
      (_, indent: string, tick: string) => `${indent}- [${tick || " "}] `,
    );
  return blocksOf(Lexer.lex(tidied), 0).filter((block) => block.text.trim() !== "");
}

function blocksOf(tokens: Token[], depth: number): NoteBlock[] {
  return (tokens as MarkedToken[]).flatMap((token): NoteBlock[] => {
    switch (token.type) {
      case "heading":
        return [{ kind: "heading", level: token.depth, text: plainText(token.tokens) }];
      case "code":
        return [{ kind: "code", text: token.text }];
      case "blockquote":
        return blocksOf(token.tokens, depth);
      case "list":
        return token.items.flatMap((item) => listItem(item, token.ordered, depth));
      case "table":
        return [token.header, ...token.rows].map((row) => ({
          kind: "paragraph",
          text: row.map((cell) => plainText(cell.tokens)).join(" | "),
        }));
      case "space":
      case "hr":
      case "checkbox":
        return [];
      default:
        return [{ kind: "paragraph", text: plainText([token]).trim() }];
    }
  });
}

function listItem(item: Tokens.ListItem, ordered: boolean, depth: number): NoteBlock[] {
  const inner = blocksOf(item.tokens, depth + 1);
  const text = inner[0]?.kind === "paragraph" ? (inner.shift()?.text ?? "") : "";
  const first: NoteBlock = item.task
    ? { kind: "todo", depth, checked: item.checked === true, text }
    : { kind: ordered ? "numbered" : "bullet", depth, text };
  return [first, ...inner];
}

function plainText(tokens: Token[]): string {
  return (tokens as MarkedToken[])
    .map((token) => {
      if (token.type === "br") return "\n";
      if (token.type === "checkbox") return "";
      if (token.type === "link" || token.type === "image") {
        const label = plainText(token.tokens);
        return token.href.endsWith(label) && label ? label : `${label} (${token.href})`;
      }
      if ("tokens" in token && token.tokens) return plainText(token.tokens);
      return "text" in token ? token.text : token.raw;
    })
    .join("");
}
