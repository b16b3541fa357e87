import type { Notice } from "../../../base/errors.ts";
import { plural } from "../../../base/text.ts";
import type { ParsedTranscript, Turn } from "../../types.ts";
import {
  countPlainWords,
  filterUnattributed,
  isDecoration,
  isDisclaimer,
  isEventNotice,
  isFooter,
  isSummaryHeading,
  isTranscriptHeading,
} from "../common/boilerplate.ts";
import type { Line } from "../common/lines.ts";
import { bareTime, countFromStart, EARLY_START, secondsOf, splitTime } from "../common/times.ts";
import { withFathomNotesJoined, withoutFathomNotes } from "./fathom-notes.ts";
import type { Layout } from "./layouts/layout.ts";
import { nameAndColonLayout, withJoinedTurnsSplit } from "./layouts/name-and-colon.ts";
import { nameAndTimeLayouts } from "./layouts/name-and-time.ts";
import { nameOnlyLayouts } from "./layouts/name-only.ts";
import { teamsPanelLayout } from "./layouts/teams-panel.ts";
import { withoutMarkdown } from "./markdown.ts";
import { notesAboveHeading, refuseSummaryAlone } from "./summaries.ts";
import { detectTool } from "./tools.ts";
import { withYouTubeTimesFixed } from "./youtube-panel.ts";

const MAX_HEADER_LINES = 4;

/** Reads text in the layout that scores highest. If no layout fits, reads it as notes without speakers. */
export function readText(source: Line[]): ParsedTranscript {
  const all = withYouTubeTimesFixed(withoutMarkdown(source));
  const tool = detectTool(all);
  const top = startOfTranscript(all, tool);
  const lines = withJoinedTurnsSplit(tool === "fathom" ? withFathomNotesJoined(all.slice(top)) : all.slice(top));
  const layout = bestLayout(lines, tool);
  if (top === 0) refuseSummaryAlone(lines, tool, layout);
  const found = layout ? readWithLayout(lines, layout, tool, top > 0) : readWithoutSpeakers(lines, tool);
  const { notes, skippedLines } = notesAboveHeading(tool || top === 0 ? [] : all.slice(0, top - 1));
  const pieces = [...notes.map(({ text }): Turn => ({ speaker: null, text })), ...found.pieces];
  const warnings =
    skippedLines > 0
      ? [...found.warnings, skippedWarning(skippedLines, "above the Transcript heading")]
      : found.warnings;
  const hasAddress = (piece: Turn): boolean => /@\S+\)$/.test(piece.speaker ?? "");
  if (tool === "fathom" || (layout?.name === "time-name" && pieces.some(hasAddress))) {
    // Fathom adds a company or an address to each name.
    for (const piece of pieces) piece.speaker &&= piece.speaker.replace(/ \((?:[^()]|\([^()]*\))*\)$/, "");
  }
  return { format: tool ?? layout?.name ?? "notes", pieces: countFromStart(pieces, !!layout?.timeOfDay), warnings };
}

function bestLayout(lines: readonly Line[], tool: string | undefined): Layout | undefined {
  const layouts = [
    teamsPanelLayout(lines),
    ...nameAndTimeLayouts(lines, tool),
    nameAndColonLayout(lines, tool === "meet" || tool === "gemini"),
  ];
  const bestOf = (some: Layout[]): Layout => some.reduce((best, each) => (each.score > best.score ? each : best));
  let best = bestOf(layouts);
  if (best.score * 4 < lines.length) best = bestOf([best, ...nameOnlyLayouts(lines)]);
  return best.score > 0 ? best : undefined;
}

/** The line after a "Transcript" heading, unless people were already talking above it. */
function startOfTranscript(lines: readonly Line[], tool: string | undefined): number {
  const heading = lines.findIndex((line) => isTranscriptHeading(line.text));
  if (heading < 0) return 0;
  const above = lines.slice(0, heading);
  const turnStarts = bestLayout(above, undefined)?.turnStarts;
  const [first = heading] = turnStarts?.keys() ?? [];
  const summary = above.findIndex((line) => isSummaryHeading(line.text));
  if (first < (summary < 0 ? heading : summary) && tool !== "granola" && tool !== "gemini") return 0;
  // In a mentor's notes, "Transcript" is a heading like any other.
  const below = lines.slice(heading + 1);
  const isTimed = summary >= 0 && below.filter(hasTimestamp).length * 4 > below.length;
  return tool || isTimed || bestLayout(below, tool) ? heading + 1 : 0;
}

const hasTimestamp = (line: Line): boolean => (bareTime(line) ?? splitTime(line.text)) !== undefined;

const skippedWarning = (lines: number, where: string): Notice => ({
  code: "text_skipped",
  message: `Left out as a header or summary, not speech: ${plural(lines, "line")} ${where}.`,
});

type Found = Pick<ParsedTranscript, "pieces" | "warnings">;

