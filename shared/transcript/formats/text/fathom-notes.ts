import type { Line } from "../common/lines.ts";

const NOTE_START = /(?:^|\s\s)[A-Z][A-Z ]{3,30}: /;

/** Rejoins each of Fathom's notes with its WATCH link, where a line break has separated them. */
export function withFathomNotesJoined(lines: readonly Line[]): Line[] {
  const joined: Line[] = [];
  for (const line of lines) {
    const link = line.text.search(/\bWATCH: https?:/);
    const above = link < 0 || NOTE_START.test(line.text.slice(0, link)) ? [] : joined.slice(-3);
    const head = above.findLastIndex(({ text }) => text.includes("WATCH") || NOTE_START.test(text));
    const parts = head < 0 || above[head]?.text.includes("WATCH") ? [] : joined.splice(head - above.length);
    joined.push(parts[0] ? { ...parts[0], text: [...parts, line].map(({ text }) => text).join(" ") } : line);
  }
  return joined;
}

/**
 * Removes the notes that Fathom inserts in a turn ("ACTION ITEM: ... - WATCH: link"). Speech continues after the link.
 */
export function withoutFathomNotes(text: string): string {
  if (!text.includes("WATCH")) return text;
  return text.replace(
    /(?<=^|\s\s)[A-Z][A-Z ]{3,30}: .{0,400}? - \+{0,2}WATCH(?::(?: https?:\/\/\S+)?| \(https?:\S+|$)/g,
    " ",
  );
}
