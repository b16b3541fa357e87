import { DRAFT_HEADINGS, UNCONFIRMED } from "../../../../shared/base/wording.ts";
import type { Claim, Run } from "../client/api.ts";

export type Line = {
  /** Its line number in the Markdown, from 0. */
  at: number;
  text: string;
  kind: "paragraph" | "bullet" | "open" | "done";
  nested: boolean;
  claim?: Claim;
};
export type Section = { title: string; level: number; lines: Line[] };

/** The page shows these sections from the run's own fields, so it skips them in the draft's Markdown. */
const SHOWN_FROM_FIELDS = Object.values(DRAFT_HEADINGS);

const unescaped = (markdown: string): string => markdown.replace(/\\([!-/:-@[-`{-~])/g, "$1").trim();

/**
 * Reads the Markdown that drafts and notes are written in: headings, lists, to-dos and backslash escapes.
 * Anything else is plain text. A line whose text equals one of `claims` gets that claim's evidence.
 */
export function readSections(markdown: string, claims: readonly Claim[] = []): Section[] {
  const unused = new Set(claims);
  let section: Section = { title: "", level: 0, lines: [] };
  const sections = [section];
  for (const [at, source] of markdown.split("\n").entries()) {
    if (!source.trim()) continue;
    const [, hashes, title = ""] = /^(#{1,6}) +(.*)/.exec(source) ?? [];
    if (hashes) {
      section = { title: unescaped(title), level: hashes.length, lines: [] };
      sections.push(section);
      continue;
    }
    const [, indent, tick, item] = /^(\s*)[-*+] +(?:\[([ xX])\] )?(.*)/.exec(source) ?? [];
    const text = unescaped(item ?? source);
    const claim = [...unused].find((each) => each.section === section.title && isTextOf(text, each));
    if (claim) unused.delete(claim);
    const kind = item === undefined ? "paragraph" : !tick ? "bullet" : tick === " " ? "open" : "done";
    section.lines.push({
      at,
      text: claim?.flagged ? text.replace(/^⚠ /, "") : text,
      kind,
      nested: Boolean(indent),
      claim,
    });
  }
  return sections.filter(({ title, lines }) => title || lines.length > 0);
}

const isTextOf = (line: string, { text }: Claim): boolean => [text, text + UNCONFIRMED, `⚠ ${text}`].includes(line);

export const withTick = (markdown: string, { at }: Line, done: boolean): string =>
  markdown
    .split("\n")
    .map((source, index) => (index === at ? source.replace(/\[[ xX]\]/, done ? "[x]" : "[ ]") : source))
    .join("\n");

/** The draft's opening sentences, and the sections that the run has no field for. For a brief, that is all of them. */
export function readDraft({ draft = "", claims }: Run): { about: string; shown: Section[] } {
  const sections = readSections(draft.replace(/^ *> .*$/gm, ""), claims);
  return {
    about: sections[0]?.lines[0]?.text ?? "",
    shown: sections.filter(({ level, title }) => level === 2 && !SHOWN_FROM_FIELDS.includes(title)),
  };
}
