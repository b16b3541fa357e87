import { AppError } from "../../../base/errors.ts";
import {
  countPlainWords,
  filterUnattributed,
  isFooter,
  isHeaderField,
  isNotesHeading,
  isSummaryHeading,
} from "../common/boilerplate.ts";
import type { Line } from "../common/lines.ts";
import { bareTime } from "../common/times.ts";
import type { Layout } from "./layouts/layout.ts";
import { GRANOLA_NOTES } from "./tools.ts";

// A tool's summary is not evidence of what was said, so it is left out. A mentor's own notes look similar, but are
// kept.

/** A summary's action items ("Maya: rebuild it") look like turns. Up to this many do not make it a transcript. */
const MAX_ACTION_ITEMS = 5;

const noSpeech = (what: string, wayOut: string): AppError =>
  new AppError("no_speech", `This holds ${what} but no speech. ${wayOut}`);

/** Throws for a file, with no Transcript heading, that is only what a tool wrote about the meeting. */
export function refuseSummaryAlone(lines: readonly Line[], tool: string | undefined, layout: Layout | undefined): void {
  if (!tool || lines.some((line) => isFooter(line.text) || bareTime(line))) return;
  if (tool === "gemini") throw noSpeech("Gemini's notes", "Open the document's Transcript tab and download that.");
  const turns = [...(layout?.turnStarts ?? [])];
  if (layout?.timed || turns.length > MAX_ACTION_ITEMS || turns.some(([, { speaker }]) => speaker === "Them")) return;
  const isSummary = lines.slice(0, turns[0]?.[0]).some((line) => isSummaryHeading(line.text));
  if (tool === "fathom" && isSummary) throw noSpeech("Fathom's summary", "Copy the call's transcript instead.");
  if ((isSummary || !layout) && lines.some((line) => GRANOLA_NOTES.test(line.text))) {
    throw noSpeech("Granola's notes", "Open the meeting's transcript and copy that.");
  }
}

/**
 * Picks out the mentor's notes above a Transcript heading, in a file from no known tool.
 * `skipped` has the lines left out, or none if they need no warning.
 */
export function notesAboveHeading(lines: readonly Line[]): { notes: Line[]; skipped: Line[] } {
  const heading = lines.findIndex((line) => isSummaryHeading(line.text));
  const ownNotes = isNotesHeading(lines[heading]?.text ?? "") ? lines.slice(heading + 1) : [];
  const aboveSummary = heading < 0 ? lines : lines.slice(0, heading);
  const notes = [...filterUnattributed(aboveSummary, false).kept.filter(isNote), ...ownNotes];
  const kept = new Set(notes);
  const dropped = lines.filter((line, at) => !kept.has(line) && !(ownNotes.length > 0 && at === heading));
  const mayMatter = dropped.length > 2 || (heading >= 0 && ownNotes.length === 0) || dropped.some(isNote);
  return { notes, skipped: mayMatter ? dropped : [] };
}

const isNote = ({ text, formatting }: Line): boolean =>
  !formatting && !isHeaderField(text.replace(/^[-*•] /, "")) && (countPlainWords(text) > 0 || /[.?!。]$/.test(text));
