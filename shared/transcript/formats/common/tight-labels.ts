import { labelKind, looksLikeName, splitLabel } from "../../names/labels.ts";
import { countEach } from "./count-each.ts";
import type { Line } from "./lines.ts";
import { splitTime } from "./times.ts";

/** A colon with no space after it, which is not part of a time, a link or a path. */
const TIGHT = /^(\p{L}[\p{L}\p{N} _.'’-]{0,40}):(?![\s/\\:]|$)(?!(?<=\d:)\d\d)/u;

/**
 * Puts the missing space in `Maya:ok`. `localhost:8080` has the same form, so the label must be a speaker elsewhere, or
 * most of the file's labels must be written this way.
 */
export function withSpaceAfterLabels(lines: Line[]): Line[] {
  const speechOf = ({ text }: Line): string => splitTime(text)?.rest ?? text;
  const tight = lines.map((line) => {
    const label = TIGHT.exec(speechOf(line))?.[1];
    return label && !splitLabel(speechOf(line).slice(0, label.length + 3)) ? label : undefined;
  });
  const counts = countEach(tight.filter((label) => label !== undefined));
  if (counts.size === 0 || counts.size > 1000) return lines;
  const elsewhere = countEach(
    lines.flatMap((line, at) => (tight[at] ? [] : (splitLabel(speechOf(line))?.label ?? []))),
  );
  const total = (some: Map<string, number>): number => [...some.values()].reduce((sum, count) => sum + count, 0);
  // `Python:3.11` is a value. A speaker says something else as well.
  const withWords = new Set(lines.map((line, at) => (/^[^:]*:\d/.test(speechOf(line)) ? undefined : tight[at])));
  const isSpeaker = ([label, count]: [string, number]): boolean => {
    if (elsewhere.has(label)) return looksLikeName(label);
    if (!withWords.has(label)) return false;
    const kind = labelKind(label);
    const mayBeName = kind === "name" || (count > 1 && (kind === "oneWord" || kind === "maybeName"));
    return mayBeName && counts.size + elsewhere.size > 1 && total(counts) >= total(elsewhere);
  };
  const speakers = new Set([...counts].filter(isSpeaker).map(([label]) => label));
  if (new Set([...speakers, ...[...elsewhere.keys()].slice(0, 100).filter(looksLikeName)]).size < 2) return lines;
  return lines.map((line, at) => {
    const label = tight[at];
    if (!label || !speakers.has(label)) return line;
    const end = line.text.length - speechOf(line).length + label.length + 1;
    return { ...line, text: `${line.text.slice(0, end)} ${line.text.slice(end)}` };
  });
}
