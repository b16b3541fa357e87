import type { Cue } from "./cue-speakers.ts";

const WORD_TIME = /<\d[\d:.]+>|<\/?c>/g;
const INSTANT_SECONDS = 0.05;
const isInstant = (cue: Cue): boolean => cue.end - cue.start < INSTANT_SECONDS;
const wordsOf = (line: string | undefined): string | undefined => line?.replace(WORD_TIME, "").trim();

/**
 * Rolling captions repeat the previous line above each new one. The timing and the position of the repeated line tell
 * them from a person who says the same thing twice.
 */
export function isRolling(cues: readonly Cue[]): boolean {
  let repeated = 0;
  cues.forEach((cue, at) => {
    const before = cues[at - 1];
    if (!before || Math.abs(cue.start - before.end) > INSTANT_SECONDS || cue.lines.length === 0) return;
    const scrolls =
      isInstant(cue) ||
      (cue.lines.length === 2 && isInstant(before)) ||
      (cue.lines.length === 2 && cue.lines[0] !== before.lines[0]);
    if (scrolls && wordsOf(cue.lines[0]) === wordsOf(before.lines.at(-1))) repeated++;
  });
  const hasWordTimes = cues.some((cue) => cue.lines.some((line) => line.includes("><c>")));
  return hasWordTimes ? repeated > 0 : repeated > 1 && repeated * 3 > cues.length;
}

export function dropRepeatedLines(cues: readonly Cue[]): void {
  let shown: string | undefined;
  for (const cue of cues) {
    const [top] = cue.lines;
    const bottom = wordsOf(cue.lines.at(-1));
    const isNew = cue.lines.length === 1 && !isInstant(cue) && (cue.topIsBlank || top !== wordsOf(top));
    if (!isNew && top !== undefined && wordsOf(top) === shown) cue.lines.shift();
    shown = bottom;
  }
}
