import type { Line } from "../common/lines.ts";

const INSERT = /(?:^|\s\s)[A-Z][A-Z ]{3,30}: /;

/** Puts each of Fathom's notes back on one line with its link, where a break has parted them. */
export function withInsertsJoined(lines: readonly Line[]): Line[] {
  const joined: Line[] = [];
  for (const line of lines) {
    const link = line.text.search(/\bWATCH: https?:/);
    const above = link < 0 || INSERT.test(line.text.slice(0, link)) ? [] : joined.slice(-3);
    const head = above.findLastIndex(({ text }) => text.includes("WATCH") || INSERT.test(text));
    const parts = head < 0 || above[head]?.text.includes("WATCH") ? [] : joined.splice(head - above.length);
    joined.push(parts[0] ? { ...parts[0], text: [...parts, line].map(({ text }) => text).join(" ") } : line);
  }
  return joined;
}

/** Fathom puts its own notes inside a turn, and the speech goes on after the link. */
export function withoutInserts(text: string): string {
  if (!text.includes("WATCH")) return text;
  return text.replace(
    /(?<=^|\s\s)[A-Z][A-Z ]{3,30}: .{0,400}? - \+{0,2}WATCH(?::(?: https?:\/\/\S+)?| \(https?:\S+|$)/g,
    " ",
  );
}
