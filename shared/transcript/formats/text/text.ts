import type { ParsedTranscript, Speech, Turn } from "../../types.ts";
import {
  countPlainWords,
  filterUnattributed,
  isDecoration,
  isDisclaimer,
  isDivider,
  isEventNotice,
  isFooter,
  isSummaryHeading,
} from "../common/boilerplate.ts";
import type { Line } from "../common/lines.ts";
import { bareTime, countFromStart, EARLY_START, hasTimestamp, secondsOf, splitTime } from "../common/times.ts";
import {
  endOfOpeningSummary,
  endOfTranscript,
  frontMatterLength,
  leftOutWarning,
  startOfTranscript,
} from "./bounds.ts";
import { mentorsNotesIn } from "./closing-sections.ts";
import { withFathomNotesJoined, withoutFathomNotes } from "./fathom-notes.ts";
import { bestLayout } from "./layouts/best-layout.ts";
import type { Layout } from "./layouts/layout.ts";
import { withJoinedTurnsSplit } from "./layouts/name-and-colon.ts";
import { withoutMarkdown } from "./markdown.ts";
import { notesAboveHeading, refuseSummaryAlone } from "./summaries.ts";
import { detectTool } from "./tools.ts";
import { withYouTubeTimesFixed } from "./youtube-panel.ts";

const MAX_HEADER_LINES = 4;

/** Reads text in the layout that scores highest. If no layout fits, reads it as notes without speakers. */
export function readText(source: Line[]): ParsedTranscript {
  const frontMatter = source.slice(0, frontMatterLength(source));
  const below = frontMatter.length > 0 ? readBody(source.slice(frontMatter.length)) : undefined;
  // Notes stay whole.
  if (!below?.pieces.some(({ speaker, start }) => speaker !== null || start !== undefined)) return readBody(source);
  return { ...below, warnings: [leftOutWarning(frontMatter.slice(1, -1), "of front matter"), ...below.warnings] };
}

function readBody(source: Line[]): ParsedTranscript {
  const all = withYouTubeTimesFixed(withoutMarkdown(source));
  const tool = detectTool(all);
  const readFrom = (top: number): { top: number; lines: Line[]; layout?: Layout } => {
    const lines = withJoinedTurnsSplit(tool === "fathom" ? withFathomNotesJoined(all.slice(top)) : all.slice(top));
    return { top, lines, layout: bestLayout(lines, tool) };
  };
  const first = readFrom(startOfTranscript(all, tool));
  if (first.top === 0) refuseSummaryAlone(first.lines, tool, first.layout);
  const afterSummary = first.top === 0 && first.layout ? endOfOpeningSummary(all, first.layout) : 0;
  const { top, lines, layout } = afterSummary > 0 ? readFrom(afterSummary) : first;
  const found = layout ? readWithLayout(lines, layout, tool, top > 0) : readWithoutSpeakers(lines, tool);
  const { notes, skipped } = notesAboveHeading(tool || top === 0 ? [] : all.slice(0, top - 1));
  const pieces = [...notes.map(({ text }): Turn => ({ speaker: null, text })), ...found.pieces];
  const warnings = [
    ...found.warnings,
    ...(skipped.length > 0 ? [leftOutWarning(skipped, "above the transcript")] : []),
  ];
  const hasAddress = (piece: Turn): boolean => /@\S+\)$/.test(piece.speaker ?? "");
  if (tool === "fathom" || (layout?.name === "time-name" && pieces.some(hasAddress))) {
    // Fathom adds a company or an address to each name.
    for (const piece of pieces) piece.speaker &&= piece.speaker.replace(/ \((?:[^()]|\([^()]*\))*\)$/, "");
  }
  return { format: tool ?? layout?.name ?? "notes", pieces: countFromStart(pieces, !!layout?.timeOfDay), warnings };
}

function readWithLayout(
  lines: readonly Line[],
  layout: Layout,
  tool: string | undefined,
  underHeading: boolean,
): Speech {
  const fromTool = tool !== undefined || underHeading;
  const pieces: Turn[] = [];
  const warnings = [...(layout.warnings ?? [])];
  const speakers = new Set<string>();
  for (const { speaker } of layout.turnStarts.values()) if (speaker !== null) speakers.add(speaker);
  const end = endOfTranscript(lines, layout);
  let unattributed: Line[] = [];
  /** Undefined above the first turn and after a footer, where lines belong to no speaker. */
  let speaker: string | null | undefined;
  let start: number | undefined;
  let awaitingSpeech = false;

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
      dropped.some(({ text, formatting }) => isSummaryHeading(text) || (!formatting && countPlainWords(text) > 1));
    if (!tool && mayMatter && sorted.warnings.length === 0)
      warnings.push(leftOutWarning(dropped, "above the first turn"));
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
    } else if (isFooter(line.text) || (tool && speaker === undefined && isDisclaimer(line.text))) speaker = undefined;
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
  const below = lines.slice(end).filter((line) => isDivider(line.text) || !isUsualEnding(line, speakers, tool));
  const notes = new Set(
    mentorsNotesIn(below, tool ? "known-tool" : layout.timed || underHeading ? "exported" : "typed"),
  );
  for (const { text } of notes) pieces.push({ speaker: null, text });
  const leftOut = below.filter((line) => !notes.has(line) && !isDivider(line.text));
  if (leftOut.length > 0) warnings.push(leftOutWarning(leftOut, "after the last turn"));
  return { pieces, warnings };
}

const isUsualEnding = (line: Line, speakers: ReadonlySet<string>, tool: string | undefined): boolean =>
  isFooter(line.text) ||
  isDecoration(line.text) ||
  isEventNotice(line, speakers, tool) ||
  (!!tool && isDisclaimer(line.text));

/** A line that is only "4:30" may be speech. It is a timestamp if it has hours or formatting, or starts a paragraph. */
function isTimestamp(lines: readonly Line[], at: number, layout: Layout): boolean {
  const { text, afterBlank, formatting } = lines[at] as Line;
  if (formatting || /^\W|:\d\d:/.test(text)) return true;
  return afterBlank && at + 1 < lines.length && (!layout.timed || !layout.turnStarts.has(at + 1));
}

/** A mentor's notes, or speech that has times but no names. Each line is a turn. */
function readWithoutSpeakers(all: readonly Line[], tool: string | undefined): Speech {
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
