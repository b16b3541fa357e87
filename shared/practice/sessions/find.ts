import { formatWhen, isSameSession, type When } from "../../base/dates.ts";
import { AppError, type Notice } from "../../base/errors.ts";
import { SESSION_ID } from "../../base/id-patterns.ts";
import { markBriefsOutOfDate } from "../../runs/out-of-date.ts";
import type { RunRecord } from "../../runs/record.ts";
import { changeRun, retryWrite } from "../../runs/run-store.ts";
import type { Session } from "../../students/session.ts";
import {
  changedMeanwhile,
  isIncomplete,
  type ReadSessions,
  refOf,
  type StudentRef,
  type StudentStore,
} from "../../students/store.ts";
import type { Practice } from "../practice.ts";
import { type SessionView, viewOfSession } from "../views.ts";

// What showing, amending, moving and withdrawing a session have in common.

/** `session` is read afresh. `others` are the student's other sessions, of which `isIncomplete` says some are missing. */
export type FoundSession = { student: StudentRef; session: Session; others: Session[]; isIncomplete?: boolean };

export type ChangedSession = SessionView & { warnings: Notice[] };

/** With `revision`, it throws `changed_meanwhile` unless that is the session's current one. */
export async function findSession(
  { store }: Practice,
  id: string,
  { revision, reread = "overview" }: { revision?: string; reread?: ReadSessions["reread"] } = {},
): Promise<FoundSession> {
  for (const student of SESSION_ID.test(id) ? await likeliestFirst(store, id) : []) {
    const session = await store.session(student, id);
    if (!session) continue;
    if (revision !== undefined && revision !== session.revision) throw changedMeanwhile("session");
    const list = await store.sessions(student, { reread });
    const others = list.sessions.filter((each) => each.id !== id);
    return { student: refOf(student), session, others, isIncomplete: isIncomplete(list) };
  }
  throw sessionNotFound(id);
}

/** Asking Notion about each of 75 students would take longer than a request may. */
async function likeliestFirst(store: StudentStore, id: string): Promise<StudentRef[]> {
  const roster = await store.roster();
  const wasSeen = await Promise.all(roster.map((student) => store.wasSeenWith?.(student, id)));
  return [...roster.filter((_, at) => wasSeen[at]), ...roster.filter((_, at) => !wasSeen[at])];
}

const sessionNotFound = (id: string): AppError =>
  new AppError(
    "session_not_found",
    `There is no session "${id.slice(0, 60)}". See mentor students show NAME for the ids.`,
  );

export const viewOfFound = ({ student, session, others }: FoundSession): SessionView =>
  viewOfSession(student.id, session, others);

export const showSession = async (practice: Practice, id: string): Promise<SessionView> =>
  viewOfFound(await findSession(practice, id));

/** The session as it was saved, which can differ from what was asked for in Notion. */
export async function viewAfterChange(
  { store }: Practice,
  { student, others }: Omit<FoundSession, "session">,
  id: string,
): Promise<SessionView> {
  const session = await store.session(student, id);
  if (!session) throw sessionNotFound(id);
  return viewOfFound({ student, session, others: others.filter((each) => each.id !== id) });
}

export function assertSlotIsFree(student: StudentRef, sessions: readonly Session[], when: When): void {
  const taken = sessions.find((each) => isSameSession(each.when, when));
  if (!taken) return;
  throw new AppError(
    "already_saved",
    `${student.name} already has a session on ${formatWhen(taken.when)} (${taken.id}). Withdraw that one, or give each a time of its own.`,
  );
}

/** Tells the runs that saved the session what became of it, and marks the students' briefs. */
export async function afterChange(
  { services }: Practice,
  { savedBy }: Session,
  studentIds: string[],
  runChange?: Pick<RunRecord, "sessionChange" | "sessionId">,
): Promise<Notice[]> {
  for (const runId of runChange ? savedBy : []) {
    await retryWrite(services, () => changeRun(services, runId, (run) => ({ ...run, ...runChange })));
  }
  const warnings = await Promise.all(studentIds.map((id) => markBriefsOutOfDate(services, id)));
  return warnings.flat();
}
