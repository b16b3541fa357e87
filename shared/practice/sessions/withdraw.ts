import type { Notice } from "../../base/errors.ts";
import { FACT_LABELS, FACT_NAMES } from "../../students/facts.ts";
import { findItem, type Item, itemsOf } from "../../students/items.ts";
import { factChangesIn } from "../../students/notes/fact-changes.ts";
import type { Session } from "../../students/session.ts";
import type { Practice } from "../practice.ts";
import type { SessionView } from "../views.ts";
import { afterChange, type ChangedSession, type FoundSession, findSession, viewOfFound } from "./find.ts";

/** `removed` and `reopened` are the texts of the open items that would go, and of those that would be open again. */
export type WithdrawalPlan = { session: SessionView; removed: string[]; reopened: string[] };

/** What `withdrawSession` would do. It changes nothing. */
export async function planWithdrawal(practice: Practice, id: string, revision?: string): Promise<WithdrawalPlan> {
  const found = await findSession(practice, id, { revision });
  const openIn = (sessions: Session[]): Item[] =>
    itemsOf(sessions, { today: practice.today }).filter(({ status }) => status === "open");
  const [before, after] = [openIn([...found.others, found.session]), openIn(found.others)];
  const onlyIn = (items: Item[], others: Item[]): string[] =>
    items.filter(({ lineIds }) => !lineIds.some((each) => findItem(others, each))).map(({ text }) => text);
  return { session: viewOfFound(found), removed: onlyIn(before, after), reopened: onlyIn(after, before) };
}

/** Returns the session as it was. Its items go with it, and the earlier items that it closed are open again. */
export async function withdrawSession(practice: Practice, id: string, revision?: string): Promise<ChangedSession> {
  const found = await findSession(practice, id, { revision });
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
  const message = `This session changed these facts of ${student.name}, which stay as they are: ${labels.join(", ")}. If they are wrong, edit the student's facts.`;
  return [{ code: "facts_not_changed", message }];
}
