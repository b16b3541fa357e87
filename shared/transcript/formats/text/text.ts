import type { Notice } from "../../../base/errors.ts";
import { plural } from "../../../base/text.ts";
import type { Reading, Turn } from "../../types.ts";
import {
  countPlainWords,
  isDecoration,
  isDisclaimer,
  isEventNotice,
  isFooter,
  isSummaryHeading,
  isTranscriptHeading,
  sortLooseLines,
} from "../common/boilerplate.ts";
import type { Line } from "../common/lines.ts";
import { bareTime, countFromStart, EARLY_START, secondsOf, splitTime } from "../common/times.ts";
import { withInsertsJoined, withoutInserts } from "./fathom-notes.ts";
import type { Layout } from "./layouts/layout.ts";
import { labelledLayout, withRunOnTurnsSplit } from "./layouts/name-and-colon.ts";
import { headedLayouts } from "./layouts/name-and-time.ts";
import { bareNameLayouts } from "./layouts/name-only.ts";
import { teamsPanelLayout } from "./layouts/teams-panel.ts";
import { withoutMarkdown } from "./markdown.ts";
import { refuseSummaryAlone, sortAboveHeading } from "./summaries.ts";
import { toolOf } from "./tools.ts";
import { withPanelTimesTidied } from "./youtube-panel.ts";

const MAX_HEADER_LINES = 4;

/** Reads anything that has no cues, in the layout that explains it best, or else as notes without speakers. */
export function readText(source: Line[]): Reading {
  const all = withPanelTimesTidied(withoutMarkdown(source));
  const tool = toolOf(all);
  const top = startOfTranscript(all, tool);
  const lines = withRunOnTurnsSplit(tool === "fathom" ? withInsertsJoined(all.slice(top)) : all.slice(top));
  const layout = bestLayout(lines, tool);
  if (top === 0) refuseSummaryAlone(lines, tool, layout);
  const found = layout ? followLayout(lines, layout, tool, top > 0) : readUnattributed(lines, tool);
  const { notes, skips } = sortAboveHeading(tool || top === 0 ? [] : all.slice(0, top - 1));
  const pieces = [...notes.map(({ text }): Turn => ({ speaker: null, text })), ...found.pieces];
  const warnings = skips > 0 ? [...found.warnings, skipped(skips, "above the Transcript heading")] : found.warnings;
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
    ...headedLayouts(lines, tool),
    labelledLayout(lines, tool === "meet" || tool === "gemini"),
  ];
  const bestOf = (some: Layout[]): Layout => some.reduce((best, each) => (each.score > best.score ? each : best));
  let best = bestOf(layouts);
  if (best.score * 4 < lines.length) best = bestOf([best, ...bareNameLayouts(lines)]);
  return best.score > 0 ? best : undefined;
}

/** The line after a "Transcript" heading, unless people were already talking above it. */
function startOfTranscript(lines: readonly Line[], tool: string | undefined): number {
  const heading = lines.findIndex((line) => isTranscriptHeading(line.text));
  if (heading < 0) return 0;
  const above = lines.slice(0, heading);
  const openings = bestLayout(above, undefined)?.openings;
  const [first = heading] = openings?.keys() ?? [];
  const summary = above.findIndex((line) => isSummaryHeading(line.text));
  if (first < (summary < 0 ? heading : summary) && tool !== "granola" && tool !== "gemini") return 0;
  // In a mentor's notes, "Transcript" is a heading like any other.
  const below = lines.slice(heading + 1);
  const isTimed = summary >= 0 && below.filter(isStamped).length * 4 > below.length;
  return tool || isTimed || bestLayout(below, tool) ? heading + 1 : 0;
}

const isStamped = (line: Line): boolean => (bareTime(line) ?? splitTime(line.text)) !== undefined;

const skipped = (lines: number, where: string): Notice => ({
  code: "text_skipped",
  message: `Left out as a header or summary, not speech: ${plural(lines, "line")} ${where}.`,
});

type Found = Pick<Reading, "pieces" | "warnings">;

