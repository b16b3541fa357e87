export type NoteLine = { text: string; ticked: boolean };

const MARKER = /^(?:>\s?)*(?:[-*+•–]\s+|\d{1,3}[.)]\s+)?(?:\[[ xX]?\]\s*)?/;
const HEADING = /^(?:#{1,6}(?:\s|$)|(?:\*\*|__)[^*_.]+(?:\*\*|__):?$|[^.:]{1,60}:$)/;
const FENCE = /^(?:```|~~~)/;
const RULE = /^[-=*_|:\s]+$/;

/** Each line or bullet as plain text. Headings, horizontal rules, code and blank lines are skipped. */
export function readNoteLines(notes: string): NoteLine[] {
  const lines = notes.split(/\r\n?|\n/).map((line) => line.trim());
  // A fence that is never closed must not hide the rest of the notes.
  const lastFence = lines.findLastIndex((line) => FENCE.test(line));
  let inCode = false;
  return lines.flatMap((line, index) => {
    if (FENCE.test(line)) inCode = !inCode && index < lastFence;
    const isListItem = /^(?:[-*+•]|\d+[.)])\s/.test(line);
    const isUnderlined =
      !isListItem && /^(?:={3,}|-{3,}|\|[-:| ]+\|)$/.test(lines[index + 1] ?? "") && !line.endsWith(".");
    if (inCode || FENCE.test(line) || isUnderlined || RULE.test(line) || HEADING.test(line)) return [];
    const text = line
      .replace(MARKER, "")
      .replace(/(?<!\\)(?:\*\*|`)/g, "")
      .replace(/\\([!-/:-@[-`{-~])/g, "$1")
      .trim();
    return /[\p{L}\p{N}]/u.test(text) ? [{ text, ticked: /^[-*+] \[x\]/i.test(line) }] : [];
  });
}
