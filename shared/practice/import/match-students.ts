import { derivedRunId } from "../../base/ids.ts";
import { nameKey, namesakes } from "../../students/match.ts";
import type { RosterEntry, StudentRef, StudentStore } from "../../students/store.ts";
import type { StudentInFile } from "./read-export.ts";
import { emailKey } from "./read-roster.ts";

/** Names the write that adds the student, so that a repeated import finishes it. */
export const addKeyOf = ({ id }: StudentInFile): string => derivedRunId(`import of ${id}`);

/** Without `stored`, the student is to be added. `others` have the same name, and are taken for other people. */
export type StudentMatch = { stored?: StudentRef; others: StudentRef[] };

/**
 * Decides which stored student each one in an export is: the one with their ID, or else the only one with their name,
 * unless the emails differ. It never guesses between two.
 */
export function studentMatcher(
  store: StudentStore,
  roster: readonly RosterEntry[],
  inFile: readonly StudentInFile[],
): (student: StudentInFile) => Promise<StudentMatch> {
  const byId = new Map(roster.map((student) => [student.id, student]));
  const fileIds = new Set(inFile.map(({ id }) => id));
  const unclaimed = roster.filter(({ id }) => !fileIds.has(id));

  return async (student) => {
    const stored = byId.get(student.id);
    if (stored) return { stored, others: [] };
    const named = namesakes(unclaimed, student.name);
    if (named.length === 0) return { others: [] };
    // An interrupted import can leave a Notion page that does not have its ID yet.
    const begun = await store.addedBy(addKeyOf(student), student.name);
    const others = named.filter(({ id }) => id !== begun?.id);
    const [only, another] = others;
    const hasRival = inFile.some((each) => each !== student && nameKey(each.name) === nameKey(student.name));
    if (!only || another || begun || hasRival) return { others };
    const [ours, theirs] = [emailKey(student), emailKey(await store.student(only))];
    return ours && theirs && ours !== theirs ? { others } : { stored: only, others: [] };
  };
}
