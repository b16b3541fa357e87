import { formatWhen, isSameSession, type When, whenAt } from "../../base/dates.ts";
import { AppError, type Notice } from "../../base/errors.ts";
import type { Guard } from "../../base/names.ts";
import { fold, sha256 } from "../../base/text.ts";
import type { ToSave } from "../../drafting/workflow.ts";
import { namesakes, toCandidate } from "../../students/match.ts";
import type { NoteBlock } from "../../students/notes/blocks.ts";
import { fromMarkdown } from "../../students/notes/markdown.ts";
import type { RosterEntry, Session, StudentSource } from "../../students/source.ts";
import { WORKFLOW_BY_NAME } from "../../workflows/index.ts";
import type { Deadline } from "../deadline.ts";
import type { RunRecord } from "../record.ts";
import type { Services } from "../services.ts";
import { lockForSave } from "./save-lock.ts";

type Saving = { services: Services; source: StudentSource; run: RunRecord; allow: Guard[]; deadline: Deadline };
type Write = () => Promise<{ student: RosterEntry; warnings: Notice[] }>;

/** Takes the save lock, checks the guards against what is already saved, and returns the write to perform. */
export function prepareSave(saving: Saving, notes: string): Promise<Write> {
  const { run } = saving;
  const toSave = WORKFLOW_BY_NAME[run.workflow].toSave?.(fromMarkdown(notes, { escaped: true }), run);
  if (!toSave) throw nothingToSave(run);
  if (toSave.profile) return prepareStudent(saving, toSave.profile, toSave.sessionNotes);
  const { name, id, recordId } = run.student;
  if (!id || !recordId) throw new AppError("internal", "This run has no student to save to. Start it again.");
  return prepareSession(saving, { name, id, recordId }, toSave.sessionNotes);
}

export function nothingToSave({ workflow }: RunRecord): AppError {
  const title = WORKFLOW_BY_NAME[workflow].title.toLowerCase();
  const approvable = Object.values(WORKFLOW_BY_NAME).flatMap(({ name, toSave }) => (toSave ? name : []));
  return new AppError(
    "nothing_to_approve",
    `A ${title} has no notes to save. Only ${approvable.join(" and ")} runs are approved.`,
  );
}

async function prepareSession(saving: Saving, student: RosterEntry, blocks: NoteBlock[]): Promise<Write> {
  const { services, source, run, allow, deadline } = saving;
  const isSame = (when: When): boolean => isSameSession(when, run.when);
  const approved = await lockForSave(services, run, `${student.id}.${run.when.date}`, deadline);
  const { sessions } = await source.sessions(student.recordId);
  const same = await Promise.all(sessions.filter(({ when }) => isSame(when)).map((session) => source.notes(session)));
  const savedBy = same.flatMap((notes) => notes.savedBy);
  const isAllowed = allow.includes("already_saved") || savedBy.includes(run.id);

  if (!isAllowed && (savedBy.length > 0 || approved.some(isSame))) {
    throw new AppError(
      "already_saved",
      `Another run's notes are saved for ${student.name} on ${formatWhen(sessions.find(({ when }) => isSame(when))?.when ?? run.when)}. Allow already_saved to add these below them.`,
    );
  }
  return async () => {
    await source.saveNotes(student.recordId, { runId: run.id, when: run.when, blocks });
    return { student, warnings: orderWarnings(saving, sessions) };
  };
}

/** Each draft copies its open items from the notes before it, so approving out of order can leave some behind. */
function orderWarnings({ services, run }: Saving, sessions: Session[]): Notice[] {
  if (run.attendance !== "held") return [];
  const today = whenAt(services.clock.now(), services.timeZone).date;
  const later = sessions.find(({ when }) => when.date > run.when.date && when.date <= today);
  const unseen = sessions.find(({ when, createdAt }) => when.date < run.when.date && createdAt > run.createdAt);
  const message = later
    ? `There is a later session (${later.when.date}), and briefs start from that one. Copy to it any of these action items that are still open.`
    : unseen &&
      `The notes of ${unseen.when.date} were added after this draft was made. Copy to these notes any of its action items that are still open.`;
  return message ? [{ code: "out_of_order", message }] : [];
}

async function prepareStudent(
  saving: Saving,
  profile: NonNullable<ToSave["profile"]>,
  notes: NoteBlock[],
): Promise<Write> {
  const { services, source, run, allow, deadline } = saving;
  const { name } = run.student;
  const approved = await lockForSave(services, run, `name.${sha256(fold(name))}`, deadline);
  const isAllowed = allow.includes("student_exists") || (await source.addedBy(run.id, name)) !== undefined;
  const taken = isAllowed ? [] : namesakes(await source.roster(), name);

  if (taken.length > 0 || (!isAllowed && approved.length > 0)) {
    throw new AppError(
      "student_exists",
      `${name} was added since this draft was made. Allow student_exists if this is someone else.`,
      {
        candidates: taken.map(toCandidate),
      },
    );
  }
  return async () => {
    const student = await source.addStudent({ runId: run.id, name, ...profile });
    if (notes.length > 0) await source.saveNotes(student.recordId, { runId: run.id, when: run.when, blocks: notes });
    return { student, warnings: [] };
  };
}
