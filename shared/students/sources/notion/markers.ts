import type { Block } from "./reader.ts";
import { textOf } from "./rich-text.ts";

// Notion has no idempotency keys, so each write ends in a grey line that names its run and how far it got.
// These lines stay in mentors' workspaces for good. A new format must add a new wording and still read the old ones.

/** Sessions are saved in format 2. A student's own page has nothing that format 1 cannot hold. */
export type Format = 1 | 2;
export const NEWEST_FORMAT = 2;

/** There is no `runId` when an amendment adds details to a page that was never saved to. */
export const openingLine = (format: Format, runId?: string): string =>
  `Saved by mentor-desk (${listed(`format ${format}`, runId)})`;

export const closingLine = (format: Format, runId: string | undefined, part: number, parts: number): string =>
  `End of what mentor-desk saved (${listed(format > 1 && `format ${format}`, parts > 1 && `part ${part} of ${parts}`, runId)})`;

const listed = (...words: (string | false | undefined)[]): string => words.filter(Boolean).join(", ");

const OPENING = /^Saved by mentor-desk \(format (\d+)(?:, (\w+))?\)/;
const CLOSING =
  /^End of what mentor-desk saved \((?=format |part |run_)(?:format (\d+)(?:, )?)?(?:part (\d+) of (\d+), )?(\w+)?\)/;

/** `typed` is what the mentor added at the end of the line itself. */
export type Marker = { format: number; runId?: string; typed: string } & (
  | { kind: "opening" }
  | { kind: "closing"; part: number; parts: number }
);

export function parseMarker(text: string): Marker | undefined {
  const [opening, openedIn, openedBy] = OPENING.exec(text) ?? [];
  if (opening) {
    return { kind: "opening", format: Number(openedIn), runId: openedBy, typed: text.slice(opening.length).trim() };
  }
  const [closing, format = 1, part = 1, parts = 1, runId] = CLOSING.exec(text) ?? [];
  if (!closing) return undefined;
  const typed = text.slice(closing.length).trim();
  return { kind: "closing", format: Number(format), runId, part: Number(part), parts: Number(parts), typed };
}

export const markerIn = (block: Block): Marker | undefined =>
  block.type === "paragraph" ? parseMarker(textOf(block)) : undefined;

/**
 * How many parts of a run's save are among `blocks`, and the line that the next part goes after.
 * Each format divides a save differently, so with `format` only that format's parts are counted.
 */
export function progressOf(
  blocks: readonly Block[],
  runId: string,
  format?: Format,
): { partsSaved: number; lastLine?: Block } {
  let progress: ReturnType<typeof progressOf> = { partsSaved: 0 };
  for (const block of blocks) {
    const marker = markerIn(block);
    if (marker?.runId !== runId) continue;
    const counts = !format || marker.format === format;
    // A request is all or nothing, so the opening line proves the first part even if its closing line was deleted.
    if (marker.kind === "opening") {
      if (counts && progress.partsSaved === 0) progress = { partsSaved: 1 };
      continue;
    }
    const part = counts ? marker.part : 0;
    if (part >= progress.partsSaved) progress = { partsSaved: part, lastLine: block };
  }
  return progress;
}

/** The runs that have written some parts of a save, and not the last. */
export function unfinishedRuns(markers: readonly Marker[]): Set<string | undefined> {
  const closings = markers.filter((marker) => marker.kind === "closing");
  const runs = new Set(closings.map(({ runId }) => runId));
  for (const { runId, part, parts } of closings) if (part === parts) runs.delete(runId);
  return runs;
}

export const runsIn = (markers: readonly Marker[]): string[] => [
  ...new Set(markers.flatMap(({ runId }) => runId ?? [])),
];
