import { formatWhen, isSameSession, whenAt } from "../../base/dates.ts";
import { AppError, isTransient, type Notice } from "../../base/errors.ts";
import type { Guard } from "../../base/names.ts";
import { fold, sha256 } from "../../base/text.ts";
import { readFactChanges } from "../../students/fact-values.ts";
import {
  FACT_LABELS,
  FACT_NAMES,
  type FactChanges,
  type StudentFacts,
  type WrittenFacts,
} from "../../students/facts.ts";
import { itemsOf } from "../../students/items.ts";
import { legacyUntilFor } from "../../students/legacy.ts";
import { namesakes, toCandidate } from "../../students/match.ts";
import { keepingItemIds } from "../../students/notes/edit.ts";
import { factChangesIn } from "../../students/notes/fact-changes.ts";
import { type ItemLine, isItem, peopleOf } from "../../students/notes/lines.ts";
import { toMarkdown } from "../../students/notes/markdown.ts";
import { billingOf } from "../../students/rate.ts";
import { contentOf, type Session, type SessionContent } from "../../students/session.ts";
import type { StudentRef, StudentStore } from "../../students/store.ts";
import { WORKFLOW_BY_NAME } from "../../workflows/index.ts";
import type { Deadline } from "../deadline.ts";
import type { RunRecord, SavePlan } from "../record.ts";
import type { Services } from "../services.ts";
import { markApproval } from "./approvals.ts";
import { type ApprovedNotes, linesOf } from "./approved-notes.ts";
import { lockForSave } from "./save-lock.ts";

export type Saving = {
  services: Services;
  store: StudentStore;
  run: RunRecord;
  notes: ApprovedNotes;
  allow: Guard[];
  replace?: boolean;
  deadline: Deadline;
};

export type Saved = { student: StudentRef; sessionId?: string; warnings: Notice[] };

/** `plan` is stored on the run before `write` is called, so that an interrupted save is finished with the same content. */
export type PreparedSave = { plan: SavePlan; write(): Promise<Saved> };

/** Takes the save lock, and checks the guards against what is already saved. It writes nothing to the student's record. */
export function prepareSave(saving: Saving): Promise<PreparedSave> {
  const { workflow, student } = saving.run;
  if (WORKFLOW_BY_NAME[workflow].addsStudent) return prepareNewStudent(saving);
  const { name, id, recordId } = student;
  if (!id || !recordId) throw new AppError("internal", "This run has no student to save to. Start it again.");
  return prepareSession(saving, { name, id, recordId });
}

async function prepareSession(saving: Saving, student: StudentRef): Promise<PreparedSave> {
  const { services, store, run, allow, deadline } = saving;
  const justApproved = await lockForSave(services, run, `${student.id}.${run.when.date}`, deadline);
  const [record, { sessions }] = await Promise.all([
    store.student(student),
    store.sessions(student, { reread: "working" }),
  ]);
  const plan = run.approval?.plan ?? planOf(saving, record, sessions);
  const same = sessions.filter(({ when }) => isSameSession(when, run.when));
  const begun = sessions.find(({ savedBy }) => savedBy.includes(run.id));
  const isTaken =
    same.some(({ savedBy }) => savedBy.length > 0) || justApproved.some((when) => isSameSession(when, run.when));
  const replaces = plan.replace || saving.replace;

  if (isTaken && !begun && !replaces && !allow.includes("already_saved")) {
    throw new AppError(
      "already_saved",
      `Another run's notes are saved for ${student.name} on ${formatWhen(same[0]?.when ?? run.when)}. Use --replace to save these in their place, or allow already_saved to add these below them.`,
    );
  }
  const replaced = replaces && !begun ? (same.find(({ when }) => when.time === run.when.time) ?? same[0]) : undefined;

  async function write(): Promise<Saved> {
    await markApproval(services, run.id);
    const { sessionId, warnings } =
      // A store writes a replacement's key last, so one that shows the key is complete.
      plan.replace && begun
        ? { sessionId: begun.id, warnings: [] }
        : replaced
          ? await replaceSession(store, student, replaced, plan.session)
          : await addSession(store, student, same, plan.session);
    warnings.push(...(await changeFacts(store, student, plan.facts)), ...supersededWarnings(plan));
    return { student, sessionId, warnings };
  }
  return { plan: { ...plan, ...(replaced && { replace: true }) }, write };
}

const REPORT_KEPT = {
  code: "report_kept",
  message: "The earlier report was marked as sent, so the session keeps that one.",
};

/** Notes that go below those of `same` leave its report alone, if that was sent. */
async function addSession(
  store: StudentStore,
  student: StudentRef,
  same: readonly Session[],
  next: SessionContent,
): Promise<{ sessionId: string; warnings: Notice[] }> {
  const isSent = same.some(({ report, reportSentAt }) => report && reportSentAt);
  const sessionId = await store.saveSession(student, isSent ? { ...next, report: undefined } : next);
  return { sessionId, warnings: isSent ? [REPORT_KEPT] : [] };
}