function followLayout(lines: readonly Line[], layout: Layout, tool: string | undefined, underHeading: boolean): Found {
  const fromTool = tool !== undefined || underHeading;
  const pieces: Turn[] = [];
  const warnings = [...(layout.warnings ?? [])];
  const speakers = new Set<string>();
  for (const { speaker } of layout.openings.values()) if (speaker !== null) speakers.add(speaker);
  const end = startOfClosingSummary(lines, layout);
  let loose: Line[] = [];
  /** Undefined above the first turn and after a footer, where lines are nobody's. */
  let speaker: string | null | undefined;
  let start: number | undefined;
  let awaitingSpeech = false;
  let disclaimerAt = -2;

  const say = (text: string): void => {
    pieces.push({ speaker: speaker ?? null, text: withoutInserts(text), start });
    start = undefined;
    awaitingSpeech = false;
  };
  const settleLooseLines = (): void => {
    if (loose.length === 0) return;
    const sorted = sortLooseLines(loose, fromTool || layout.timed);
    for (const { text } of sorted.kept) pieces.push({ speaker: null, text: withoutInserts(text) });
    warnings.push(...sorted.warnings);
    const kept = new Set(sorted.kept);
    const dropped = loose.filter((line) => !kept.has(line));
    const mayMatter =
      (layout.timed && dropped.length > MAX_HEADER_LINES) ||
      dropped.some(({ text, marked }) => !marked && countPlainWords(text) > 1);
    if (!tool && mayMatter && sorted.warnings.length === 0)
      warnings.push(skipped(dropped.length, "above the first turn"));
    loose = [];
  };

  for (let at = 0; at < end; at++) {
    const line = lines[at] as Line;
    const opening = layout.openings.get(at);
    const time = bareTime(line);
    if (opening) {
      settleLooseLines();
      speaker = opening.speaker;
      start = opening.start ?? start;
      if (opening.said.trim()) say(opening.said);
      else awaitingSpeech = true;
      at += opening.lines - 1;
    } else if (tool && (speaker === undefined || isFooter(line.text)) && isDisclaimer(line.text)) {
      [speaker, disclaimerAt] = [undefined, at];
    } else if (isFooter(line.text)) speaker = undefined;
    // The rest of a wrapped footer. Above the first turn, such a line may be speech.
    else if (disclaimerAt === at - 1 && !line.gap && pieces.length > 0 && !lines[at - 1]?.text.endsWith("created."))
      disclaimerAt = at;
    else if (awaitingSpeech) say(line.text);
    else if (isDecoration(line.text) || isEventNotice(line, speakers, tool)) continue;
    else if (time && marksTime(lines, at, layout)) {
      start = secondsOf(time);
      // Where every turn has a name and a time, a time alone opens a turn that the tool could not place.
      if (layout.timed && layout.name !== "labelled") speaker = null;
    } else if (speaker === undefined) loose.push(line);
    else {
      const stamp = layout.timed ? splitTime(line.text) : undefined;
      if (stamp?.bracketed) start = stamp.start;
      say(stamp?.bracketed ? stamp.rest : line.text);
    }
  }
  settleLooseLines();
  if (end < lines.length && (layout.timed || fromTool))
    warnings.push(skipped(lines.length - end, "after the last turn"));
  else for (const { text } of lines.slice(end)) pieces.push({ speaker: null, text });
  return { pieces, warnings };
}

/** A line that is only "4:30" may be an answer. It marks time if it has hours too, or heads a paragraph. */
function marksTime(lines: readonly Line[], at: number, layout: Layout): boolean {
  const { text, gap, marked } = lines[at] as Line;
  if (marked || /^\W|:\d\d:/.test(text)) return true;
  return gap && at + 1 < lines.length && (!layout.timed || !layout.openings.has(at + 1));
}

function startOfClosingSummary(lines: readonly Line[], layout: Layout): number {
  const at = [...layout.openings.keys()].at(-1) ?? 0;
  const opening = layout.openings.get(at);
  const firstSpeech = at + (opening?.lines ?? 0) - (opening?.said.trim() ? 1 : 0);
  const heading = lines.findIndex(
    ({ text, gap, marked }, index) =>
      index > firstSpeech &&
      index < lines.length - 1 &&
      (gap || marked) &&
      !text.endsWith(".") &&
      isSummaryHeading(text),
  );
  // A tool signs off where the speech ends, so a plain "Next steps" above its footer was said.
  const last = lines.at(-1) as Line;
  const isSaid = !lines[heading]?.marked && (isFooter(last.text) || isEventNotice(last, new Set(), "teams"));
  return heading < 0 || isSaid ? lines.length : heading;
}

/** A mentor's notes, or speech that has times but no names. Each line is a turn. */
function readUnattributed(all: readonly Line[], tool: string | undefined): Found {
  const nobody = new Set<string>();
  const lines = all.filter(
    (line) => !isFooter(line.text) && !isDecoration(line.text) && !(tool && isEventNotice(line, nobody, tool)),
  );
  const stamped = lines.filter(isStamped);
  const opening = stamped[0]?.text ?? "";
  const isRecording = /^\W|^\d+:\d\d:/.test(opening) || secondsOf(opening) < EARLY_START;
  if (stamped.length === 0 || !(tool || (isRecording && stamped.length * 4 > lines.length))) {
    const onlyHeader = tool && lines.length <= MAX_HEADER_LINES && sortLooseLines(lines, true).kept.length === 0;
    return { pieces: onlyHeader ? [] : lines.map(({ text }) => ({ speaker: null, text })), warnings: [] };
  }
  const pieces: Turn[] = [];
  const first = tool ? Math.min(lines.indexOf(stamped[0] as Line), MAX_HEADER_LINES) : 0;
  let start: number | undefined;
  for (const line of lines.slice(first)) {
    const time = bareTime(line);
    const stamp = splitTime(line.text);
    if (!time)
      pieces.push({ speaker: null, text: withoutInserts(stamp?.rest ?? line.text), start: stamp?.start ?? start });
    start = time ? secondsOf(time) : undefined;
  }
  return { pieces, warnings: [] };
}
