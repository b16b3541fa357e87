import type { Notice } from "../../../base/errors.ts";
import { plural } from "../../../base/text.ts";
import { quoted } from "../../messages.ts";
import {
  isDivider,
  isFooter,
  isHeaderField,
  isMentorsHeading,
  isSignOff,
  isSummaryHeading,
  isTranscriptHeading,
  readsAsSentence,
  soundsSpoken,
} from "../common/boilerplate.ts";
import type { Line } from "../common/lines.ts";
import { bareTime, hasTimestamp } from "../common/times.ts";
import { bestLayout } from "./layouts/best-layout.ts";
import type { Layout, TurnStart } from "./layouts/layout.ts";

// One rule for every tool. Headings, dividers and footers part a file into sections. The transcript runs from the first
// section in which people talk to the last. A summary may name people and quote them, but is not such a section.

/** Each one tried costs a pass over the file. Real headers have a few. */
const MAX_BREAKS_TRIED = 4;
const MAX_SUMMARY_POINTS = 12;

const opensSummary = ({ text, afterBlank, formatting }: Line): boolean =>
  (afterBlank || !!formatting) && !text.endsWith(".") && isSummaryHeading(text);
const opensMentorsNotes = ({ text, afterBlank, formatting }: Line): boolean =>
  (afterBlank || !!formatting) && isMentorsHeading(text);
const isBreak = (line: Line): boolean => isDivider(line.text) || (line.formatting === "heading" && !bareTime(line));

/** The number of lines in a block of `key: value` between two `---`, as note-taking apps put at the top. */
export function frontMatterLength(lines: readonly Line[]): number {
  if (lines[0]?.text !== "---") return 0;
  const end = lines.slice(0, 100).findIndex(({ text }, at) => at > 0 && /^(?:---|\.\.\.)$/.test(text));
  const keys = lines.slice(1, Math.max(1, end)).map(({ text }) => /^[\w -]{1,40}:/.exec(text)?.[0]);
  const named = new Set(keys.filter((key) => key !== undefined));
  // A speaker's name recurs, and a key does not.
  const recurs =
    named.size < keys.filter(Boolean).length ||
    lines.slice(end).some(({ text }) => named.has(text.slice(0, text.indexOf(":") + 1)) && !isHeaderField(text));
  const isSpoken = lines.slice(1, end).every(({ text }) => readsAsSentence(text));
  return keys[0] && !recurs && !isSpoken ? end + 1 : 0;
}

/** The line after the heading or divider that ends the file's opening sections, or 0 if it has none. */
export function startOfTranscript(lines: readonly Line[], tool: string | undefined): number {
  const headings = lines.flatMap((line, at) => (isTranscriptHeading(line.text) ? at : []));
  let top = 0;
  for (const heading of headings.slice(0, MAX_BREAKS_TRIED)) {
    const above = lines.slice(top, heading);
    const turnStarts = bestLayout(above, undefined)?.turnStarts;
    const [first = above.length] = turnStarts?.keys() ?? [];
    const summary = above.findIndex((line) => isSummaryHeading(line.text));
    const writesNotesFirst = top === 0 && (tool === "granola" || tool === "gemini");
    if (first < (summary < 0 ? above.length : summary) && !writesNotesFirst) break;
    const below = lines.slice(heading + 1);
    const turnsBelow = bestLayout(below, tool)?.turnStarts.size ?? 0;
    if (top > 0 && (summary < 0 || turnsBelow < (turnStarts?.size ?? 0))) break;
    // In a mentor's notes, "Transcript" is a heading like any other.
    const isTimed = summary >= 0 && below.filter(hasTimestamp).length * 4 > below.length;
    if (!tool && !isTimed && turnsBelow === 0) break;
    top = heading + 1;
  }
  return top;
}

/** The line after an opening summary whose points look like turns ("Maya: rebuild it"), or 0 if there is none. */
export function endOfOpeningSummary(lines: readonly Line[], layout: Layout): number {
  const turns = [...layout.turnStarts];
  const first = turns[0]?.[0] ?? 0;
  if (!lines.slice(0, first).some(opensSummary)) return 0;
  const next = lines.findIndex(
    (line, at) => at > first && !layout.turnStarts.has(at) && isBreak(line) && !opensSummary(line),
  );
  const points = turns.filter(([at]) => at < next);
  const talk = turns.slice(points.length);
  const isSummary = points.length > 0 && talk.length > points.length && !areTalk(lines, points, next, talk[0]?.[1], -1);
  return isSummary ? next + 1 : 0;
}

/** A list of who does what has no answers in it. */
const REPLY = /^(?:yes|yeah|yep|no|ok|okay|sure|right|good|great|thanks|bye|will do|got it|sounds good)(?:[.,!]|$)/i;

type Turns = readonly (readonly [at: number, start: TurnStart])[];

/**
 * Whether the turns under a summary's heading are part of the talk. If the talk has times, theirs must carry on from
 * those of the `neighbour`, the nearest turn of the talk, which is above them (1) or below (-1).
 */
function areTalk(
  lines: readonly Line[],
  turns: Turns,
  end: number,
  neighbour: TurnStart | undefined,
  direction: 1 | -1,
): boolean {
  if (neighbour?.start === undefined) {
    if (turns.length === 0) return false;
    if (turns.length > MAX_SUMMARY_POINTS || turns.some(([, { said }]) => REPLY.test(said.trim()))) return true;
    return lines.slice(turns[0]?.[0], end).some(({ text }) => soundsSpoken(text));
  }
  const nearest = turns.at(direction > 0 ? 0 : -1)?.[1].start;
  return nearest !== undefined && (nearest - neighbour.start) * direction > 0;
}

/** The first line that is no longer part of the talk. */
export function endOfTranscript(lines: readonly Line[], layout: Layout): number {
  const turns = [...layout.turnStarts];
  const firstSpeechOf = ([at, { lines, said }]: Turns[number]): number => at + lines - (said.trim() ? 1 : 0);
  // A footer comes where the speech ends, so an unformatted "Next steps" above it is speech.
  const endsInFooter = isFooter(lines.at(-1)?.text ?? "") || / stopped transcription$/.test(lines.at(-1)?.text ?? "");
  const closes = (line: Line, at: number): boolean =>
    (opensSummary(line) || opensMentorsNotes(line)) && at < lines.length - 1 && (!!line.formatting || !endsInFooter);

  let spoken = turns.length;
  const middle = turns[Math.ceil(turns.length / 2) - 1];
  const summaries = lines.flatMap((line, at) => (middle && at > firstSpeechOf(middle) && closes(line, at) ? at : []));
  for (const heading of summaries.slice(0, MAX_BREAKS_TRIED)) {
    const points = turns.filter(([at]) => at > heading);
    const above = turns.length - points.length;
    if (areTalk(lines, points, lines.length, turns[above - 1]?.[1], 1)) continue;
    spoken = above;
    break;
  }
  const last = turns[spoken - 1];
  const from = last ? firstSpeechOf(last) : 0;
  const end = lines.findIndex(
    (line, at) =>
      (at >= from && isFooter(line.text) && !layout.turnStarts.has(at)) ||
      (at > from && (isBreak(line) || closes(line, at) || (at >= lines.length - 3 && isSignOff(line)))),
  );
  return end < 0 ? lines.length : end;
}

/** Says what was left out, so that the mentor can tell if it was speech. */
export const leftOutWarning = (lines: readonly Line[], where: string): Notice => ({
  code: "text_skipped",
  message:
    `Left out as a header, summary or footer, not speech: ${plural(lines.length, "line")} ${where} ` +
    `(${quoted(lines.map(({ text }) => text))}).`,
});
