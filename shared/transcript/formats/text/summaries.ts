import { AppError } from "../../../base/errors.ts";
import { countPlainWords, isField, isFooter, isSummaryHeading, sortLooseLines } from "../common/boilerplate.ts";
import type { Line } from "../common/lines.ts";
import { bareTime } from "../common/times.ts";
import type { Layout } from "./layouts/layout.ts";
import { GRANOLA_NOTES } from "./tools.ts";

// A tool's summary is not evidence of what was said. A mentor's own notes are, and look much the same.

/** The owners of a summary's action items can pass for a few turns. */
const MAX_OWNERS = 5;

const noSpeech = (what: string, wayOut: string): AppError =>
  new AppError("no_speech", `This holds ${what} but no speech. ${wayOut}`);

/** Throws for a file, with no Transcript heading, that is only what a tool wrote about the meeting. */
export function refuseSummaryAlone(lines: readonly Line[], tool: string | undefined, layout: Layout | undefined): void {
  if (!tool || lines.some((line) => isFooter(line.text) || bareTime(line))) return;
  if (tool === "gemini") throw noSpeech("Gemini's notes", "Open the document's Transcript tab and download that.");
  const turns = [...(layout?.openings ?? [])];
  if (layout?.timed || turns.length > MAX_OWNERS || turns.some(([, { speaker }]) => speaker === "Them")) return;
  const isSummary = lines.slice(0, turns[0]?.[0]).some((line) => isSummaryHeading(line.text));
  if (tool === "fathom" && isSummary) throw noSpeech("Fathom's summary", "Copy the call's transcript instead.");
  if ((isSummary || !layout) && lines.some((line) => GRANOLA_NOTES.test(line.text))) {
    throw noSpeech("Granola's notes", "Open the meeting's transcript and copy that.");
  }
}

/** Sorts what stands above a Transcript heading in a file from no known tool. `skips` counts lines worth a warning. */
export function sortAboveHeading(lines: readonly Line[]): { notes: Line[]; skips: number } {
  const heading = lines.findIndex((line) => isSummaryHeading(line.text));
  const ownNotes = /^\W*notes/i.test(lines[heading]?.text ?? "") ? lines.slice(heading + 1) : [];
  const open = heading < 0 ? lines : lines.slice(0, heading);
  const notes = [...sortLooseLines(open, false).kept.filter(isNote), ...ownNotes];
  const kept = new Set(notes);
  const left = lines.filter((line, at) => !kept.has(line) && !(ownNotes.length > 0 && at === heading));
  const mayMatter = left.length > 2 || (heading >= 0 && ownNotes.length === 0) || left.some(isNote);
  return { notes, skips: mayMatter ? left.length : 0 };
}

const isNote = ({ text, marked }: Line): boolean =>
  !marked && !isField(text.replace(/^[-*•] /, "")) && (countPlainWords(text) > 0 || /[.?!。]$/.test(text));
