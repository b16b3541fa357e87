import { MINUTE } from "../../../base/clock.ts";
import type { Block } from "./reader.ts";
import { textOf } from "./rich-text.ts";

// Notion has no idempotency keys, so each write ends in a grey line that names its run and how far it got.
// These lines stay in mentors' workspaces for good. A new format must add a new wording and still read this one.

export const FORMAT = 1;

export const openingLine = (runId: string): string => `Saved by mentor-desk (format ${FORMAT}, ${runId})`;

export const closingLine = (runId: string, part: number, parts: number): string =>
  parts === 1
    ? `End of what mentor-desk saved (${runId})`
    : `End of what mentor-desk saved (part ${part} of ${parts}, ${runId})`;

const OPENING = /^Saved by mentor-desk \(format (\d+), (run_\w+)\)/;
const CLOSING = /^End of what mentor-desk saved \((?:part (\d+) of (\d+), )?(run_\w+)\)/;

/** `typed` is what the mentor added at the end of the line itself. */
export type Marker = { runId: string; typed: string } & (
  | { kind: "opening"; format: number }
  | { kind: "closing"; part: number; parts: number }
);

export function parseMarker(text: string): Marker | undefined {
  const [opening, format, openedBy] = OPENING.exec(text) ?? [];
  if (opening && openedBy) {
    return { kind: "opening", runId: openedBy, format: Number(format), typed: text.slice(opening.length).trim() };
  }
  const [closing, part = 1, parts = 1, runId] = CLOSING.exec(text) ?? [];
  if (!closing || !runId) return undefined;
  return { kind: "closing", runId, part: Number(part), parts: Number(parts), typed: text.slice(closing.length).trim() };
}

export const markerIn = (block: Block): Marker | undefined =>
  block.type === "paragraph" ? parseMarker(textOf(block)) : undefined;

/** How many parts of a run's save are among `blocks`, and the line that the next part goes after. */
export function progressOf(blocks: readonly Block[], runId: string): { partsSaved: number; lastLine?: Block } {
  let progress: ReturnType<typeof progressOf> = { partsSaved: 0 };
  for (const block of blocks) {
    const marker = markerIn(block);
    if (marker?.runId !== runId) continue;
    // A request is all or nothing, so the opening line proves the first part even if its closing line was deleted.
    if (marker.kind === "opening") progress.partsSaved ||= 1;
    else if (marker.part >= progress.partsSaved) progress = { partsSaved: marker.part, lastLine: block };
  }
  return progress;
}

const SAVED_TYPES = /^(?:heading_\d|paragraph|quote|code|to_do|(?:bulleted|numbered)_list_item)$/;

/**
 * The blocks that an approval wrote: those between its grey lines that have the same author and time as the closing
 * line.
 */
export function savedAmong(blocks: readonly Block[]): Set<Block> {
  const saved = new Set<Block>();
  let open: { runId: string; between: Block[] } | undefined;
  for (const block of blocks) {
    const marker = markerIn(block);
    if (!marker) {
      open?.between.push(block);
      continue;
    }
    if (marker.kind === "closing" && marker.runId === open?.runId) {
      for (const each of open.between) if (wasWrittenWith(each, block)) saved.add(each);
    }
    const goesOn = marker.kind === "opening" || marker.part < marker.parts;
    open = goesOn ? { runId: marker.runId, between: [] } : undefined;
  }
  return saved;
}

/** Notion rounds creation times down to the minute. */
const wasWrittenWith = (block: Block, line: Block): boolean =>
  SAVED_TYPES.test(block.type) &&
  block.created_by?.id === line.created_by?.id &&
  !(Date.parse(block.created_time) > Date.parse(line.created_time) + MINUTE);
