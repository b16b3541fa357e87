import { AppError } from "../../base/errors.ts";
import { approvedNotes } from "../../runs/approve/approved-notes.ts";
import type { RunRecord } from "../../runs/record.ts";
import type { FactName } from "../../students/facts.ts";
import { factChangesIn } from "../../students/notes/fact-changes.ts";
import { peopleOf } from "../../students/notes/lines.ts";
import type { Session } from "../../students/session.ts";
import { isIncomplete } from "../../students/store.ts";
import { type Practice, studentNamed } from "../practice.ts";
import { makeRecap, type Recap, recapOfSession } from "./recap.ts";

const NOT_APPROVED = {
  code: "not_approved",
  message: "This recap is made from a draft. Approve the notes before you send it.",
};

/** False for a brief, for a run that has no draft, and for one whose notes were withheld and not written by hand. */
export const canHaveRecap = ({ sessionId, output }: RunRecord): boolean =>
  sessionId !== undefined || output?.notes !== undefined;

/**
 * The recap of the session that a completed run saved. Before approval it is a preview, made from what approving the
 * draft unread would save, so that nothing flagged is in it.
 */
export async function recapOfRun(practice: Practice, run: RunRecord): Promise<Recap> {
  const { store, services } = practice;
  const lines = run.output?.sections?.flatMap((section) => section.lines) ?? [];
  const unsavedFacts = (session: Session): FactName[] =>
    lines.flatMap(({ fact }) => (fact && !(fact.name in factChangesIn(session.lines)) ? fact.name : []));
  if (run.approvedAt && run.sessionId) return recapOfSession(practice, run.sessionId, unsavedFacts);

  const known = run.student.id === undefined ? undefined : await studentNamed(practice, run.student.id);
  const student = known ? await store.student(known) : { name: run.student.name, facts: {}, background: "" };
  const list = known && (await store.sessions(known, { reread: "working" }));
  const notes = approvedNotes(run, { unread: true }, peopleOf(student, services.mentor.names));
  if (!notes.lines) {
    throw new AppError(
      "invalid_request",
      "A recap cannot be made from this run. Approve it, then ask for the recap of the saved session.",
    );
  }
  const session: Session = {
    id: run.id,
    revision: "",
    createdAt: practice.at.now,
    when: run.when,
    attendance: run.attendance ?? "held",
    lines: notes.lines,
    report: notes.report,
    savedBy: [run.id],
  };
  const recap = await makeRecap(practice, {
    student: { ...student, id: known?.id },
    session,
    others: list?.sessions ?? [],
    isIncomplete: list !== undefined && isIncomplete(list),
    doubtfulFacts: unsavedFacts(session),
  });
  return { ...recap, warnings: [NOT_APPROVED, ...recap.warnings] };
}