/** The session keeps its id, its billing, a report that was sent, and the ids of the items that are agreed again. */
async function replaceSession(
  store: StudentStore,
  student: StudentRef,
  { id }: Session,
  next: SessionContent,
): Promise<{ sessionId: string; warnings: Notice[] }> {
  const current = await store.session(student, id);
  if (!current) return { sessionId: await store.saveSession(student, next), warnings: [] };
  const { when, charge, report, reportSentAt, rate, currency, payer } = contentOf(current);
  const warnings = await store.changeSession(student, current, {
    ...next,
    when,
    charge,
    ...(rate !== undefined && { rate, currency, payer }),
    ...(reportSentAt && { report, reportSentAt }),
    lines: keepingItemIds(next.lines, current.lines),
    savedBy: [...current.savedBy, ...next.savedBy],
  });
  return {
    sessionId: id,
    warnings: [...warnings, ...(reportSentAt ? [REPORT_KEPT] : []), ...reopenedWarnings(current, next)],
  };
}

function reopenedWarnings(replaced: SessionContent, next: SessionContent): Notice[] {
  const closings = ({ lines }: SessionContent): ItemLine[] =>
    lines.filter(isItem).filter(({ status }) => status !== "open");
  const stillClosed = closings(next);
  return closings(replaced)
    .filter(({ id, copy, text }) => copy && !stillClosed.some((line) => line.id === id || line.text === text))
    .map(({ id, text }) => ({
      code: "item_reopened",
      message: `The replaced notes closed "${text}", and these do not. To close it again, tick it in the student's items (${id}).`,
    }));
}

/** The notes are saved by now, so a store that refuses a fact gives a warning and not a failure. */
async function changeFacts(store: StudentStore, student: StudentRef, facts: FactChanges = {}): Promise<Notice[]> {
  const labels = FACT_NAMES.filter((name) => facts[name] !== undefined).map((name) => FACT_LABELS[name]);
  if (labels.length === 0) return [];
  try {
    await store.changeStudent(student, { facts });
    return [];
  } catch (error) {
    if (!(error instanceof AppError) || isTransient(error.code) || error.code === "student_not_found") throw error;
    const message = `The notes are saved, but these facts were not changed: ${labels.join(", ")}. ${error.message}`;
    return [{ code: "facts_not_changed", message }];
  }
}

function supersededWarnings({ session, facts = {} }: SavePlan): Notice[] {
  const approved = factChangesIn(session.lines);
  const labels = FACT_NAMES.filter((name) => name in approved && !(name in facts)).map((name) => FACT_LABELS[name]);
  const message = `A later session has changed these facts since, so they stay as they are: ${labels.join(", ")}.`;
  return labels.length > 0 ? [{ code: "facts_not_changed", message }] : [];
}

async function prepareNewStudent(saving: Saving): Promise<PreparedSave> {
  const { services, store, run, allow, deadline } = saving;
  const { name } = run.student;
  const justApproved = await lockForSave(services, run, `name.${sha256(fold(name))}`, deadline);
  const isAllowed = allow.includes("student_exists") || (await store.addedBy(run.id, name)) !== undefined;
  const taken = isAllowed ? [] : namesakes(await store.roster(), name);

  if (taken.length > 0 || (!isAllowed && justApproved.length > 0)) {
    throw new AppError(
      "student_exists",
      `${name} was added since this draft was made. Allow student_exists if this is someone else.`,
      { candidates: taken.map(toCandidate) },
    );
  }
  const plan = run.approval?.plan ?? planOf(saving, { name, facts: {} }, []);

  async function write(): Promise<Saved> {
    const student = await store.addStudent({ key: run.id, name, facts: {}, background: "", ...plan.profile });
    await markApproval(services, run.id);
    const sessionId = plan.session.lines.length > 0 ? await store.saveSession(student, plan.session) : undefined;
    return { student, sessionId, warnings: [] };
  }
  return { plan, write };
}

function planOf(
  { services, run, notes, replace }: Saving,
  student: { name: string; facts: StudentFacts },
  sessions: readonly Session[],
): SavePlan {
  const at = { now: services.clock.now(), timeZone: services.timeZone };
  const today = whenAt(at.now, at.timeZone).date;
  const people = peopleOf(student, services.mentor.names);
  const openItems = itemsOf(sessions, { today }).filter(({ status }) => status === "open");
  const { lines: approved, attendance } = linesOf(run, notes, people, openItems);
  const {
    profile,
    facts: changes = {},
    lines = approved,
  } = WORKFLOW_BY_NAME[run.workflow].toSave?.(approved, run) ?? {};
  const facts = profile?.facts ?? student.facts;
  // Notes that are added to a saved session may cover only a few minutes of it.
  const hasMinutes = !replace && sessions.some(({ when, minutes }) => minutes && isSameSession(when, run.when));
  return {
    session: {
      when: run.when,
      attendance,
      minutes:
        run.minutes ??
        (attendance === "held" && !hasMinutes ? (run.transcriptMinutes ?? facts.sessionMinutes) : undefined),
      lines,
      ...billingOf(facts, services.mentor.currency),
      report: notes.report,
      savedBy: [run.id],
      legacyUntil: legacyUntilFor(sessions, run.when, today),
    },
    profile: profile && { facts: profile.facts, background: toMarkdown(profile.background) },
    facts: readFactChanges(notChangedSince(changes, run, sessions), at),
  };
}

/** Approving an old session must not undo what a later one changed. */
function notChangedSince(changes: WrittenFacts, run: RunRecord, sessions: readonly Session[]): WrittenFacts {
  const later = sessions.filter(
    ({ when }) => formatWhen(when) > formatWhen(run.when) && !isSameSession(when, run.when),
  );
  const changedLater = new Set(later.flatMap(({ lines }) => Object.keys(factChangesIn(lines))));
  return Object.fromEntries(Object.entries(changes).filter(([name]) => !changedLater.has(name)));
}