function readWithLayout(
  lines: readonly Line[],
  layout: Layout,
  tool: string | undefined,
  underHeading: boolean,
): Found {
  const fromTool = tool !== undefined || underHeading;
  const pieces: Turn[] = [];
  const warnings = [...(layout.warnings ?? [])];
  const speakers = new Set<string>();
  for (const { speaker } of layout.turnStarts.values()) if (speaker !== null) speakers.add(speaker);
  const end = startOfClosingSummary(lines, layout);
  let unattributed: Line[] = [];
  /** Undefined above the first turn and after a footer, where lines belong to no speaker. */
  let speaker: string | null | undefined;
  let start: number | undefined;
  let awaitingSpeech = false;
  let disclaimerAt = -2;

  const addSpeech = (text: string): void => {
    pieces.push({ speaker: speaker ?? null, text: withoutFathomNotes(text), start });
    start = undefined;
    awaitingSpeech = false;
  };
  const flushUnattributed = (): void => {
    if (unattributed.length === 0) return;
    const sorted = filterUnattributed(unattributed, fromTool || layout.timed);
    for (const { text } of sorted.kept) pieces.push({ speaker: null, text: withoutFathomNotes(text) });
    warnings.push(...sorted.warnings);
    const kept = new Set(sorted.kept);
    const dropped = unattributed.filter((line) => !kept.has(line));
    const mayMatter =
      (layout.timed && dropped.length > MAX_HEADER_LINES) ||
      dropped.some(({ text, formatting }) => !formatting && countPlainWords(text) > 1);
    if (!tool && mayMatter && sorted.warnings.length === 0)
      warnings.push(skippedWarning(dropped.length, "above the first turn"));
    unattributed = [];
  };

  for (let at = 0; at < end; at++) {
    const line = lines[at] as Line;
    const turnStart = layout.turnStarts.get(at);
    const time = bareTime(line);
    if (turnStart) {
      flushUnattributed();
      speaker = turnStart.speaker;
      start = turnStart.start ?? start;
      if (turnStart.said.trim()) addSpeech(turnStart.said);
      else awaitingSpeech = true;
      at += turnStart.lines - 1;
    } else if (tool && (speaker === undefined || isFooter(line.text)) && isDisclaimer(line.text)) {
      [speaker, disclaimerAt] = [undefined, at];
    } else if (isFooter(line.text)) speaker = undefined;
    // The rest of a wrapped footer. Above the first turn, such a line may be speech.
    else if (
      disclaimerAt === at - 1 &&
      !line.afterBlank &&
      pieces.length > 0 &&
      !lines[at - 1]?.text.endsWith("created.")
    )
      disclaimerAt = at;
    else if (awaitingSpeech) addSpeech(line.text);
    else if (isDecoration(line.text) || isEventNotice(line, speakers, tool)) continue;
    else if (time && isTimestamp(lines, at, layout)) {
      start = secondsOf(time);
      // If every turn has a name and a time, a time alone starts a turn whose speaker the tool could not identify.
      if (layout.timed && layout.name !== "labelled") speaker = null;
    } else if (speaker === undefined) unattributed.push(line);
    else {
      const stamp = layout.timed ? splitTime(line.text) : undefined;
      if (stamp?.bracketed) start = stamp.start;
      addSpeech(stamp?.bracketed ? stamp.rest : line.text);
    }
  }
  flushUnattributed();
  if (end < lines.length && (layout.timed || fromTool))
    warnings.push(skippedWarning(lines.length - end, "after the last turn"));
  else for (const { text } of lines.slice(end)) pieces.push({ speaker: null, text });
  return { pieces, warnings };
}

/** A line that is only "4:30" may be speech. It is a timestamp if it has hours or formatting, or starts a paragraph. */
function isTimestamp(lines: readonly Line[], at: number, layout: Layout): boolean {
  const { text, afterBlank, formatting } = lines[at] as Line;
  if (formatting || /^\W|:\d\d:/.test(text)) return true;
  return afterBlank && at + 1 < lines.length && (!layout.timed || !layout.turnStarts.has(at + 1));
}

function startOfClosingSummary(lines: readonly Line[], layout: Layout): number {
  const at = [...layout.turnStarts.keys()].at(-1) ?? 0;
  const turnStart = layout.turnStarts.get(at);
  const firstSpeech = at + (turnStart?.lines ?? 0) - (turnStart?.said.trim() ? 1 : 0);
  const heading = lines.findIndex(
    ({ text, afterBlank, formatting }, index) =>
      index > firstSpeech &&
      index < lines.length - 1 &&
      (afterBlank || formatting) &&
      !text.endsWith(".") &&
      isSummaryHeading(text),
  );
  // A tool's footer comes where the speech ends, so an unformatted "Next steps" above it is speech.
  const last = lines.at(-1) as Line;
  const isSaid = !lines[heading]?.formatting && (isFooter(last.text) || isEventNotice(last, new Set(), "teams"));
  return heading < 0 || isSaid ? lines.length : heading;
}

/** A mentor's notes, or speech that has times but no names. Each line is a turn. */
function readWithoutSpeakers(all: readonly Line[], tool: string | undefined): Found {
  const nobody = new Set<string>();
  const lines = all.filter(
    (line) => !isFooter(line.text) && !isDecoration(line.text) && !(tool && isEventNotice(line, nobody, tool)),
  );
  const stamped = lines.filter(hasTimestamp);
  const firstTimed = stamped[0]?.text ?? "";
  const isRecording = /^\W|^\d+:\d\d:/.test(firstTimed) || secondsOf(firstTimed) < EARLY_START;
  if (stamped.length === 0 || !(tool || (isRecording && stamped.length * 4 > lines.length))) {
    const onlyHeader = tool && lines.length <= MAX_HEADER_LINES && filterUnattributed(lines, true).kept.length === 0;
    return { pieces: onlyHeader ? [] : lines.map(({ text }) => ({ speaker: null, text })), warnings: [] };
  }
  const pieces: Turn[] = [];
  const first = tool ? Math.min(lines.indexOf(stamped[0] as Line), MAX_HEADER_LINES) : 0;
  let start: number | undefined;
  for (const line of lines.slice(first)) {
    const time = bareTime(line);
    const stamp = splitTime(line.text);
    if (!time)
      pieces.push({ speaker: null, text: withoutFathomNotes(stamp?.rest ?? line.text), start: stamp?.start ?? start });
    start = time ? secondsOf(time) : undefined;
  }
  return { pieces, warnings: [] };
}
