import type { Notice } from "../../base/errors.ts";
import { FACT_LABELS, FACT_NAMES } from "../../students/facts.ts";
import { factChangesIn } from "../../students/notes/fact-changes.ts";
import type { Practice } from "../practice.ts";
import { afterChange, type ChangedSession, type FoundSession, findSession, viewOfFound } from "./find.ts";

/** Returns the session as it was. Its items go with it, and the earlier items that it closed are open again. */
export async function withdrawSession(practice: Practice, id: string, revision?: string): Promise<ChangedSession> {
  const found = await findSession(practice, id, revision);
  const { student, session } = found;
  const warnings = await practice.store.withdrawSession(student, session);
  warnings.push(
    ...factsLeftWarning(found),
    ...(await afterChange(practice, session, [student.id], { sessionChange: "withdrawn" })),
  );
  return { ...viewOfFound(found), warnings };
}

/** The facts may have been changed again since, so they are not put back. */
export function factsLeftWarning({ student, session }: FoundSession): Notice[] {
  const changes = factChangesIn(session.lines);
  const labels = FACT_NAMES.filter((name) => name in changes).map((name) => FACT_LABELS[name]);
  if (labels.length === 0) return [];
  const message = `This session changed these facts of ${student.name}, which stay as they are: ${labels.join(", ")}. To correct them, use mentor students set.`;
  return [{ code: "facts_not_changed", message }];
}
