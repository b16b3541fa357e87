import { sha256 } from "../../base/text.ts";
import type { Session } from "../../students/session.ts";

// A session's id belongs to its store. What stays the same wherever it is imported is the key under which it was saved.
// One that has no key, because it was written by hand, gets one that follows from its id.

type Keyed = Pick<Session, "id" | "savedBy">;

const hashOfId = ({ id }: Keyed): string => sha256(`import of ${id}`).slice(0, 20);

/** Two sessions that share any of these are copies of one. */
const originsOf = (session: Keyed): string[] => [
  ...session.savedBy.map((key) => key.replace(/^[a-z]+_/, "")),
  hashOfId(session),
];

/** Finds, among `sessions`, the copies of a given one. */
export function copyFinder<Each extends Keyed>(sessions: readonly Each[]): (session: Keyed) => Each[] {
  const byOrigin = new Map<string, Each[]>();
  for (const session of sessions) {
    for (const origin of originsOf(session)) if (!byOrigin.get(origin)?.push(session)) byOrigin.set(origin, [session]);
  }
  return (session) => [...new Set(originsOf(session).flatMap((origin) => byOrigin.get(origin) ?? []))];
}

export const wasApproved = ({ savedBy }: Keyed): boolean => savedBy.some((key) => key.startsWith("run_"));

/** The key to save each session under. No two get the same, although duplicating a Notion page duplicates its key. */
export function saveKeys(sessions: readonly Keyed[]): (session: Keyed) => string {
  const keyOf = ({ savedBy }: Keyed): string | undefined => savedBy.find((key) => key.startsWith("run_")) ?? savedBy[0];
  const firstWith = new Map(sessions.toReversed().map((session) => [keyOf(session), session]));
  return (session) => {
    const key = keyOf(session);
    if (key !== undefined && firstWith.get(key) === session) return key;
    return `${wasApproved(session) ? "run" : "import"}_${hashOfId(session)}`;
  };
}
