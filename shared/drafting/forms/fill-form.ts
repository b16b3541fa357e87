import { countCodePoints } from "../../base/text.ts";
import type { ShownEvidence } from "../../checks/evidence/types.ts";
import {
  type CheckedAnswer,
  isFlagged,
  leftForMentor,
  plainLine,
  type ReportAnswer,
} from "../answer/checked-answer.ts";
import type { RecordReader } from "../context/student-record.ts";
import { heldMinutes } from "../conversation/session-facts.ts";
import type { DraftOptions, Job } from "../job.ts";
import type { StudentForm } from "./forms.ts";
import { sessionAfter } from "./next-session.ts";
import type { ReportQuestion } from "./questions.ts";
import { ATTENDANCE_ANSWERS, NOT_HELD_MESSAGES, whenAnswers } from "./wording.ts";

type Known = { job: Job; record: RecordReader } & Pick<DraftOptions, "calendar">;

/** Gives `checked` the student's whole form, in its order: the model's answers, code's, and blanks for the mentor. */
export async function fillForm(form: StudentForm, checked: CheckedAnswer, known: Known): Promise<CheckedAnswer> {
  const report = form.questions && (await Promise.all(form.questions.map((each) => answerTo(each, checked, known))));
  return { ...checked, report, warnings: [...checked.warnings, ...form.warnings] };
}

async function answerTo(question: ReportQuestion, checked: CheckedAnswer, known: Known): Promise<ReportAnswer> {
  const { attendance = "held" } = known.job;
  const written = checked.report?.find((answer) => answer.question.id === question.id);
  switch (question.kind) {
    case "attendance":
      return byCode(question, ATTENDANCE_ANSWERS[attendance]);
    case "minutes":
      return byCode(question, await minutesAnswers(known));
    case "next_session":
      return nextSessionAnswer(question, checked, known);
    case "mentor":
      return leftForMentor(question);
    case "choice":
      return written && !written.lines.some(isFlagged) ? { ...written, question } : leftForMentor(question);
    default:
      if (attendance === "held") return written ? { ...written, question } : leftForMentor(question);
      return byCode(question, (question.kind === "message" ? NOT_HELD_MESSAGES : ATTENDANCE_ANSWERS)[attendance]);
  }
}

/** The first wording that fits the limit. If none does, the mentor answers. */
function byCode(question: ReportQuestion, wordings: string[], evidence: ShownEvidence[] = []): ReportAnswer {
  const answer = wordings.find((text) => countCodePoints(text) <= question.limit);
  if (!answer) return leftForMentor(question);
  return { question, answer, lines: evidence.length > 0 ? [{ ...plainLine(answer), evidence }] : [] };
}

/** The same minutes as approval saves, and the hours count. */
async function minutesAnswers({ job, record }: Known): Promise<string[]> {
  if (!job.transcript) return [String(job.minutes ?? 0)];
  const minutes = heldMinutes(job, (await record.student()).facts);
  return minutes === undefined ? [] : [String(minutes)];
}

async function nextSessionAnswer(
  question: ReportQuestion,
  { notes }: CheckedAnswer,
  { job, record, calendar }: Known,
): Promise<ReportAnswer> {
  // When the notes are withheld, nobody knows whether the session agreed another date.
  if (!notes) return leftForMentor(question);
  const [{ facts }, { sessions }, skipped = [], booked] = await Promise.all([
    record.student(),
    record.sessions(),
    job.student.id ? calendar?.skipped(job.student.id) : undefined,
    job.student.id ? calendar?.booked?.(job.student.id) : undefined,
  ]);
  const lines = notes.flatMap((section) => section.lines);
  const next = sessionAfter(job.when, lines, {
    facts,
    sessions,
    skipped,
    booked,
    timeZone: calendar?.timeZone ?? "UTC",
  });
  return next ? byCode(question, whenAnswers(next.when), next.evidence) : leftForMentor(question);
}
