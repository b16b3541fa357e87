import { formatWhen, type When } from "../../../base/dates.ts";
import { ATTENDANCES } from "../../../base/names.ts";
import { withChanges } from "../../facts.ts";
import { type LegacyNotes, readLegacyNotes } from "../../legacy.ts";
import { itemIdOf, type People } from "../../notes/lines.ts";
import { fromMarkdown } from "../../notes/markdown.ts";
import { type SessionContent, sessionIdOf } from "../../session.ts";
import type { StudentContent } from "../../store.ts";
import type { ExampleStudent } from "../example/file.ts";

// A student of the students file, as the store gives them. Ids come from dates and words, so they survive most edits.

export function contentInFile({
  recordId: _id,
  name,
  background,
  mentor,
  sessions: _sessions,
  ...facts
}: ExampleStudent): StudentContent {
  return {
    name,
    facts: withChanges(facts),
    background: [background, mentor && `Mentor: ${mentor}`].filter(Boolean).join("\n"),
  };
}

/** Notes that have no item ids yet: from the file, or saved by format 1. */
export type OldSession = Omit<LegacyNotes, "wasApproved"> & {
  id: string;
  when: When;
  createdAt: number;
  savedBy: string[];
};

export function sessionsInFile({ recordId, sessions }: ExampleStudent): OldSession[] {
  const numbered = numberRepeats();
  return sessions.map(({ date, time, attendance, notes }, at) => ({
    id: sessionIdOf(numbered(`${recordId} ${formatWhen({ date, time })}`)),
    when: time ? { date, time } : { date },
    createdAt: at,
    title: attendance ?? "",
    blocks: fromMarkdown([notes].flat().join("\n")),
    savedBy: [],
  }));
}

export function readOldSession({ id, when, title, blocks, savedBy }: OldSession, people: People): SessionContent {
  const numbered = numberRepeats();
  const idOf = (at: number): string => itemIdOf(numbered(`${id} ${blocks[at]?.text}`));
  const notes = readLegacyNotes({ title, blocks, wasApproved: savedBy.length > 0 }, people, idOf);
  // The file's own `attendance` is exact, unless the notes state another.
  const listed = notes.legacy?.statesAttendance
    ? undefined
    : ATTENDANCES.find((each) => each !== "held" && each === title);
  return { when, savedBy, ...notes, attendance: listed ?? notes.attendance };
}

/** Returns a function that adds to each text the number of times that it has been given before. */
function numberRepeats(): (text: string) => string {
  const seen = new Map<string, number>();
  return (text) => {
    const count = seen.get(text) ?? 0;
    seen.set(text, count + 1);
    return `${text} ${count}`;
  };
}
