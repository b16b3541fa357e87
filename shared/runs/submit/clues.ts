import { whenAt } from "../../base/dates.ts";
import { collapseSpace, withoutControls } from "../../base/text.ts";
import { readForRun } from "../../transcript/read.ts";
import { datesInFileName, readHeader } from "../../transcript/stated.ts";
import type { Transcript } from "../../transcript/types.ts";
import type { Clues } from "../record.ts";
import type { Services } from "../services.ts";

/** What a transcript's source knows about its meeting. `start` is in milliseconds since the epoch. */
export type SourceFacts = {
  fileName?: string;
  title?: string;
  attendees?: { name?: string; email?: string }[];
  start?: number;
  minutes?: number;
};

const MAX_ATTENDEES = 100;

export const shortLine = (text: string): string => collapseSpace(withoutControls(text.slice(0, 300)));

/** Reads a file, and gathers what it and its source say about whose session it was, when, and how long it took. */
export function readWithClues(
  { clock, timeZone }: Pick<Services, "clock" | "timeZone">,
  file: Uint8Array | string,
  source: SourceFacts,
): { transcript: Transcript; clues: Clues; minutes?: number } {
  const at = { now: clock.now(), timeZone };
  const transcript = readForRun(file);
  const header = readHeader(file, transcript.turns, at);
  const { start, fileName, title, attendees = [] } = source;
  const dates: Clues["dates"] = [
    { from: "source", readings: start !== undefined && Number.isFinite(start) ? [whenAt(start, timeZone)] : [] },
    { from: "header", readings: header.readings },
    { from: "name", readings: fileName ? datesInFileName(shortLine(fileName), at) : [] },
  ];
  const clues: Clues = {
    titles: [title, fileName, header.title].flatMap((text) => (text ? shortLine(text) : [])),
    attendees: attendees
      .slice(0, MAX_ATTENDEES)
      .map(({ name, email }) => ({ name: name && shortLine(name), email: email && shortLine(email) })),
    dates: dates.filter(({ readings }) => readings.length > 0),
  };
  return { transcript, clues, minutes: source.minutes ?? header.minutes };
}
